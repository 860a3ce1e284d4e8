# Writes a project of several parts, and kernels whose results only a GPU can give.

# tree FOLDER... writes a subdirs project that builds them in order. The last is the program.
tree() {
    needToolkit
    write app.pro 'TEMPLATE = subdirs' 'CONFIG += ordered' "SUBDIRS = $*"
    PROGRAM=${!#}/${!#}
    answerPrinter "${!#}/main.c"
}

# part NAME LINE...
part() {
    write "$1/$1.pro" 'CONFIG += console' 'CONFIG -= qt app_bundle'
    addLines "$1/$1.pro" "${@:2}"
    # It would look for a .prl file from the source folder.
    ! haveQmake55 || addLines "$1/$1.pro" 'LIBS = $$replace(LIBS, "^-L(?=\\.\\./)", -L$$OUT_PWD/)'
}

staticLibrary() {
    part "$1" 'TEMPLATE = lib' 'CONFIG += staticlib' INCLUDE 'CUDA_SOURCES += *.cu' "${@:2}"
}

# caller FILE EXPRESSION DECLARATIONS [FUNCTION] writes answer(), or a function of another name,
# which gives what a kernel computes, or -1.
caller() {
    local name=${4:-answer}
    write "$1" "$3" "__global__ void ${name}Kernel(int *out) { *out = $2; }" \
        "extern \"C\" int $name(void) { int *out = 0, value = -1; cudaMalloc(&out, sizeof value);" \
        "${name}Kernel<<<1, 1>>>(out); if (cudaGetLastError() != cudaSuccess) return -1;" \
        'cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost); return value; }'
}

# Ends a test. With no GPU the program still has to start and find that out, and the test is a skip.
computes() {
    haveGpu || prints -1
    needGpu
    prints "$1"
}

loaderOf() {
    readelf -l "$1" | sed -n 's/.*interpreter: \(.*\)]/\1/p'
}

# startsWithoutCache runs the program as on a machine whose loader has not heard of the toolkit.
startsWithoutCache() {
    exits 0 inBuild "$(loaderOf "$BUILD/${PROGRAM:-app}")" --inhibit-cache "$BUILD/${PROGRAM:-app}"
}
