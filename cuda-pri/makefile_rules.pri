# Completes the rule in cuda.pri, and adds one like it for each kind of module and for the device link.

defineTest(cudaPriAddCompileRules) {
    launcher = $$CUDA_LAUNCHER
    isEmpty(launcher):ccache: launcher = ccache
    cudaPriSet(LAUNCHER, $$launcher)
    cudaPriSet(COMMAND, $$shell_quote($$shell_path($$CUDA_PRI_NVCC)) $$CUDA_PRI_FLAGS \
        $$cudaPriIncludeFlags($$cudaPriShellPaths($$cudaPriProjectIncludeDirs())) $$CUDA_PRI_OTHER_NVCCFLAGS)
    !msvc: cudaPriSet(RUNNER, $$cudaPriScript(compile_nvcc))
    !msvc: cudaPriFindGenerators()

    # The rule reads the files that were found, and no longer the project's list.
    cudaPri.input =
    export(cudaPri.input)
    cudaPriAppend(cudaPri.variable_out, CUDA_PRI_OBJECTS)
    for(kind, CUDA_PRI_KINDS): cudaPriAddCompileRule($$kind)

    # An object must not take the name of a host file's.
    hosts = $$basename(SOURCES) $$cudaPriReplaced($$basename(HEADERS), "^(.)", moc_\\1)
    hosts = $$cudaPriReplaced($$find(hosts, "_cuda\\d*\\.\\w+$"), "\\.\\w+$", )
    for(name, hosts): cudaPriSet(HOST_OBJECT.$$lower($$name), true)

    # For Q_OBJECT in a CUDA source, which then includes its .moc file. moc's rule quotes no names.
    cudaPriSet(MOC_SOURCES, $$find(CUDA_PRI_SOURCES.object, "/((?!$$CUDA_PRI_ODD)[^/])*$"))
    contains(QMAKE_EXTRA_COMPILERS, moc_source): cudaPriAppend(moc_source.input, CUDA_PRI_MOC_SOURCES)
}

defineTest(cudaPriAddCompileRule) {
    kind = $$1
    rule = cudaPri
    input = CUDA_PRI_INPUT.$$kind
    cudaPriSet(INPUT.$$kind, $$eval(CUDA_PRI_SOURCES.$$kind))
    !equals(kind, object) {
        rule = cudaPri_$$kind
        cudaPriAppend($${rule}.name, $$cudaPri.name)
        cudaPriAppend($${rule}.output, $$CUDA_PRI_MODULES_DIR${QMAKE_FILE_BASE}.$$kind)
        cudaPriAppend($${rule}.commands, $$cudaPri.commands)
        cudaPriAppend($${rule}.CONFIG, no_link target_predeps)
    }
    # The project's own rules can generate sources.
    for(other, QMAKE_EXTRA_COMPILERS): contains($${other}.variable_out, $$cudaPriLookUp(CUDA_PRI_LISTS, $$kind)): \
        cudaPriAppend($${other}.variable_out, $$input)
    cudaPriAppend($${rule}.input, $$input)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, $$rule)
    # qmake's own scan, which nmake and jom get, misses a header that was included after qmake ran.
    msvc: cudaPriAppend($${rule}.dependency_type, TYPE_C)
    msvc: cudaPriAppend($${rule}.depends, ${QMAKE_FUNC_FILE_OUT_cudaPriRecordOf})
    else: cudaPriAppend($${rule}.CONFIG, no_dependencies no_clean)
}

# NAME_cuda.o, or NAME_cuda2.o and so on where that is taken. A Mac takes A.o and a.o for one file.
defineReplace(cudaPriObjectOf) {
    source = $$absolute_path($$1, $$CUDA_PRI_BUILD_DIR)
    isEmpty(CUDA_PRI_CONFIGURED): \
        error("cuda.pri: a line 'CONFIG = ...' after the include has switched cuda.pri off. Write 'CONFIG += ...', or move the include below it.")
    isEmpty(CUDA_PRI_OBJECT.$$source) {
        stem = $$cudaPriPlainName($$replace(source, "^.*/|\\.[^./]*$", ))_cuda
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
    depfile = $$CUDA_PRI_OBJECTS_DIR$$basename(output).cuda.d
    kind = $$section(output, ., -1)
    !contains(CUDA_PRI_KINDS, $$kind): kind = object
    command = $$CUDA_PRI_LAUNCHER $$CUDA_PRI_COMMAND $$eval(CUDA_PRI_FLAGS.$$kind)
    lines =
    !msvc {
        lines = $$cudaPriDependOnInputs($$output, $$depfile, $$record)
        depfile = $$shell_quote($$depfile)
        command = $$CUDA_PRI_RUNNER $$depfile $$command
        isEmpty(CUDA_PRI_HEADER_PASS): command += $$CUDA_PRI_DEPFILE_FLAGS $${depfile}.tmp
        else: command = $$CUDA_PRI_RUNNER - $$CUDA_PRI_COMMAND $$CUDA_PRI_HEADER_PASS -x cu $$source -o $${depfile}.tmp && $$command
    }
    command = "$$command -x cu $$source -o $$shell_quote($$output)"
    lines += $$cudaPriWriteFile($$record, $$command $$CUDA_PRI_TOOLKIT_RECORD)
    silent: command = @echo compiling $$source && $$command
    return($$command $$cudaPriAsMakeLines($$lines))
}

# The record is an input so that a project with no CUDA sources of its own gets the rule too.
defineTest(cudaPriAddDeviceLinkRule) {
    cudaPriSet(INPUT.dlink, $$absolute_path($$CUDA_PRI_HOST_RECORD, $$OUT_PWD))
    linux:staticlib:!isEmpty(CUDA_PRI_FILE.cudadevrt): \
        cudaPriSet(ARCHIVE_RUNNER, $$cudaPriScript(link_archive) $$shell_quote($$CUDA_PRI_CCBIN) $$shell_quote($$CUDA_PRI_FILE.cudadevrt))
    cudaPriAppend(cudaPriDlink.input, CUDA_PRI_INPUT.dlink CUDA_PRI_OBJECTS)
    cudaPriAppend(cudaPriDlink.output, $$CUDA_PRI_OBJECTS_DIR$$cudaPriPlainName($$basename(TARGET))_cuda_dlink$$first(QMAKE_EXT_OBJ))
    cudaPriAppend(cudaPriDlink.commands, ${QMAKE_FUNC_cudaPriDeviceLinkCommand})
    cudaPriAppend(cudaPriDlink.depends, $$cudaPriRecordOf($$cudaPriDlink.output))
    cudaPriAppend(cudaPriDlink.variable_out, OBJECTS)
    cudaPriAppend(cudaPriDlink.CONFIG, combine no_dependencies)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriDlink)
}

defineReplace(cudaPriDeviceLinkCommand) {
    objects = $$find(1, "$$re_escape($$first(QMAKE_EXT_OBJ))$")
    output = $$2
    # nvcc insists on an input file, and this one holds no device code.
    isEmpty(objects): objects = $$CUDA_PRI_FILE.cudart_static
    libraries = $$cudaPriDeviceLibraries($$cudaPriUnescapedLibs($$LIBS $$LIBS_PRIVATE $$QMAKE_LIBS $$QMAKE_LIBS_PRIVATE))

    command = $$CUDA_PRI_COMMAND $$CUDA_PRI_FLAGS.dlink $$cudaPriShellPaths($$objects $$libraries) -o $$shell_quote($$output)
    !msvc: command = $$CUDA_PRI_RUNNER - $$command
    !isEmpty(CUDA_PRI_ARCHIVE_RUNNER): command += && $$CUDA_PRI_ARCHIVE_RUNNER $$shell_quote($$output)
    lines = $$cudaPriWriteFile($$cudaPriRecordOf($$output), "$$command" $$CUDA_PRI_TOOLKIT_RECORD) $$cudaPriDependOnArchives($$output, $$libraries)
    silent: command = @echo linking device code && $$command
    return($$command $$cudaPriAsMakeLines($$lines))
}
