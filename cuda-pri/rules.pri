# Completes the rule in cuda.pri, and copies it for files that need another output.
# Gives CUDA_PRI_OBJECTS_DIR (with a final slash).

defineTest(cudaPriWriteRules) {
    cudaPriSet(OBJECTS_DIR, $$cudaPriObjectsDir())
    QMAKE_EXTRA_COMPILERS -= cudaPri
    export(QMAKE_EXTRA_COMPILERS)

    # Host code is compiled against the toolkit's headers, or without HAVE_CUDA, so it depends on
    # the choice too.
    toolkit = "[$$CUDA_PRI_NVCC $$CUDA_PRI_CUDA_VERSION]"
    cudaPriMakeText("$(OBJECTS): $$cudaPriMakePath($$cudaPriStamp(toolkit, $$toolkit))")

    !cudaPriOn() {
        cudaPriAppend(SOURCES, $$CUDA_FALLBACK_SOURCES)
        isEmpty(CUDA_PRI_FAILED): cudaPriAppend(DISTFILES, $$CUDA_SOURCES)
        return(true)
    }

    cudaPriTakeOverSources()
    cudaPriTranslateMessages()
    cudaPriAppend(cudaPri.depends, $$cudaPriStamp(flags, $$toolkit $$CUDA_PRI_FLAGS $$CUDA_PRI_OBJECT_FLAGS))
    cudaPriTrackHeaders()
    cudaPriAppend(cudaPri.variable_out, CUDA_PRI_OBJECTS)
    # Last, so that other rules can generate CUDA_SOURCES.
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPri)
    cudaPriSeparateNamesakes()
}

# The command that compiles one file: cudaPriCompile(source, object).
defineReplace(cudaPriCompile) {
    isEmpty(CUDA_PRI_CONFIGURED): \
        error("cuda.pri: a line 'CONFIG = ...' after the include has switched cuda.pri off. Write 'CONFIG += ...', or move the include below it.")
    return($$cudaPriCommand($$1, $$2, $$CUDA_PRI_OBJECT_FLAGS -c))
}

# cudaPriCommand(source, output, flags)
defineReplace(cudaPriCommand) {
    command = $$cudaPriDepfilePass($$1, $$2)
    command += $$cudaPriNvcc($$CUDA_PRI_LAUNCHER) $$cudaPriDepfileFlags($$2)
    command += $$3 -x cu $$shell_quote($$1) -o $$shell_quote($$2)
    return($$cudaPriSilenced($$command, "compiling $$1") $$cudaPriGeneratedHeadersFirst($$2))
}

# cudaPriNvcc(launcher) starts a command that compiles or links.
defineReplace(cudaPriNvcc) {
    return($$CUDA_PRI_NVCC_ENVIRONMENT $$CUDA_PRI_TRANSLATOR $$ARGS $$cudaPriQuotedNative($$CUDA_PRI_NVCC) $$CUDA_PRI_FLAGS)
}

defineReplace(cudaPriSilenced) {
    silent: return(@echo $$shell_quote($$2) && $$1)
    return($$1)
}

defineReplace(cudaPriObjectsDir) {
    dir = $$join(CUDA_OBJECTS_DIR, " ")
    isEmpty(dir): dir = $$join(OBJECTS_DIR, " ")
    dir = $$absolute_path($$dir, $$OUT_PWD)
    dir = $$relative_path($$dir, $$OUT_PWD)
    isEmpty(dir): dir = .
    # The two halves of a debug_and_release build must not share objects.
    pass = $$lower($$BUILD_PASS)
    build_pass:!contains(dir, ".*$${pass}.*"): dir = $$dir/$$pass
    return($$dir/)
}

# cudaPriCopyRule(name, input variable, output) adds a rule like the one in cuda.pri.
defineTest(cudaPriCopyRule) {
    members = name commands variable_out depends dependency_type clean CONFIG
    for(member, members): cudaPriAppend($${1}.$$member, $$eval(cudaPri.$$member))
    cudaPriAppend($${1}.input, $$2)
    cudaPriAppend($${1}.output, $$3)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, $$1)
}

# An object is named after its source alone, so the second kernel.cu becomes kernel_cuda2.o, and so
# does the first if there is a kernel_cuda.cpp.
defineTest(cudaPriSeparateNamesakes) {
    hostStems = $$cudaPriStems($$SOURCES) $$cudaPriReplaced($$cudaPriStems($$HEADERS), "^(.)", moc_\\1)
    stems = $$cudaPriReplaced($$find(hostStems, "_cuda$"), "_cuda$", )
    for(stem, stems): cudaPriSeen.$$stem = x

    firsts =
    objects =
    for(source, CUDA_SOURCES) {
        stem = $$cudaPriStems($$source)
        cudaPriSeen.$$stem += x
        number = $$size(cudaPriSeen.$$stem)
        objects += "$$number $$source"
        equals(number, 1) {
            firsts += $$source
            next()
        }
        isEmpty(CUDA_PRI_NAMESAKES_$$number): cudaPriCopyRule(cudaPri$$number, CUDA_PRI_NAMESAKES_$$number, \
            $$replace(cudaPri.output, "_cuda(\\.\\w+)$", _cuda$$number\\1))
        cudaPriAppend(CUDA_PRI_NAMESAKES_$$number, $$source)
    }
    CUDA_SOURCES = $$firsts
    export(CUDA_SOURCES)
    cudaPriForgetMovedSources($$objects)
}
