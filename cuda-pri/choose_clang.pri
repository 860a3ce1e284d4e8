# Sets up the clang that is to compile CUDA instead of nvcc, for the toolkit that is being tried.
# Gives CUDA_PRI_CLANG, and CUDA_PRI_CLANG_SETUP, the options without which it is not the same compiler.

defineTest(cudaPriCheckClangApplies) {
    !linux: cudaPriFail("$$CUDA_PRI_ORIGIN.clang names clang, which cuda.pri supports only on Linux." "Remove it, to compile with nvcc.")
    !isEmpty(CUDA_PRI_WANTED.compiler): \
        cudaPriFail("$$CUDA_PRI_ORIGIN.compiler names a host compiler, but clang is its own." "Remove it, $$cudaPriWayToNvcc()")
}

# Only compiling tells: a clang may work with a toolkit that it calls too new, or fail with one that
# it knows.
defineTest(cudaPriTryClang) {
    clang = $$cudaPriProgram($$CUDA_PRI_WANTED.clang)
    cudaPriSet(CLANG, $$clang)
    !cudaPriRun($$system_quote($$clang) --help): return(false)
    known = $$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, "^  --"), "^  ([\\w-]+).*", \\1)

    # The newer driver's relocatable code is of no use to nvcc's device link, or to other libraries'.
    setup = $$find(known, "^--no-(offload-new-driver|default-config)$")
    setup += --cuda-path=$$shell_quote($$cudaPriFolderForClang()) -B$$shell_quote($$dirname(CUDA_PRI_NVCC))
    # The kit links, so its processor, system headers and C++ library are the ones that count.
    kit = $$system_quote($$CUDA_PRI_CCBIN)
    cudaPriRun($$kit -dumpmachine): setup += --target=$$first(CUDA_PRI_OUTPUT)
    root = $$CUDA_PRI_SYSROOT
    isEmpty(root):cudaPriRun($$kit -print-sysroot): root = $$CUDA_PRI_OUTPUT
    setup += --sysroot=$$shell_quote($$root/)
    contains(known, --gcc-install-dir):cudaPriRun($$kit -print-file-name=crtbegin.o):exists($$CUDA_PRI_OUTPUT): \
        setup += --gcc-install-dir=$$shell_quote($$dirname(CUDA_PRI_OUTPUT))
    cudaPriSet(CLANG_SETUP, $$setup)

    cudaPriRun($$system_quote($$clang) $$setup $$cudaPriSystemIncludeFlags() --cuda-gpu-arch=sm_$$first(CUDA_PRI_SMS) \
               -x cuda -c /dev/null -o /dev/null): return(true)
    return(false)
}

# clang wants headers, programs and libdevice under one folder: NVIDIA's own, conda's or Debian's.
defineReplace(cudaPriFolderForClang) {
    folders = $$CUDA_PRI_ROOT $$dirname(CUDA_PRI_INCLUDE_DIRS) $$CUDA_PRI_ROOT/lib/cuda
    for(folder, folders): exists($$folder/nvvm/libdevice):exists($$folder/include/cuda.h): return($$folder)
    return($$last(folders))
}

defineTest(cudaPriFailClang) {
    named = "$$CUDA_PRI_ORIGIN.clang names $$CUDA_PRI_WANTED.clang"
    complaint = $$cudaPriComplaint()
    said = $$CUDA_PRI_OUTPUT
    !exists($$CUDA_PRI_CLANG): cudaPriFail("$$named, which is not installed." "Correct it, $$cudaPriWayToNvcc()")
    !cudaPriRun($$system_quote($$CUDA_PRI_CLANG) --version)|!contains(CUDA_PRI_OUTPUT, ".*clang version.*"): \
        cudaPriFail("$$named, which is neither clang nor nvcc." "Name a clang++, $$cudaPriWayToNvcc()")
    version = $$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, "clang version"), ".*clang version (\\d+).*", \\1)
    contains(complaint, ".*curand_.*"): \
        cudaPriFail("clang needs cuRAND's headers, which $$CUDA_PRI_TOOLKIT lacks." "Install them (libcurand-dev), $$cudaPriWayToNvcc()")
    contains(said, ".*CUDA version.*is newer than.*|.*Unknown CUDA version.*"): \
        cudaPriFail("$$named, and clang $$version is too old for $$CUDA_PRI_TOOLKIT:" $$complaint \
                    "Install a newer clang, or an older CUDA and set CUDA_DIR to it, $$cudaPriWayToNvcc()")
    cudaPriFail("$$named, and clang $$version cannot compile with $$CUDA_PRI_TOOLKIT:" $$complaint "Name another, $$cudaPriWayToNvcc()")
}

defineReplace(cudaPriWayToNvcc) {
    return("or remove $$CUDA_PRI_ORIGIN.clang to compile with nvcc.")
}
