# Builds CUDA_PTX_SOURCES, CUDA_CUBIN_SOURCES and CUDA_FATBIN_SOURCES beside the target, for a
# program to load at run time.

defineTest(cudaPriAddModuleRules) {
    kinds = ptx cubin fatbin
    for(kind, kinds) {
        list = CUDA_$$upper($$kind)_SOURCES
        isEmpty($$list): next()

        stems = $$cudaPriStems($$eval($$list))
        distinct = $$unique(stems)
        !count(distinct, $$size(stems)): \
            cudaPriFail("two files in $$list have one name, and so one .$$kind file: $$eval($$list)" "Rename one.")
        cudaPriSet(MODULE_FLAGS_$$kind, $$cudaPriGencodes($$cudaPriModuleCodes($$kind)) -$$kind)

        dir = $$join(DESTDIR, " ")
        isEmpty(dir): dir = .
        rule = cudaPri_$$kind
        cudaPriCopyRule($$rule, $$list, $$dir/${QMAKE_FILE_BASE}.$$kind)
        $${rule}.commands = ${QMAKE_FUNC_cudaPriCompileModule}
        $${rule}.variable_out =
        export($${rule}.commands)
        export($${rule}.variable_out)
        cudaPriAppend($${rule}.CONFIG, no_link target_predeps)
    }
}

# cudaPriCompileModule(source, output)
defineReplace(cudaPriCompileModule) {
    return($$cudaPriCommand($$1, $$2, $$eval(CUDA_PRI_MODULE_FLAGS_$$section(2, ., -1))))
}

# A fatbin holds every architecture, and the other two hold one. The lowest's PTX serves them all.
defineReplace(cudaPriModuleCodes) {
    equals(1, fatbin)|isEmpty(CUDA_PRI_CODES): return($$CUDA_PRI_CODES)
    equals(1, ptx) {
        numbers = $$cudaPriSorted($$replace(CUDA_PRI_CODES, "^[a-z]+_", ))
        return($$cudaPriCodes($$first(numbers)-virtual))
    }
    real = $$find(CUDA_PRI_CODES, ^sm_)
    !count(real, 1): \
        cudaPriFail("a cubin is machine code for one architecture, but this build is for $${CUDA_PRI_CODES}." \
                    "Name one in CUDA_ARCH, or move the files from CUDA_CUBIN_SOURCES to CUDA_FATBIN_SOURCES.")
    return($$real)
}
