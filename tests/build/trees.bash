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
# which gives what a kernel computes, or -1. THREADS is the size of its block, and BEFORE its first statement.
caller() {
    local name=${4:-answer}
    write "$1" "$3" "__global__ void ${name}Kernel(int *out) { ${BEFORE:-} if (threadIdx.x == 0) { *out = $2; } }" \
        "extern \"C\" int $name(void) { int *out = 0, value = -1; cudaMalloc(&out, sizeof value);" \
        "${name}Kernel<<<1, ${THREADS:-1}>>>(out); if (cudaGetLastError() != cudaSuccess) return -1;" \
        'cudaMemcpy(&value, out, sizeof value, cudaMemcpyDeviceToHost); return value; }'
}

# In a kernel, HUNGRY declares 90 variables and ZERO adds them up. That takes about 100 registers with -G,
# which is too many for a block of 1024 threads, and a handful without.
HUNGRY='#define TEN(f, n) f(n##0) f(n##1) f(n##2) f(n##3) f(n##4) f(n##5) f(n##6) f(n##7) f(n##8) f(n##9)
#define ALL(f) TEN(f, 1) TEN(f, 2) TEN(f, 3) TEN(f, 4) TEN(f, 5) TEN(f, 6) TEN(f, 7) TEN(f, 8) TEN(f, 9)
#define DECLARE(n) int v##n = int(threadIdx.x) + n;
#define ADD(n) + v##n - n
#define HUNGRY ALL(DECLARE)
#define ZERO (0 ALL(ADD))'

# The most registers that ptxas -v reported in the last output.
mostRegisters() {
    grep -o 'Used [0-9]* registers' <<<"${output?}" | cut -d ' ' -f 2 | sort -n | tail -n 1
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
