# Names an option that the compiler would refuse, before make runs. Changes nothing.

# How nvcc refuses an option, without spaces, and what to do about it.
CUDA_PRI_NVCC_REFUSALS = \
    ".*Unknownoption.*                            Correct it. If it is for the C++ compiler, move it to QMAKE_CXXFLAGS." \
    ".*Unsupportedgpuarch.*|.*gpu-architecture.*  Remove it, and name your GPUs in CUDA_ARCH if they are not this machine's." \
    ".*(notdefinedforoption|expected|Don'tknowwhattodo|Asingleinputfile).*  Correct it, or remove it."

defineTest(cudaPriCheckFlags) {
    for(row, CUDA_PRI_VALUE_OPTIONS): contains(CUDA_PRI_NVCCFLAGS, $$section(row, " ", 1)): \
        cudaPriFail("$$cudaPriHolderOf($$section(row, " ", 1)) have $$section(row, " ", 1) with no value after it." "Give it one, or remove it.")
    !isEmpty(CUDA_PRI_CLANG): cudaPriCheckClangFlags()
    else:!isEmpty(CUDA_PRI_NVCCFLAGS): cudaPriCheckNvccFlags()
}

# One dry run tries them all, and only if that fails is each tried alone.
defineTest(cudaPriCheckNvccFlags) {
    options = $$CUDA_PRI_OTHER_NVCCFLAGS
    contains(options, "\\d?[$`|;&<>].*")|cudaPriDryRun($$CUDA_PRI_NVCC, $$CUDA_PRI_CCBIN, $$options): return(true)
    complaint = $$cudaPriComplaint()
    fix = $$cudaPriLookUp(CUDA_PRI_NVCC_REFUSALS, $$replace(complaint, " ", ))
    isEmpty(fix): return(true)
    culprit = $$options
    for(option, options): !cudaPriDryRun($$CUDA_PRI_NVCC, $$CUDA_PRI_CCBIN, $$option):equals(complaint, $$cudaPriComplaint()): culprit = $$option
    cudaPriFail("$$cudaPriHolderOf($$culprit) have $$culprit, which $$CUDA_PRI_TOOLKIT refuses:" $$complaint $$fix)
}

# Options that make or a shell is yet to act on are not tried, nor are macros and headers.
defineTest(cudaPriCheckClangFlags) {
    options = $$cudaPriMatching($$CUDA_PRI_FLAGS $$CUDA_PRI_LAST_FLAGS $$CUDA_PRI_FLAGS.object, "^(?!-D|-include|-imacros)[^$`|;&<>]*$")
    cudaPriRun($$system_quote($$CUDA_PRI_CLANG) $$options -nocudainc -fsyntax-only -x cuda /dev/null)
    errors = $$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, "^(\\S+ )?error: "), "^(\\S+ )?error: ", "    ")
    !isEmpty(errors): cudaPriFail("$$CUDA_PRI_ORIGIN.clang names clang, which refuses some of NVCCFLAGS, QMAKE_CXXFLAGS, CUDA_STD or CUDA_ARCH:" \
                                  $$unique(errors) "Remove that, $$cudaPriWayToNvcc()")
}
