# Support for editors: Qt Creator's project tree, code model and Build File command, and `make cuda-compile-commands`,
# which writes the compilation database that clangd reads. None of this changes what is built.

CUDA_PRI_HOOK.settings += cudaPriFindEditorHeaders
CUDA_PRI_HOOK.rules += cudaPriAddEditorSupport
CUDA_PRI_HOOK.output += cudaPriAnswerBuildFile

# Has clangd read a file as CUDA, with scripts/editor.h in place of clang's own CUDA headers. The last two options are
# for Thrust and for kernels that launch kernels. They follow -Wp because Qt Creator would try -Xclang options on gcc.
CUDA_PRI_EDITOR.mode = --cuda-host-only -nocudainc -nocudalib -Wp,-fcuda-allow-variadic-functions,-fgpu-rdc

# The options that change how code is read. clangd gets no others, because an option that it does not know is an error.
CUDA_PRI_EDITOR.options = \
    "^(-[DUIF]|-i(nclude|system|dirafter|quote|sysroot)|--sysroot|-(Wall|Wextra|fno-exceptions|fno-rtti)$)"

# A project need not list its .cuh files. So this finds those that are listed, those beside a source or directly in an
# include folder, and those that any of these files include. The depth is limited, because a symbolic link from a folder
# to itself gives one file endless names.
defineTest(cudaPriFindEditorHeaders) {
    dirs = $$cudaPriMatching($$cudaPriProjectIncludeDirs(), "^(?!$$re_escape($$[QT_INSTALL_HEADERS])(/|$))")
    for(dir, dirs): exists($$dir/cuda_runtime.h): dirs -= $$dir
    folders = $$dirname(CUDA_PRI_SOURCES) $$dirs
    folders = $$unique(folders)
    headers = $$cudaPriFindFiles($$cudaPriMatching($$HEADERS $$OTHER_FILES $$DISTFILES, "\\.cuh$"))
    for(folder, folders): headers += $$files($$folder/*.cuh)
    unread = $$CUDA_PRI_SOURCES $$headers
    for(depth, 1..8) {
        unread = $$cudaPriIncludedCuhFiles($$unread, $$dirs)
        unread -= $$headers
        headers += $$unread
    }
    cudaPriSet(CUDA_PRI_EDITOR.headers, $$unique(headers))
}

defineReplace(cudaPriIncludedCuhFiles) {
    files = $$1
    found =
    for(file, files) {
        lines = $$cudaPriMatching($$cat($$file, lines), "include\\s*[\"<].*\\.cuh[\">]")
        names = $$replace(lines, "^[^\"<]*[\"<]([^\">]*).*", \\1)
        places = $$dirname(file) $$2
        for(name, names): for(place, places): exists($$place/$$name) {
            found += $$clean_path($$place/$$name)
            break()
        }
    }
    return($$unique(found))
}

defineTest(cudaPriAddEditorSupport) {
    !qtc_run:!isEmpty(CUDA_PRI_KIT.suitsClangd): cudaPriAddDatabaseTarget()
    qtc_run:if(cudaPriOn()|!isEmpty(CUDA_PRI_STATE.failed)): cudaPriShowToCreator()
}

# Qt Creator's code model knows only SOURCES, HEADERS, INCLUDEPATH, DEFINES and the compilers' flags, so the CUDA files
# are moved there. This happens only in Qt Creator's own reading of the project, and never reaches a Makefile.
defineTest(cudaPriShowToCreator) {
    files = $$CUDA_PRI_SOURCES $$CUDA_PRI_EDITOR.headers
    lists = DISTFILES OTHER_FILES HEADERS
    for(list, lists): for(name, $$list) {
        contains(name, ".*\\.cuh?"):contains(files, $$re_escape($$cudaPriFindFiles($$name))): $$list -= $$name
        export($$list)
    }
    cudaPriAppend(SOURCES, $$CUDA_PRI_SOURCES)
    cudaPriAppend(HEADERS, $$CUDA_PRI_EDITOR.headers)
    cudaPriAppend(INCLUDEPATH, $$CUDA_PRI_TOOLKIT.includeDirs)
    cudaPriOn():!isEmpty(CUDA_PRI_KIT.suitsClangd): cudaPriAddCreatorFlags()
}

# Qt Creator has one set of flags for all C++ and CUDA files. That set gets the newest standard that any file uses, and
# every group's macros. The project's own macros come last, so that they win.
defineTest(cudaPriAddCreatorFlags) {
    options =
    for(group, CUDA_PRI_GROUPS): options += $$cudaPriEditorFlags($$group)
    options -= $$CUDA_PRI_PROJECT.cxxflags
    standards = -std=gnu++17 $$find(CUDA_PRI_PROJECT.cxxflags, ^-std=)
    newest = $$last(standards)
    standards = $$find(options, ^-std=)
    for(standard, standards) {
        year = $$cudaPriYearOf($$standard)
        greaterThan(year, $$cudaPriYearOf($$newest)) {
            newest = $$standard
            cudaPriAppend(QMAKE_CXXFLAGS, $$standard)
        }
    }

    cudaPriSet(DEFINES, $$cudaPriCaptured($$options, "-D\\s*(\\S.*)") $$DEFINES)
    includes = $$cudaPriUnquoted($$cudaPriShellWords($$cudaPriReplaced($$find(options, "^-[Ii]"), "^-I\\s+", -I)))
    cudaPriAppend(QMAKE_CXXFLAGS, $$CUDA_PRI_EDITOR.mode -include $$cudaPriEditorHeader() $$includes)
}

defineReplace(cudaPriEditorFlags) {
    group = $$1
    standards = -std=gnu++17 $$find($${group}.flags, ^-std=)
    options = $$eval($${group}.cxxflags) $$cudaPriEach($$eval($${group}.defines), -D\\1) $$eval($${group}.nvccflags)
    return($$last(standards) $$find(options, $$CUDA_PRI_EDITOR.options))
}

# Qt Creator writes no file as it reads a project, so the original header is used where it exists. The one-file edition
# has only the copy that the real qmake writes.
defineReplace(cudaPriEditorHeader) {
    header = $$CUDA_PRI_DIR/scripts/editor.h
    !exists($$header): header = $$absolute_path($$cudaPriCopyOf(editor.h), $$OUT_PWD)
    return($$header)
}

# For kernel.cu, Qt Creator's Build File runs `make kernel.o`. This makes that command build the real output.
defineTest(cudaPriAnswerBuildFile) {
    sources = $$cudaPriWrappedSources($$1)
    isEmpty(sources): sources = $$absolute_path($$1, $$CUDA_PRI_FOLDER.build)
    for(source, sources) {
        name = $$replace(source, "^.*/|\\..*", )
        folder = $$CUDA_PRI_FOLDER.hostObjects
        object_parallel_to_source: folder = $$folder/$$relative_path($$dirname(source), $$_PRO_FILE_PWD_)
        goal = $$clean_path($$folder/$$name$$first(QMAKE_EXT_OBJ))
        !contains(goal, ".*$${CUDA_PRI_CHARACTERS.badInOutput}.*"): \
            cudaPriAddAlias($$goal, $$2, $$eval(CUDA_PRI_OBJECT.host.$$lower($$name)))
    }
}

# editor_database.sh gets a list of "KEY FILE" lines, and a command after each ::KEY. It writes the database beside the
# project file, where clangd looks for it.
defineTest(cudaPriAddDatabaseTarget) {
    hosts = $$cudaPriFindFiles($$SOURCES)
    files = $$cudaPriEach($$find(hosts, "\\.c$"), "c \\1") $$cudaPriEach($$find(hosts, "^(?!.*\\.c$)"), "c++ \\1")
    compiler = $$shell_quote($$CUDA_PRI_KIT.compiler)
    commands = ::c $$compiler -x c $(CFLAGS) $(INCPATH) ::c++ $$compiler $(CXXFLAGS) $(INCPATH)
    cudaPriOn() {
        cuda = $$shell_quote($$CUDA_PRI_HOST.compiler) -x cuda -fPIC -ferror-limit=0 $$CUDA_PRI_EDITOR.mode
        cuda += -include $$cudaPriShellPaths($$cudaPriEditorHeader()) $(INCPATH) $$cudaPriSystemIncludeFlags()
        # clangd guesses where a compiler keeps its C++ library, and guesses wrong for conda. qmake knows the folders.
        for(dir, QMAKE_DEFAULT_INCDIRS): contains(dir, ".*/c\\+\\+(/.*)?"):exists($$dir): \
            cuda += -stdlib++-isystem $$shell_quote($$dir)
        for(group, CUDA_PRI_GROUPS) {
            key = cuda-$$eval($${group}.name)
            for(kind, CUDA_PRI_KINDS): files += $$cudaPriEach($$eval($${group}.sources.$$kind), "$$key \\1")
            commands += ::$$key $$cuda $$cudaPriForCommand($$cudaPriEditorFlags($$group))
        }
        files += $$cudaPriEach($$CUDA_PRI_EDITOR.headers, "cuda-$$CUDA_PRI_PROJECT.name \\1")
    }
    paths = $$cudaPriShellPaths($$_PRO_FILE_PWD_/compile_commands.json $$cudaPriProjectFile(files, $$unique(files)))
    cudaPriAddTarget(cuda-compile-commands, "@$$cudaPriScript(editor_database.sh) $$paths $$commands")
}
