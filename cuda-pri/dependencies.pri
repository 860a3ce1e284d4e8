# Makes an output stale when, and only when, something that it was made from has changed.

# make tries hundreds of built-in ways to remake each file that has no rule, which is most of a
# build with nothing to do. It tries none for a suffix that it knows, once those for RCS and SCCS
# are cancelled. The rest stay, for the project's own targets, unless qmake 6 cancels them.
CUDA_PRI_NO_GUESSING = ".SUFFIXES: .cu .cuh .hpp .inl .d .pro .pri .prf .conf" \
    "%:: %,v" "%:: RCS/%,v" "%:: RCS/%" "%:: s.%" "%:: SCCS/s.%"

# nvcc lists the headers it reads, and make reads the list. qmake's own scan, which nmake and jom
# get, misses a header that was included after qmake ran.
defineTest(cudaPriTrackHeaders) {
    # For Q_OBJECT in a CUDA source, which then includes its .moc file.
    contains(QMAKE_EXTRA_COMPILERS, moc_source): cudaPriAppend(moc_source.input, CUDA_SOURCES)

    !cudaPriHasDepfiles() {
        cudaPriAppend(cudaPri.dependency_type, TYPE_C)
        return(true)
    }
    cudaPriAppend(cudaPri.CONFIG, no_dependencies)
    cudaPriAppend(cudaPri.clean, ${QMAKE_FILE_OUT} ${QMAKE_FUNC_cudaPriDepfileOf})
    cudaPriMakeText("-include $$cudaPriMakePath($$CUDA_PRI_OBJECTS_DIR)*.cuda.d")
    for(line, CUDA_PRI_NO_GUESSING): cudaPriMakeText($$line)
}

defineTest(cudaPriHasDepfiles) {
    equals(MAKEFILE_GENERATOR, UNIX): return(true)
    return(false)
}

# cudaPriDepfileOf(source, output)
defineReplace(cudaPriDepfileOf) {
    return($$CUDA_PRI_OBJECTS_DIR$$basename(2).cuda.d)
}

defineReplace(cudaPriDepfileFlags) {
    !cudaPriHasDepfiles()|!contains(CUDA_PRI_OPTIONS, --generate-dependency-targets): return()
    return(-MMD -MP -MF $$shell_quote($$cudaPriDepfileOf(, $$1)) -MT $$shell_quote($$cudaPriMakePath($$1)))
}

# cudaPriDepfilePass(source, output). An older nvcc needs a pass of its own, for one architecture.
# sed does what -MP does: with each header as an empty target, one that is deleted stops nothing.
defineReplace(cudaPriDepfilePass) {
    !cudaPriHasDepfiles()|contains(CUDA_PRI_OPTIONS, --generate-dependency-targets): return()
    depfile = $$shell_quote($$cudaPriDepfileOf(, $$2))
    targets = "sed -e 1d -e 's/^[[:space:]]*//' -e 's/ *\\\\\$\$//' -e '/./s/\$\$/:/'"
    nvcc = $$CUDA_PRI_NVCC_ENVIRONMENT $$cudaPriQuotedNative($$CUDA_PRI_NVCC)
    return("list=\$\$($$nvcc $$CUDA_PRI_FLAGS $$cudaPriGencodes($$last(CUDA_PRI_CODES))" \
           "-M -MT $$shell_quote($$cudaPriMakePath($$2)) -x cu $$shell_quote($$1)) &&" \
           "{ printf '%s\\n' \"\$\$list\"; printf '%s\\n' \"\$\$list\" | $$targets; } >$$depfile &&")
}

# Before an output's first compile there is no list of its headers, so generated ones come first:
# uic's, moc's and those of the project's own rules, unless they are made from this very output.
defineReplace(cudaPriGeneratedHeadersFirst) {
    !cudaPriHasDepfiles(): return()
    header = ".*\\.(h|hh|hpp|hxx|cuh|inc|inl|moc)"
    targets =
    rules = $$QMAKE_EXTRA_COMPILERS $$QMAKE_EXTRA_TARGETS
    for(rule, rules) {
        isEmpty($${rule}.commands): next()
        contains($${rule}.output, $$header): target = compiler_$${rule}_make_all
        else:contains($${rule}.target, $$header): target = $$cudaPriMakePath($$eval($${rule}.target))
        else: next()
        needs = $$eval($${rule}.depends)
        for(input, $${rule}.input): needs += $$eval($$input)
        !contains(needs, "(.*/)?$$re_escape($$basename(1))"): targets += $$target
    }
    isEmpty(targets): return()
    return("$$CUDA_PRI_NEWLINE$$cudaPriMakePath($$1): | $$targets")
}

# When an object's source has moved, or another file has taken over its name, the files' times say
# nothing and its list of headers names the wrong source. Both go. An entry is "number source".
defineTest(cudaPriForgetMovedSources) {
    before = $$cat($$cudaPriStampFile(sources), lines)
    stamp = $$cudaPriStamp(sources, $$1)
    qtc_run|!cudaPriHasDepfiles()|equals(before, $$join(1, " ")): return(true)

    before -= $$1
    for(entry, before) {
        number = $$cudaPriReplaced($$section(entry, " ", 0, 0), "^1$", )
        name = $$cudaPriReplaced($$basename(entry), "(\\.[^.]*)?$", )
        object = $$CUDA_PRI_OBJECTS_DIR$${name}_cuda$$number$$first(QMAKE_EXT_OBJ)
        cudaPriRun("cd $$system_quote($$OUT_PWD) && rm -f $$cudaPriQuoted($$object $$cudaPriDepfileOf(, $$object))")
    }
}

# cudaPriStamp(name, lines) gives a file that is newer whenever the lines are different.
defineReplace(cudaPriStamp) {
    stamp = $$cudaPriStampFile($$1)
    !build_pass:!isEmpty(BUILDS): return($$stamp)
    !write_file($$stamp, 2): cudaPriFail("cannot write $${stamp}." "Build in a folder that you can write to.")
    cudaPriAppend(QMAKE_DISTCLEAN, $$relative_path($$stamp, $$OUT_PWD))
    return($$stamp)
}

defineReplace(cudaPriStampFile) {
    return($$absolute_path("$${CUDA_PRI_OBJECTS_DIR}.$$basename(TARGET).cuda-$$1", $$OUT_PWD))
}

# Adds a line to the Makefile. qmake has no way to, so it rides behind a target's empty command.
defineTest(cudaPriMakeText) {
    !build_pass:!isEmpty(BUILDS): return(true)
    !contains(QMAKE_EXTRA_TARGETS, cudaPriText): cudaPriAppend(QMAKE_EXTRA_TARGETS, cudaPriText)
    cudaPriAppend(cudaPriText.commands, $$CUDA_PRI_NEWLINE$$1)
}

# A path as a Makefile's targets and prerequisites spell it.
defineReplace(cudaPriMakePath) {
    path = $$replace(1, "^$$re_escape($$OUT_PWD)/", )
    msvc: path = $$cudaPriQuoted($$replace(path, /, \\))
    else: path = $$replace(path, "([ :$$LITERAL_HASH])", "\\\\1")
    return($$path)
}
