# Asks one nvcc what it is and what it supports, so that no table of versions is needed.
# Gives CUDA_PRI_NVCC, _ROOT, _CUDA_VERSION, _TOOLKIT (for messages), _SMS, _STANDARDS and _OPTIONS.

# cudaPriTryToolkit(nvcc, origin) adopts a toolkit if it runs and is new enough, or notes why not.
defineTest(cudaPriTryToolkit) {
    nvcc = $$cudaPriRealNvcc($$absolute_path($$1, $$OUT_PWD))
    version = $$cudaPriNvccVersion($$nvcc)
    number = $$cudaPriVersionNumber($$version)

    problem =
    !exists($$nvcc): problem = "does not exist"
    else:isEmpty(version): problem = "does not answer --version as nvcc does: $$first(CUDA_PRI_OUTPUT)"
    else:lessThan(number, $$cudaPriVersionNumber($$CUDA_MIN_VERSION)): \
        problem = "is CUDA $$version, older than CUDA_MIN_VERSION = $$CUDA_MIN_VERSION"
    else:!cudaPriRun("$$system_quote($$system_path($$nvcc)) --help"): problem = "fails on --help"
    !isEmpty(problem) {
        cudaPriAppend(CUDA_PRI_LOOKED, "    $$2: $$nvcc $$problem")
        return(false)
    }

    cudaPriReadHelp($$CUDA_PRI_OUTPUT)
    cudaPriSet(NVCC, $$nvcc)
    cudaPriSet(ROOT, $$clean_path($$nvcc/../..))
    cudaPriSet(CUDA_VERSION, $$version)
    cudaPriSet(TOOLKIT, "CUDA $$version ($$CUDA_PRI_ROOT)")
    return(true)
}

# nvcc looks for its toolkit beside the name that it was started by, so a link to it is followed.
defineReplace(cudaPriRealNvcc) {
    folder = $$dirname(1)
    win32|!exists($$1)|exists($$folder/nvcc.profile): return($$1)
    !cudaPriRun("readlink $$system_quote($$1)"): return($$1)
    target = $$absolute_path($$first(CUDA_PRI_OUTPUT), $$folder)
    # ccache's link of that name leads to ccache.
    !contains(target, ".*/nvcc"): return($$1)
    nvcc = $$cudaPriRealNvcc($$target)
    return($$nvcc)
}

# Every nvcc's --help lists its options, and in quotes its architectures and standards.
defineTest(cudaPriReadHelp) {
    lists = $$find(1, "'(sm_\\d|c\\+\\+\\d|all-warnings)")
    quoted = $$split(lists, "'")
    quoted = $$unique(quoted)
    options = $$find(1, "^--") $$find(quoted, ^all-warnings$)
    cudaPriSet(OPTIONS, $$replace(options, "\\s.*", ))
    sms = $$find(quoted, "^sm_\\d+[a-z]?$")
    cudaPriSet(SMS, $$cudaPriSorted($$replace(sms, sm_, )))
    standards = $$find(quoted, "^c\\+\\+\\d+$")
    cudaPriSet(STANDARDS, $$cudaPriSorted($$replace(standards, "c\\+\\+", )))
}

defineReplace(cudaPriNvccVersion) {
    !cudaPriRun("$$system_quote($$system_path($$1)) --version"): return()
    line = $$find(CUDA_PRI_OUTPUT, "release \\d+\\.\\d+")
    return($$replace(line, ".*release (\\d+\\.\\d+).*", \\1))
}

# 10.2 gives 1002, for comparing.
defineReplace(cudaPriVersionNumber) {
    parts = $$split(1, .) 0 0
    return($$first(parts)$$format_number($$member(parts, 1), width=2 zeropad))
}
