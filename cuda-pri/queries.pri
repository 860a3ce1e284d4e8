# What a project can ask while it is being read. The first question fixes the choice of toolkit.

defineTest(cudaAvailable) {
    isEmpty(CUDA_PRI_TOOLKIT_WHY) {
        cudaPriReadGroups()
        cudaPriReadSettings()
        cudaPriChooseToolkit()
    }
    cudaPriOn(): return(true)
    return(false)
}

defineTest(cudaAtLeast) {
    version = $$ARGS
    !count(version, 1)|!contains(version, "\\d+(\\.\\d+)*"): \
        cudaPriFail("cudaAtLeast($$join(version, ", ")) needs a version." "Write one like this:  cudaAtLeast(12.4)")
    cudaAvailable():!cudaPriIsOlder($$CUDA_PRI_CUDA_VERSION, $$version): return(true)
    return(false)
}

# Each key of $$cudaInfo(), and the result that answers it.
CUDA_PRI_INFO_KEYS = "dir ROOT" "nvcc NVCC" "version CUDA_VERSION" "includedirs INCLUDE_DIRS" "libdirs LIBRARY_DIRS"

defineReplace(cudaInfo) {
    key = $$join(ARGS, ", ")
    result = $$cudaPriLookUp(CUDA_PRI_INFO_KEYS, $$lower($$key))
    isEmpty(result): cudaPriFail("cudaInfo($$key) is not known." "Ask for one of:  $$replace(CUDA_PRI_INFO_KEYS, " .*", )")
    # The folders are those for the processor that the compiler builds for.
    cudaAvailable():contains(result, .*_DIRS): cudaPriChooseHostCompiler()
    answer =
    cudaPriOn(): answer = $$find(CUDA_PRI_$$result, "^(?!.*/stubs$)")
    # Debian's nvcc names no headers, because the compiler finds them unasked.
    cudaPriOn():isEmpty(answer):equals(result, INCLUDE_DIRS): answer = $$CUDA_PRI_ROOT/include
    return($$answer)
}

defineReplace(cudaTool) {
    name = $$ARGS
    !count(name, 1)|!contains(name, "[\\w.+-]+"): \
        cudaPriFail("cudaTool($$join(name, ", ")) needs a program's name." "Write one like this:  cudaTool(compute-sanitizer)")
    path =
    cudaAvailable(): path = $$cudaPriToolOf($$CUDA_PRI_NVCC, $$name)
    # A project may well ask in order to find out, so this is no warning.
    cudaPriOn():isEmpty(path):!build_pass:!qtc_run: message("cuda.pri: cudaTool($$name) is empty, because $$CUDA_PRI_TOOLKIT has no such program.")
    return($$path)
}
