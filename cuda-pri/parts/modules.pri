# CUDA_PTX_SOURCES and the like: compiles sources to modules, which are files of device code that a program loads at
# run time. Each module ends up beside the target, and INSTALLS += cuda_modules installs them.
#
# Like an object, a module belongs to one configuration. But debug and release builds, or two build folders with one
# DESTDIR, can share the target's folder. So if that folder is not also the objects' folder, the module is compiled
# among the objects as NAME_cuda.ptx, and then copied.
#
# Results:
#     CUDA_PRI_MODULES         the compiled modules, which qmake fills in as it writes the Makefile
#     CUDA_PRI_MODULES.names   the names of the modules whose sources are listed, and so are known before that

CUDA_PRI_MODULES.kinds = ptx cubin fatbin optixir
CUDA_PRI_KINDS += $$CUDA_PRI_MODULES.kinds
CUDA_PRI_KIND.ptx.list = CUDA_PTX_SOURCES
CUDA_PRI_KIND.cubin.list = CUDA_CUBIN_SOURCES
CUDA_PRI_KIND.fatbin.list = CUDA_FATBIN_SOURCES
CUDA_PRI_KIND.optixir.list = CUDA_OPTIXIR_SOURCES

CUDA_PRI_HOOK.choices += cudaPriCheckModules
CUDA_PRI_HOOK.rules += cudaPriAddModuleRules
CUDA_PRI_HOOK.output += cudaPriNoteModuleOutput

defineTest(cudaPriCheckModules) {
    for(kind, CUDA_PRI_MODULES.kinds): !isEmpty(CUDA_PRI_KIND.$${kind}.sources): cudaPriNameModules($$kind)
    for(group, CUDA_PRI_KIND.cubin.groups): !isEmpty($${group}.sources.cubin) {
        codes = $$eval($${group}.codes)
        real = $$find(codes, ^sm_)
        setting = CUDA_ARCH
        !equals(group, CUDA_PRI_PROJECT): setting = $$eval($${group}.name).arch
        !isEmpty(codes):!count(real, 1): \
            cudaPriFail("a cubin is machine code for one architecture, but this build is for $${codes}." \
                        "Set $$setting to one, or move the files from CUDA_CUBIN_SOURCES to CUDA_FATBIN_SOURCES.")
    }
}

# A program loads a module by its name, so cuda.pri cannot change a name that is repeated or has a special character.
defineTest(cudaPriNameModules) {
    kind = $$1
    sources = $$eval(CUDA_PRI_KIND.$${kind}.sources)
    names = $$cudaPriEach($$cudaPriStems($$sources), \\1.$$kind)
    cudaPriAppend(CUDA_PRI_MODULES.names, $$names)
    cudaPriRefuseOutputPaths($$CUDA_PRI_FOLDER.target $$basename(sources))
    distinct = $$cudaPriWords($$lower($$replace(names, "[ ,]", )))
    distinct = $$unique(distinct)
    !count(distinct, $$size(names)): \
        cudaPriFail("two files in $$eval(CUDA_PRI_KIND.$${kind}.list) have one name, and so one .$$kind file:\
                     $$sources" "Rename one of the files.")
}

defineTest(cudaPriAddModuleRules) {
    !cudaPriOn() {
        INSTALLS -= cuda_modules
        export(INSTALLS)
        return(true)
    }
    for(kind, CUDA_PRI_MODULES.kinds) {
        output = $$CUDA_PRI_FOLDER.target${QMAKE_FILE_BASE}.$$kind
        cudaPriModulesAreCopied(): output = $$CUDA_PRI_FOLDER.objects${QMAKE_FILE_BASE}_cuda.$$kind
        cudaPriAddRule(cudaPri_$$kind, , $$output, $$cudaPri.commands, no_link target_predeps)
        cudaPriSet(cudaPri_$${kind}.name, $$cudaPri.name)
        cudaPriSet(cudaPri_$${kind}.variable_out, CUDA_PRI_MODULES)
        cudaPriAddCompileRule(cudaPri_$$kind, $$kind)
    }
    cudaPriModulesAreCopied(): cudaPriAddRule(cudaPriCopy, CUDA_PRI_MODULES, ${QMAKE_FUNC_cudaPriCopyOfModule}, \
        ${QMAKE_FUNC_cudaPriModuleCopyCommand}, no_link no_dependencies target_predeps)
    for(name, CUDA_PRI_MODULES.names): cudaPriRefuseToOverwrite($$name)
    # The debug and release builds both read the copy as they build their resources, so they must not run at once.
    !isEmpty(CUDA_PRI_MODULES.names):!cudaPriCompilesHere(): cudaPriAddMakeLines($$CUDA_PRI_KIT.serialLine)

    # Qt Creator deploys the files in INSTALLS, and never runs the output hook, which would list them.
    cudaPriAppend(cuda_modules.CONFIG, no_check_exist)
    qtc_run: for(name, CUDA_PRI_MODULES.names): cudaPriInstallModule($$name)
}

defineTest(cudaPriNoteModuleOutput) {
    !contains(CUDA_PRI_MODULES.kinds, $$section(2, ., -1)): return(true)
    name = $$cudaPriModuleName($$2)
    cudaPriInstallModule($$name)
    # A header that the project generates from the copy is also generated from this output.
    cudaPriAppend(CUDA_PRI_GENERATORS.from.$$basename(2), $$eval(CUDA_PRI_GENERATORS.from.$$name))
}

defineTest(cudaPriInstallModule) {
    cudaPriAppend(cuda_modules.files, $$absolute_path($$CUDA_PRI_FOLDER.target$$1, $$CUDA_PRI_FOLDER.build))
}

defineTest(cudaPriModulesAreCopied) {
    contains(CUDA_PRI_FOLDER.target, "(\\./)?$$re_escape($$CUDA_PRI_FOLDER.objects)"): return(false)
    return(true)
}

# Given the file that a module is compiled to, gives the name by which the program loads the module.
defineReplace(cudaPriModuleName) {
    name = $$replace(1, ".*[/\\\\]", )
    cudaPriModulesAreCopied(): name = $$replace(name, "_cuda(\\.\\w+)$", \\1)
    return($$name)
}

defineReplace(cudaPriCopyOfModule) {
    return($$CUDA_PRI_FOLDER.target$$cudaPriModuleName($$1))
}

defineReplace(cudaPriModuleCopyCommand) {
    command = $$cudaPriCopyRecipe($$1, $$2)
    silent: command = @$$command
    return($$command)
}

# Stops qmake if a module would overwrite a file of the user's. A file with a record is from an earlier build. Any other
# file is the user's if the project lists it, or if it is PTX without a compiler's "Generated by" line.
defineTest(cudaPriRefuseToOverwrite) {
    name = $$1
    file = $$absolute_path($$CUDA_PRI_FOLDER.target$$name, $$OUT_PWD)
    !exists($$file)|!cudaPriCompilesHere(): return(true)
    records = $$cudaPriRecordOf($$name) $$cudaPriRecordOf($$replace(name, "(\\.\\w+)$", _cuda\\1))
    for(record, records): exists($$absolute_path($$record, $$OUT_PWD)): return(true)
    listed = $$cudaPriFindFiles($$cudaPriMatching($$DISTFILES $$OTHER_FILES, "\\.($$join(CUDA_PRI_MODULES.kinds, |))$"))
    signature = binary
    contains(name, ".*\\.ptx"): signature = $$cudaPriMatching($$cat($$file, lines), "^// Generated by ")
    !isEmpty(signature):!contains(listed, $$re_escape($$file)): return(true)
    cudaPriFail("$$file is one of the project's own files, and the module of that name would overwrite it." \
                "Rename the file or the module's source, or delete the file if an earlier build made it.")
}
