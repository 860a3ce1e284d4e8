# What editors get: Qt Creator's project tree, code model and Build File, and a compilation database.

# Qt Creator reads a project itself, with qtc_run in CONFIG, and its code model knows only SOURCES,
# HEADERS, INCLUDEPATH, DEFINES and the compilers' flags. None of this reaches a Makefile.
defineTest(cudaPriShowToCreator) {
    files = $$CUDA_PRI_SOURCES $$CUDA_PRI_EDITOR_HEADERS
    lists = DISTFILES OTHER_FILES HEADERS
    for(list, lists): for(name, $$list) {
        contains(name, ".*\\.cuh?"):contains(files, $$re_escape($$cudaPriFindFiles($$name))): $$list -= $$name
        export($$list)
    }
    cudaPriAppend(SOURCES, $$CUDA_PRI_SOURCES)
    cudaPriAppend(HEADERS, $$CUDA_PRI_EDITOR_HEADERS)
    cudaPriAppend(INCLUDEPATH, $$CUDA_PRI_INCLUDE_DIRS)
    cudaPriOn():!msvc: cudaPriAddCreatorFlags()
    return(true)
}

# It has one set of flags for all C++ and CUDA files. So that has the newest standard that any of
# them uses, and every group's macros, under the project's own.
defineTest(cudaPriAddCreatorFlags) {
    options = $$CUDA_PRI_EDITOR_FLAGS
    for(group, CUDA_PRI_GROUPS): options += $$eval(CUDA_PRI_IN.$${group}.EDITOR_FLAGS)
    options -= $$CUDA_PRI_CXXFLAGS
    standards = -std=gnu++17 $$find(CUDA_PRI_CXXFLAGS, ^-std=)
    newest = $$last(standards)
    standards = $$find(options, ^-std=)
    for(standard, standards) {
        year = $$cudaPriYearOf($$standard)
        greaterThan(year, $$cudaPriYearOf($$newest)) {
            newest = $$standard
            cudaPriAppend(QMAKE_CXXFLAGS, $$standard)
        }
    }

    DEFINES = $$cudaPriReplaced($$find(options, ^-D), "^-D\\s*", ) $$DEFINES
    export(DEFINES)
    includes = $$cudaPriShellWords($$cudaPriReplaced($$find(options, "^-[Ii]"), "^-I\\s+", -I))
    cudaPriAppend(QMAKE_CXXFLAGS, $$CUDA_PRI_EDITOR_MODE -include $$cudaPriEditorHeader() $$cudaPriUnquoted($$includes))
}

# Qt Creator writes no file as it reads a project, so the copy serves only the one-file edition.
defineReplace(cudaPriEditorHeader) {
    header = $$CUDA_PRI_DIR/editor.h
    !exists($$header): header = $$absolute_path($$cudaPriCopyOf(editor.h), $$OUT_PWD)
    return($$header)
}

# Build File asks make for the object that a C++ file would have. If there is such a file too, a
# whole build must not wait for ours, which nmake has no way to say.
defineReplace(cudaPriAnswerBuildFile) {
    source = $$absolute_path($$1, $$CUDA_PRI_BUILD_DIR)
    output = $$cudaPriMakePath($$2)
    name = $$replace(source, "^.*/|\\..*", )
    folder = $$CUDA_PRI_HOST_OBJECTS_DIR
    object_parallel_to_source: folder = $$folder/$$relative_path($$dirname(source), $$_PRO_FILE_PWD_)
    goal = $$clean_path($$folder/$$name$$first(QMAKE_EXT_OBJ))
    isHosts = $$eval(CUDA_PRI_HOST_OBJECT.$$lower($$name))
    contains(goal, ".*$${CUDA_PRI_BAD_IN_OUTPUT}.*")|if(msvc:!isEmpty(isHosts)): return()
    goal = $$cudaPriMakePath($$goal)
    msvc: return("$$goal: $$output")
    lines = "$$goal: | $$output"
    isEmpty(isHosts): lines += ".PHONY: $$goal"
    return("ifneq ($(filter %.o,$(MAKECMDGOALS)),)" $$lines endif)
}

# It goes beside the project file, where clangd looks.
defineTest(cudaPriAddDatabaseTarget) {
    hosts = $$cudaPriFindFiles($$SOURCES)
    files = $$cudaPriKeyed(c, $$find(hosts, "\\.c$")) $$cudaPriKeyed(c++, $$find(hosts, "^(?!.*\\.c$)"))
    compiler = $$shell_quote($$CUDA_PRI_KIT)
    commands = ::c $$compiler -x c $(CFLAGS) $(INCPATH) ::c++ $$compiler $(CXXFLAGS) $(INCPATH)
    cudaPriOn() {
        groups = cudaPriProject $$CUDA_PRI_GROUPS
        for(group, groups) {
            for(kind, CUDA_PRI_KINDS): files += $$cudaPriKeyed(cuda-$$group, $$eval(CUDA_PRI_SOURCES.$${kind}.$$group))
            commands += ::cuda-$$group $$shell_quote($$CUDA_PRI_CCBIN) -x cuda -fPIC -ferror-limit=0 $$CUDA_PRI_EDITOR_MODE \
                -include $$cudaPriShellPaths($$cudaPriEditorHeader()) $(INCPATH) $$cudaPriSystemIncludeFlags() $$cudaPriEditorLibraryFlags() \
                $$cudaPriForCommand($$eval(CUDA_PRI_IN.$${group}.EDITOR_FLAGS))
        }
        files += $$cudaPriKeyed(cuda-cudaPriProject, $$CUDA_PRI_EDITOR_HEADERS)
    }
    paths = $$cudaPriShellPaths($$_PRO_FILE_PWD_/compile_commands.json $$cudaPriProjectFile(files, $$unique(files)))
    cudaPriAddTarget(cuda-compile-commands, "@$$cudaPriScript(editor_database) $$paths $$commands")
}

defineReplace(cudaPriKeyed) {
    key = $$1
    files = $$2
    return($$replace(files, "^(.)", "$$key \\1"))
}
