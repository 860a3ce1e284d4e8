# Says what was chosen: one line from qmake, and the reasons under `make cuda-info`.

defineTest(cudaPriReport) {
    !cudaPriOn() {
        summary = "building without CUDA: $$CUDA_PRI_TOOLKIT_WHY"
        lines = "CUDA           off: $$CUDA_PRI_TOOLKIT_WHY" $$CUDA_PRI_LOOKED
    } else {
        codes = $$join(CUDA_PRI_CODES, " ")
        isEmpty(codes): codes = "its own architectures"
        summary = "$$CUDA_PRI_TOOLKIT for $$codes ($$CUDA_PRI_CODES_WHY), with $$CUDA_PRI_CCBIN"
        contains(CUDA_PRI_CCBIN_WHY, ".*refuses.*"): summary += "($$CUDA_PRI_CCBIN_WHY)"
        lines = \
            "Toolkit        $$CUDA_PRI_TOOLKIT: $$CUDA_PRI_TOOLKIT_WHY" $$CUDA_PRI_LOOKED \
            "nvcc           $$CUDA_PRI_NVCC" \
            "Host compiler  $$CUDA_PRI_CCBIN: $$CUDA_PRI_CCBIN_WHY" \
            "Architectures  $$codes: $$CUDA_PRI_CODES_WHY" \
            "Standard       $$CUDA_PRI_STD_WHY" \
            "Flags          $$CUDA_PRI_FLAGS $$CUDA_PRI_OBJECT_FLAGS" \
            "Device link    $$CUDA_PRI_DLINK_WHY" \
            "Headers        $$CUDA_PRI_INCLUDE_DIRS" \
            "Runtime        $$CUDA_PRI_RUNTIME_WHY" \
            "Linked         $$CUDA_PRI_LINKED" \
            "If called      $$CUDA_PRI_OFFERED_WHY" \
            "Run path       $$CUDA_PRI_RUN_PATH"
    }
    # Qt Creator lists messages among a project's problems.
    !build_pass:!qtc_run: message("cuda.pri: $$summary")

    cudaPriAddInfoTarget("cuda.pri       $$CUDA_PRI_VERSION, in $$dirname(CUDA_PRI_DIR)" $$lines)
}

# The choices are those that qmake made, and the GPUs are those that are there now.
defineTest(cudaPriAddInfoTarget) {
    gpus = nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
    contains(QMAKE_DIR_SEP, /) {
        show = cat
        gpus += 2>/dev/null || head -n 1 /etc/nv_tegra_release 2>/dev/null
    } else {
        show = type
        gpus += 2>NUL
    }
    file = $$cudaPriStamp(info, $$1 "GPUs and driver:")
    commands = "@$$show $$cudaPriQuotedNative($$file)$$escape_expand(\\n\\t)@$$gpus || echo none found"

    # With debug_and_release, each half has its own.
    !build_pass:!isEmpty(BUILDS): commands = "@$(MAKE) -f $(MAKEFILE).$$first(BUILDS) cuda-info"
    cudaPriAppend(cudaPriInfo.target, cuda-info)
    cudaPriAppend(cudaPriInfo.commands, $$commands)
    cudaPriAppend(cudaPriInfo.CONFIG, phony)
    cudaPriAppend(QMAKE_EXTRA_TARGETS, cudaPriInfo)
}
