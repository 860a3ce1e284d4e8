# Decides where each module is compiled, and puts it beside the target.
#
# A module belongs to one configuration, like an object. The target's folder may be shared, by the two
# halves of debug_and_release or by two build folders with one DESTDIR. So unless that folder is the
# objects' too, the module is compiled among the objects as NAME_cuda.ptx, and then copied.

defineTest(cudaPriModulesAreCopied) {
    equals(CUDA_PRI_MODULES_DIR, $$CUDA_PRI_OBJECTS_DIR)|equals(CUDA_PRI_MODULES_DIR, ./$$CUDA_PRI_OBJECTS_DIR): return(false)
    return(true)
}

# The output of the rule for one kind of module.
defineReplace(cudaPriModuleOutput) {
    kind = $$1
    cudaPriModulesAreCopied(): return($$CUDA_PRI_OBJECTS_DIR${QMAKE_FILE_BASE}_cuda.$$kind)
    return($$CUDA_PRI_MODULES_DIR${QMAKE_FILE_BASE}.$$kind)
}

# The name that the program knows a module by, given the file that it is compiled to.
defineReplace(cudaPriModuleName) {
    name = $$replace(1, ".*[/\\\\]", )
    cudaPriModulesAreCopied(): name = $$replace(name, "_cuda(\\.\\w+)$", \\1)
    return($$name)
}

# The names of the modules whose sources are listed, and so are known before the Makefile is written.
defineReplace(cudaPriListedModules) {
    names =
    for(kind, CUDA_PRI_KINDS): !equals(kind, object): names += $$cudaPriReplaced($$cudaPriStems($$eval(CUDA_PRI_SOURCES.$$kind)), "(.)$", \\1.$$kind)
    return($$names)
}

defineTest(cudaPriAddModuleCopyRule) {
    names = $$cudaPriListedModules()
    for(name, names): cudaPriRefuseToOverwrite($$name)
    # Each half reads the copy as it builds its resources, so the two must not run at once.
    !isEmpty(names):!cudaPriCompilesHere():!msvc: cudaPriAddMakeLines(.NOTPARALLEL:)
    !cudaPriModulesAreCopied(): return(true)
    cudaPriAppend(cudaPriCopy.input, CUDA_PRI_MODULES)
    cudaPriAppend(cudaPriCopy.output, ${QMAKE_FUNC_cudaPriCopyOfModule})
    cudaPriAppend(cudaPriCopy.commands, ${QMAKE_FUNC_cudaPriModuleCopyCommand})
    cudaPriAppend(cudaPriCopy.CONFIG, no_link no_dependencies target_predeps)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriCopy)
}

# A file that the project lists, and that no earlier qmake planned to make, is the user's own.
defineTest(cudaPriRefuseToOverwrite) {
    name = $$1
    file = $$absolute_path($$CUDA_PRI_MODULES_DIR$$name, $$OUT_PWD)
    listed = $$cudaPriFindFiles($$cudaPriMatching($$DISTFILES $$OTHER_FILES, "\\.($$join(CUDA_PRI_KINDS, |))$"))
    !exists($$file)|!contains(listed, $$re_escape($$file))|!cudaPriCompilesHere(): return(true)
    records = $$cudaPriRecordOf($$name) $$cudaPriRecordOf($$replace(name, "(\\.\\w+)$", _cuda\\1))
    for(record, records): exists($$absolute_path($$record, $$OUT_PWD)): return(true)
    cudaPriFail("$$file is one of the project's own files, and the module of that name would overwrite it." \
                "Rename the file or the module's source, or delete the file if an earlier build made it.")
}

defineReplace(cudaPriCopyOfModule) {
    return($$CUDA_PRI_MODULES_DIR$$cudaPriModuleName($$1))
}

# The copy keeps the module's date, so that what was built from that module stays up to date.
defineReplace(cudaPriModuleCopyCommand) {
    module = $$cudaPriNativePath($$1)
    copy = $$cudaPriNativePath($$2)
    cudaPriAppend(CUDA_PRI_COPIED.modules, $$module)
    cudaPriAppend(CUDA_PRI_COPIED.copies, $$2)
    command = mkdir -p $$shell_quote($$CUDA_PRI_MODULES_DIR) && $$cudaPriWriteAside(cp -p $$module, $$copy)
    msvc: command = $(COPY_FILE) $$module $$copy
    silent: command = @$$command
    return($$command)
}

# Another configuration's copy can be newer than this one's module, so make compares their contents.
defineReplace(cudaPriModuleCopyLines) {
    isEmpty(CUDA_PRI_COPIED.modules): return()
    return("CUDA_PRI_COMPILED := $$cudaPriForVariable($$CUDA_PRI_COPIED.modules)" \
           "CUDA_PRI_COPIES := $$cudaPriForVariable($$cudaPriShellPaths($$CUDA_PRI_COPIED.copies))" \
           "ifneq ($(shell cat $(CUDA_PRI_COMPILED) 2>&1 | cksum),$(shell cat $(CUDA_PRI_COPIES) 2>&1 | cksum))" \
           "$$cudaPriMakePath($$CUDA_PRI_COPIED.copies): FORCE" endif)
}
