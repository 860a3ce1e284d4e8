# Says what was chosen: one line from qmake, and the reasons in CUDA_PRI_INFO, for `make cuda-info`.

defineTest(cudaPriReport) {
    summary = "building without CUDA: $$CUDA_PRI_TOOLKIT_WHY"
    lines = "CUDA           off: $$CUDA_PRI_TOOLKIT_WHY" $$CUDA_PRI_LOOKED
    cudaPriOn() {
        codes = $$join(CUDA_PRI_CODES, " ")
        isEmpty(codes): codes = "its own architectures"
        summary = "$$CUDA_PRI_TOOLKIT for $$codes ($$CUDA_PRI_TARGETS_WHY), with $$CUDA_PRI_CCBIN"
        why = "the default"
        !isEmpty(CUDA_PRI_CLANG) {
            summary = "$$CUDA_PRI_TOOLKIT for $$codes ($$CUDA_PRI_TARGETS_WHY), compiled by $$CUDA_PRI_CLANG"
            why = "$$CUDA_PRI_ORIGIN.clang names it"
        }
        contains(CUDA_PRI_CCBIN_WHY, ".*refuses.*"): summary += "($$CUDA_PRI_CCBIN_WHY)"
        !isEmpty(CUDA_PRI_LEFT_OUT): summary += "and without $$CUDA_PRI_LEFT_OUT, which CUDA code cannot take"
        path = $$CUDA_PRI_RUN_PATH
        cuda_no_rpath: path = "none: CONFIG has cuda_no_rpath"
        lines = \
            "Toolkit        $$CUDA_PRI_TOOLKIT: $$CUDA_PRI_TOOLKIT_WHY" $$CUDA_PRI_LOOKED \
            "nvcc           $$CUDA_PRI_NVCC" \
            "CUDA compiler  $$CUDA_PRI_COMPILER: $$why" \
            "Host compiler  $$CUDA_PRI_CCBIN: $$CUDA_PRI_CCBIN_WHY" \
            "Architectures  $$codes: $$CUDA_PRI_TARGETS_WHY" \
            "Standard       $$CUDA_PRI_STD_WHY" \
            "Flags          $$CUDA_PRI_FLAGS $$CUDA_PRI_LAST_FLAGS $$CUDA_PRI_FLAGS.object" \
            $$cudaPriGroupLines() \
            $$cudaPriBatchLines() \
            "Left out       $$CUDA_PRI_LEFT_OUT" \
            "Device link    $$CUDA_PRI_DLINK_WHY" \
            "Headers        $$CUDA_PRI_INCLUDE_DIRS" \
            "Runtime        $$CUDA_PRI_RUNTIME_WHY" \
            "Linked         $$CUDA_PRI_LINKED" \
            "If called      $$CUDA_PRI_OFFERED_WHY" \
            "Run path       $$path"
    }
    # Qt Creator lists messages among a project's problems.
    !build_pass:!qtc_run: message("cuda.pri: $$summary")
    cudaPriSet(INFO, "cuda.pri       $$CUDA_PRI_VERSION, in $$dirname(CUDA_PRI_DIR)" $$lines)
}

defineReplace(cudaPriGroupLines) {
    lines =
    for(group, CUDA_PRI_GROUPS): \
        lines += "Group          $$group: $$eval(CUDA_PRI_IN.$${group}.CODES) $$eval($${group}.flags) $$eval($${group}.defines)"
    return($$lines)
}

defineReplace(cudaPriBatchLines) {
    lines =
    for(group, CUDA_PRI_GROUPS.object): for(first, CUDA_PRI_BATCHES.$$group): lines += "Batch          $$basename(CUDA_PRI_BATCH.$$first)"
    return($$lines)
}
