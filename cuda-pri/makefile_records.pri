# Makes an output stale when, and only when, something that it was made from has changed.
#
# Every output depends on records: hidden files with its command and the toolkit, which qmake
# rewrites only when they differ. The Makefile depends on the records too, so qmake runs again if one
# is lost, or another Makefile's qmake has changed it. The headers, which only the compiler knows, are
# in the output's receipt, OUTPUT.cuda.d.

# make tries hundreds of built-in ways to remake each file that has no rule, which is most of a
# build with nothing to do. It tries none for a suffix that it knows, once those for RCS and SCCS
# are cancelled. The rest stay, for the project's own targets, unless qmake 6 cancels them.
CUDA_PRI_NO_GUESSING = ".SUFFIXES: .cu .cuh .hpp .inl .d .pro .pri .prf .conf" \
    "%:: %,v" "%:: RCS/%,v" "%:: RCS/%" "%:: s.%" "%:: SCCS/s.%"

defineTest(cudaPriStartRecords) {
    # The headers that come with these are not followed one by one.
    programs = $$CUDA_PRI_NVCC $$CUDA_PRI_CLANG
    !msvc: programs += $$CUDA_PRI_CCBIN
    cudaPriOn(): for(program, programs): cudaPriAskNvcc($$program, --version): \
        cudaPriAppend(CUDA_PRI_TOOLKIT_RECORD, $$program $$find(CUDA_PRI_OUTPUT, "\\d\\.\\d"))
    cudaPriAppend(CUDA_PRI_TOOLKIT_RECORD, Qt $$[QT_VERSION])
    msvc: cudaPriAddNmakeCleaning()
    msvc: return(true)
    cudaPriAppend(QMAKE_CLEAN, $(CUDA_PRI_OUTPUTS))
    cudaPriAppend(QMAKE_DISTCLEAN, $(CUDA_PRI_FILES))
    # qmake runs at most once, and not for a make that only cleans.
    cudaPriAddMakeLines("CUDA_PRI_MAKEFILE := $(if $(MAKE_RESTARTS),,$(if $(filter-out %clean,$(or $(MAKECMDGOALS),all)),$(MAKEFILE)))")
    build_pass: cudaPriAddMakeLines("$(MAKEFILE): ; @$(MAKE) -f $(basename $(MAKEFILE)) qmake MAKE_RESTARTS=1")
    !cudaPriOn(): return(true)

    !build_pass: cudaPriKeepMakefileWhole()
    cudaPriFollowPrograms($$CUDA_PRI_NVCC_AS_FOUND $$CUDA_PRI_CLANG $$CUDA_PRI_CCBIN)
    folders = $$dirname(CUDA_PRI_NVCC) $$CUDA_PRI_INCLUDE_DIRS
    commands =
    for(folder, folders): commands += "cd -P $$system_quote($$folder) && pwd"
    cudaPriRun($$join(commands, "; "))
    cudaPriSet(REAL_FOLDERS, $$CUDA_PRI_OUTPUT)
    cudaPriAppend(CUDA_PRI_TOOLKIT_RECORD, $$CUDA_PRI_REAL_FOLDERS)
    cudaPriAddMakeLines($$CUDA_PRI_NO_GUESSING)

    folders = $$cudaPriReplaced($$cudaPriMatching($$CUDA_PRI_CXXFLAGS $$CUDA_PRI_NVCCFLAGS, ^-isystem), "^-isystem[ =]?", )
    folders = $$cudaPriUnquoted($$folders) $$CUDA_PRI_INCLUDE_DIRS $$QMAKE_DEFAULT_INCDIRS /usr/include
    isEmpty(CUDA_PRI_WERROR): folders =
    cudaPriAddMakeLines("export CUDA_PRI_SYSTEM_FOLDERS = $$cudaPriPattern($$replace(folders, " ", ?))" \
                        "export CUDA_PRI_STANDARD_TEST = $$first(CUDA_PRI_STD_GAP)" "export CUDA_PRI_STANDARD_FIX = $$member(CUDA_PRI_STD_GAP, 1)")
}

# qmake writes the Makefile in place, and does not notice a full disk. So when make runs qmake, it keeps
# the old Makefile until the new one has its last rule. This is no script, because qmake writes those.
defineTest(cudaPriKeepMakefileWhole) {
    old = $(MAKEFILE)-cuda-draft\$\$\$\$
    cudaPriAddMakeLines("CUDA_PRI_QMAKE := $(QMAKE)" ".PRECIOUS: $(MAKEFILE)" \
        "$(MAKEFILE): QMAKE = @whole() { echo \"\$\$*\"; cp -p $(MAKEFILE) $$old || { rm -f $$old; exit 1; }; trap : HUP INT TERM; \
\"\$\$@\" && grep -q '^FORCE:' $(MAKEFILE) && rm $$old || { mv -f $$old $(MAKEFILE); exit 1; }; }; whole $(CUDA_PRI_QMAKE)")
}

# A link that leads to another toolkit, or a new release in the old one's place, is another file.
defineTest(cudaPriFollowPrograms) {
    programs = $$cudaPriPattern($$unique(1))
    cudaPriSet(FOLLOWED, $$programs)
    cudaPriRun("ls -Li $$programs")
    inodes = $$replace(CUDA_PRI_OUTPUT, "^ *(\\d*).*", \\1)
    cudaPriAddMakeLines("ifneq ($(filter $$inodes,$(shell ls -Li $$programs 2>&1)),$$inodes)" "$(CUDA_PRI_MAKEFILE): FORCE" endif \
                        "$(CUDA_PRI_MAKEFILE): $$programs" "$$programs: ;")
}

# The first Makefile of debug_and_release only calls the other two.
defineTest(cudaPriCompilesHere) {
    build_pass|isEmpty(BUILDS): return(true)
    return(false)
}

# Writes a file of cuda.pri's into the build folder, and gives the lines that restore it and
# have distclean remove it.
defineReplace(cudaPriWriteFile) {
    file = $$1
    lines = $$2
    !cudaPriCompilesHere(): return()
    !write_file($$absolute_path($$file, $$OUT_PWD), lines): cudaPriFail("cannot write $$file in $${OUT_PWD}." "Build in a folder that you can write to.")
    msvc: return($$cudaPriNmakeForget($$file))
    target = $$cudaPriMakePath($$file)
    return("$(CUDA_PRI_MAKEFILE): $$target" "$$target: ;" "CUDA_PRI_FILES += $$target")
}

# The same for a file that the whole project has one of, however often it is asked for. Gives its path.
defineReplace(cudaPriProjectFile) {
    name = $$1
    lines = $$2
    file = $$CUDA_PRI_OBJECTS_DIR$$cudaPriHiddenName($$name)
    isEmpty(CUDA_PRI_WRITTEN.$$name): cudaPriAddMakeLines($$cudaPriWriteFile($$file, $$lines))
    cudaPriSet(WRITTEN.$$name, true)
    return($$file)
}

defineReplace(cudaPriHiddenName) {
    return(.$$cudaPriPlainName($$basename(_PRO_FILE_)).cuda-$$1)
}

# Host code shares headers with CUDA code, so the two must follow the same changes.
defineTest(cudaPriAddHostRecord) {
    cudaPriSet(HOST_RECORD, $$cudaPriProjectFile(host, $$CUDA_PRI_TOOLKIT_RECORD $$DEFINES $$INCLUDEPATH $$cudaPriCompilerIn(QMAKE_CC) \
        $$cudaPriCompilerIn(QMAKE_CXX) $$QMAKE_CFLAGS $$QMAKE_CXXFLAGS $$CUDA_PRI_HOST_OUTSIDE $$CUDA_PRI_FALLBACK_RECORD))
    # nmake refuses a rule for no objects.
    equals(TEMPLATE, aux)|!cudaPriCompilesHere(): return(true)
    outputs = $(OBJECTS)
    precompile_header:!msvc: outputs += "$(wildcard $$cudaPriFolderForOutput($$PRECOMPILED_DIR)/$(QMAKE_TARGET).?ch/*)"
    cudaPriAddMakeLines("$$outputs: $$cudaPriMakePath($$CUDA_PRI_HOST_RECORD)")
    for(rule, QMAKE_EXTRA_COMPILERS): contains(rule, moc_.*): cudaPriAppend($${rule}.depends, $$CUDA_PRI_HOST_RECORD)
}

# make uses a copy of a file in cuda-pri: that has a plain path, and this system's line ends.
defineReplace(cudaPriCopyOf) {
    return($$cudaPriProjectFile($$1, $$cudaPriLinesOf($$1)))
}

defineReplace(cudaPriScript) {
    return(sh $$shell_quote($$cudaPriCopyOf($${1}.sh)))
}

defineReplace(cudaPriRecordOf) {
    output = $$1
    return($${CUDA_PRI_OBJECTS_DIR}.$$basename(output).cuda-command)
}

defineReplace(cudaPriDepfileOf) {
    return($${1}.cuda.d)
}
