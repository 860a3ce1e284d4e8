# Completes the rule in cuda.pri, and adds one like it for each kind of module.

defineTest(cudaPriAddCompileRules) {
    launcher = $$CUDA_LAUNCHER
    isEmpty(launcher):ccache: launcher = ccache
    cudaPriSet(LAUNCHER, $$launcher)
    includes = $$cudaPriReplaced($$cudaPriShellPaths($$cudaPriProjectIncludeDirs()), "^(.)", -I\\1)
    # An INCPATH that make was given is among the flags already.
    given = $$getenv(CUDA_PRI_MAKE_INCPATH)
    !isEmpty(given): includes =
    includes = $$CUDA_PRI_EMBED_INCLUDE $$includes
    cudaPriSet(NVCC_INCLUDES, $$cudaPriIncludeFlagsForNvcc($$includes))
    isEmpty(CUDA_PRI_CLANG): includes = $$CUDA_PRI_NVCC_INCLUDES
    groups = cudaPriProject $$CUDA_PRI_GROUPS
    for(group, groups): cudaPriSet(IN.$${group}.COMMAND, $$cudaPriNativePath($$CUDA_PRI_COMPILER) \
        $$eval(CUDA_PRI_IN.$${group}.FLAGS) $$includes $$eval(CUDA_PRI_IN.$${group}.LAST_FLAGS))
    msvc: cudaPriSet(RUNNER, $$cudaPriNativePath($$cudaPriCopyOf(makefile_nmake.cmd)))
    else: cudaPriSet(RUNNER, $$cudaPriScript(compile))
    !msvc: cudaPriSet(LIMITER, $$cudaPriScript(compile_registers))
    !msvc: threads = $$cudaPriCopyOf(compile_threads.sh)
    !msvc: cudaPriFindGenerators()

    # The rule reads the files that were found, and no longer the project's list.
    cudaPri.input =
    export(cudaPri.input)
    cudaPriAppend(cudaPri.variable_out, CUDA_PRI_OBJECTS)
    for(kind, CUDA_PRI_KINDS): cudaPriAddCompileRule($$kind)
    # Qt Creator shows a rule's inputs, and the first Makefile of debug_and_release compiles nothing.
    !qtc_run:cudaPriCompilesHere(): for(group, CUDA_PRI_GROUPS.object): cudaPriWriteBatches($$group)

    # An object must not take the name of a host file's.
    hosts = $$cudaPriStems($$SOURCES) $$cudaPriReplaced($$cudaPriStems($$HEADERS), "^(.)", moc_\\1)
    for(name, hosts): cudaPriSet(HOST_OBJECT.$$lower($$name), true)

    # For Q_OBJECT in a CUDA source, which then includes its .moc file. moc's rule quotes no names.
    cudaPriSet(MOC_SOURCES, $$find(CUDA_PRI_SOURCES.object, "/((?!$$CUDA_PRI_ODD)[^/])*$"))
    contains(QMAKE_EXTRA_COMPILERS, moc_source): cudaPriAppend(moc_source.input, CUDA_PRI_MOC_SOURCES)
}

defineTest(cudaPriAddCompileRule) {
    kind = $$1
    rule = cudaPri
    !equals(kind, object) {
        rule = cudaPri_$$kind
        cudaPriAppend($${rule}.name, $$cudaPri.name)
        cudaPriAppend($${rule}.output, $$cudaPriModuleOutput($$kind))
        cudaPriAppend($${rule}.commands, $$cudaPri.commands)
        cudaPriAppend($${rule}.variable_out, CUDA_PRI_MODULES)
        cudaPriAppend($${rule}.CONFIG, no_link target_predeps)
    }
    for(group, CUDA_PRI_GROUPS.$$kind) {
        input = INPUT.$${kind}.$$group
        cudaPriSet($$input, $$eval(CUDA_PRI_SOURCES.$${kind}.$$group))
        cudaPriAppend($${rule}.input, CUDA_PRI_$$input)
        # The project's own rules can generate sources.
        list = $$cudaPriListOf($$kind, $$group)
        for(other, QMAKE_EXTRA_COMPILERS): contains($${other}.variable_out, $$list): cudaPriAppend($${other}.variable_out, CUDA_PRI_$$input)
    }
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, $$rule)
    # nmake has no way to say that generated headers come first, so it gets qmake's own scan too.
    msvc: cudaPriAppend($${rule}.dependency_type, TYPE_C)
    msvc: cudaPriAppend($${rule}.depends, ${QMAKE_FUNC_FILE_OUT_cudaPriRecordOf} $$CUDA_PRI_UNSEEN_RECORD)
    msvc: cudaPriAppend($${rule}.clean, ${QMAKE_FILE_OUT} ${QMAKE_FUNC_FILE_OUT_cudaPriDepfileOf} ${QMAKE_FUNC_FILE_OUT_cudaPriStartOf})
    else: cudaPriAppend($${rule}.CONFIG, no_dependencies no_clean)
}

# NAME_cuda.o, or NAME_cuda2.o and so on where that is taken. A Mac takes A.o and a.o for one file.
defineReplace(cudaPriObjectOf) {
    source = $$absolute_path($$1, $$CUDA_PRI_BUILD_DIR)
    isEmpty(CUDA_PRI_CONFIGURED): \
        error("cuda.pri: a line 'CONFIG = ...' after the include has switched cuda.pri off. Write 'CONFIG += ...', or move the include below it.")
    isEmpty(CUDA_PRI_OBJECT.$$source) {
        stems = $$cudaPriStems($$cudaPriSourcesInBatch($$source))
        stems = $$replace(stems, $, _unity) $$cudaPriStems($$source)
        stem = $$cudaPriPlainName($$first(stems))_cuda
        for(ever) {
            cudaPriAppend(CUDA_PRI_TAKEN.$$lower($$stem), x)
            name = $$stem$$cudaPriReplaced($$size(CUDA_PRI_TAKEN.$$lower($$stem)), ^1$, )
            isEmpty(CUDA_PRI_HOST_OBJECT.$$lower($$name)): break()
        }
        cudaPriSet(OBJECT.$$source, $$CUDA_PRI_OBJECTS_DIR$$name$$first(QMAKE_EXT_OBJ))
    }
    return($$eval(CUDA_PRI_OBJECT.$$source))
}

defineReplace(cudaPriCompileCommand) {
    source = $$cudaPriShellPaths($$replace(1, ^-, ./-))
    output = $$2
    record = $$cudaPriRecordOf($$output)
    kind = $$section(output, ., -1)
    !contains(CUDA_PRI_KINDS, $$kind): kind = object
    else: cudaPriNoteModule($$cudaPriModuleName($$output))
    results = CUDA_PRI_IN.$$cudaPriGroupOf($$1, $$kind)
    compiler = $$eval($${results}.COMMAND)
    command = $$CUDA_PRI_LAUNCHER $$compiler $$eval($${results}.FLAGS.$$kind)
    input = $$CUDA_PRI_LANGUAGE $$source
    passes = $$eval($${results}.HEADER_PASSES)
    isEmpty(passes): command += -MD
    isEmpty(passes):msvc: command += -MF $$shell_quote($$cudaPriDepfileOf($$output).tmp)
    command += $$input -o $$shell_quote($$output)
    batch = $$cudaPriSourcesInBatch($$1)
    isEmpty(batch): lines = $$cudaPriAnswerBuildFile($$1, $$output)
    else: lines = $$cudaPriLinesOfBatch($$batch, $$output)
    msvc {
        command = $$cudaPriNmakeRecipe($$command, $$eval($${results}.FILED_OPTIONS), $$output, $$1)
    } else {
        command = $$CUDA_PRI_RUNNER $$command
        for(pass, passes): command = $$CUDA_PRI_RUNNER --list $$compiler $$pass $$input && $$command
        equals(kind, ptx):!isEmpty($${results}.REGISTER_LIMIT): command += && $$CUDA_PRI_LIMITER $$eval($${results}.REGISTER_LIMIT)
        lines += $$cudaPriDependOnInputs($$output, $$record)
    }
    lines += $$cudaPriWriteFile($$record, $$join(command, " "))
    silent: command = @echo compiling $$source && $$command
    msvc: command = $$cudaPriNmakeCheckMakefile()$$cudaPriNmakeStart($$output)$$join(command, " ")
    return($$command$$cudaPriAsMakeLines($$lines))
}

# By now qmake has respelt each rule's inputs, as it has the one that it asks about.
defineReplace(cudaPriGroupOf) {
    source = $$re_escape($$replace(1, \\\\, /))
    kind = $$2
    for(group, CUDA_PRI_GROUPS) {
        inputs = $$replace(CUDA_PRI_INPUT.$${kind}.$$group, \\\\, /)
        contains(inputs, $$source): return($$group)
    }
    return(cudaPriProject)
}
