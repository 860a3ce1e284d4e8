# Puts the earlier stages' results into the project's variables, and so into the Makefile.

defineTest(cudaPriWriteMakefile) {
    QMAKE_EXTRA_COMPILERS -= cudaPri
    SOURCES = $$find(SOURCES, "^(?!.*\\.[cC][uU]$)") $$cudaPriUngrouped($$CUDA_FALLBACK_SOURCES)
    cudaPriOn(): SOURCES = $$CUDA_PRI_HOST_SOURCES
    # An old rule for our sources alone gives way, or two rules would make one object.
    cudaPriOn(): for(rule, CUDA_PRI_OLD_RULES): isEmpty(CUDA_PRI_FILES_OF.$$rule): QMAKE_EXTRA_COMPILERS -= $$rule
    export(QMAKE_EXTRA_COMPILERS)
    export(SOURCES)

    cudaPriChooseFolders()
    cudaPriStartRecords()
    cudaPriAddInfoTarget()
    cudaPriOn():cuda_embed: cudaPriChooseEmbedFolder()
    cudaPriOn(): cudaPriAddHostFlags()
    cudaPriOn(): cudaPriFollowOutside()
    cudaPriOn(): cudaPriAddCompileRules()
    cudaPriOn():msvc: cudaPriAppend(INCLUDEPATH, $$CUDA_PRI_INCLUDE_DIRS)
    cudaPriOn(): cudaPriAddModuleCopyRule()
    cudaPriOn():cuda_embed: cudaPriAddEmbedRule()
    !cudaPriOn(): for(group, CUDA_PRI_GROUPS): contains(CUDA_FALLBACK_SOURCES, $$re_escape($$group)): cudaPriAddFallbackDefines($$group)
    cudaPriAddInstalls()
    cudaPriOn(): cudaPriAddLink()
    contains(HEADERS, ".*\\.cuh"):!isEmpty(moc_header.commands): cudaPriAppend(moc_header.commands, ${QMAKE_FUNC_cudaPriMocFlags})
    cudaPriAddHostRecord()
    cudaPriOn():!isEmpty(CUDA_PRI_DLINK): cudaPriAddDeviceLinkRule()
    cudaPriOn():!isEmpty(CUDA_PRI_SHARES_DEVICE_CODE): cudaPriAddDeviceArchiveRule()
    cudaPriOn():!msvc: cudaPriAddSteps()
    !msvc:!qtc_run: cudaPriAddDatabaseTarget()

    qtc_run:if(cudaPriOn()|!isEmpty(CUDA_PRI_FAILED)): cudaPriShowToCreator()
    else:!cudaPriOn(): cudaPriAppend(DISTFILES, $$CUDA_PRI_SOURCES.object)
}

# As system headers the toolkit's come after the project's own, raise no warnings, and are not
# scanned by qmake. MSVC has no such option.
defineTest(cudaPriAddHostFlags) {
    cudaPriAppend(DEFINES, $$CUDA_PRI_DEFINES)
    msvc: return(true)
    cudaPriSet(HOST_INCLUDES, $$CUDA_PRI_EMBED_INCLUDE $$cudaPriSystemIncludeFlags())
    cudaPriAppend(QMAKE_CFLAGS, $$CUDA_PRI_HOST_INCLUDES)
    cudaPriAppend(QMAKE_CXXFLAGS, $$CUDA_PRI_HOST_INCLUDES)
}

# qmake has one DEFINES for all host files, but GNU make can add to it for some.
defineTest(cudaPriAddFallbackDefines) {
    group = $$1
    flags = $$cudaPriReplaced($$cudaPriDefinesOfGroup($$group), "^(-D['\"]?(\\w+))", "-U\\2 \\1")
    isEmpty(flags): return(true)
    missing = $$eval($${group}.defines)
    missing -= $$DEFINES
    msvc:!isEmpty(missing): cudaPriFail("with MSVC, CUDA_FALLBACK_SOURCES cannot get $${group}.defines." \
                                        "Write:  !cudaAvailable(): DEFINES += \$\$$${group}.defines")
    msvc: return(true)
    files = $$cudaPriFindFiles($$eval($${group}.files))
    objects = $$cudaPriMakePath($$cudaPriStems($$files))
    for(object, objects): cudaPriAddMakeLines("$${object}.o %/$${object}.o: DEFINES += $$flags")
    cudaPriAppend(CUDA_PRI_FALLBACK_RECORD, $$objects $$flags)
}

# moc includes its input only if the name says that it is a header.
defineReplace(cudaPriMocFlags) {
    header = $$absolute_path($$1, $$CUDA_PRI_BUILD_DIR)
    output = $$absolute_path($$2, $$CUDA_PRI_BUILD_DIR)
    !contains(header, ".*\\.cuh"): return(" ")
    flags = -f $$shell_quote($$relative_path($$header, $$dirname(output)))
    cudaPriOn(): flags += -b cuda_runtime.h
    return($$flags)
}

defineTest(cudaPriAddLink) {
    LIBS = $$cudaPriProjectLibs()
    # Windows has no run path, but Qt Creator puts the folders in LIBS on PATH. Elsewhere it would
    # put them on the loader's path, stubs and all, so ours go in LIBS_PRIVATE.
    msvc: LIBS += -L$$CUDA_PRI_RUN_PATH
    export(LIBS)
    cudaPriAppend(LIBS_PRIVATE, $$cudaPriEscapedLibs($$CUDA_PRI_LINK_LAST))
    !isEmpty(CUDA_PRI_LINK_HINTS): cudaPriAddLinkHints()
    for(word, CUDA_PRI_LINK_FIRST): cudaPriAppend(QMAKE_LFLAGS, $$shell_quote($$word))
    staticlib: cudaPriAppend(CONFIG, create_prl)

    !msvc:!isEmpty(CUDA_PRI_SHIP_TO): cudaPriWrapLinker("$$cudaPriScript(link_direct) $$cudaPriShippingFolders()")
    linux:!cudaPriIsForeign($$CUDA_PRI_PROCESSOR): cudaPriWrapLinker($$cudaPriScript(link))
    cudaPriSet(LINK_RECORD, $$cudaPriProjectFile(link, $$QMAKE_LFLAGS $$LIBS $$LIBS_PRIVATE $$SOURCES $$CUDA_PRI_SOURCES.object \
                                                      $$CUDA_PRI_BATCHED $$CUDA_PRI_DLINK $$CUDA_PRI_LINK_HINTS))
    cudaPriAppend(PRE_TARGETDEPS, $$CUDA_PRI_LINK_RECORD)
}

# The compiler assembles this file as it links. Its path is in full, for a static library's users.
defineTest(cudaPriAddLinkHints) {
    file = $$cudaPriProjectFile(hints.s, $$replace(CUDA_PRI_LINK_HINTS, "(.+)", ".linker_option \"\\1\""))
    cudaPriAppend(LIBS_PRIVATE, $$cudaPriEscapedLibs($$absolute_path($$file, $$OUT_PWD)))
}

# A linker of the project's own that is no compiler driver is left alone.
defineTest(cudaPriWrapLinker) {
    linker = $$join(QMAKE_LINK, " ")
    staticlib|!contains(linker, ".*(\\+\\+|cc|clang)[^&]*"): return(true)
    QMAKE_LINK = $$replace(linker, "^(.*&& *|@?)([^&]*)$", "\\1$$1 \\2")
    export(QMAKE_LINK)
}

# The choices are those that qmake made, and the GPUs are those that are there now.
defineTest(cudaPriAddInfoTarget) {
    gpus = nvidia-smi --query-gpu=name,driver_version --format=csv,noheader
    linux: gpus = timeout -s KILL 8 $$gpus
    file = $$cudaPriShellPaths($$cudaPriProjectFile(info, $$CUDA_PRI_INFO "GPUs and driver:"))
    contains(QMAKE_DIR_SEP, /): commands = "@cat $$file" "@$$gpus 2>/dev/null || head -n 1 /etc/nv_tegra_release 2>/dev/null || echo none found"
    else: commands = "@type $$shell_path($$file)" "@$$gpus 2>NUL || (echo none found& exit 0)"
    cudaPriAddTarget(cuda-info, $$commands)
}

# With debug_and_release, each half has its own.
defineTest(cudaPriAddTarget) {
    target = $$1
    commands = $$2
    !build_pass:!isEmpty(BUILDS): commands = "@$(MAKE) -f $(MAKEFILE).$$first(BUILDS) $$target"
    name = cudaPri_$$replace(target, -, _)
    cudaPriAppend($${name}.target, $$target)
    cudaPriAppend($${name}.commands, $$join(commands, $$CUDA_PRI_NEXT_COMMAND))
    cudaPriAppend($${name}.CONFIG, phony)
    cudaPriAppend(QMAKE_EXTRA_TARGETS, $$name)
}
