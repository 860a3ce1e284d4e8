# Works out how an editor's clangd is to read the CUDA sources. Changes nothing.
# Gives CUDA_PRI_EDITOR_FLAGS for each group, and CUDA_PRI_EDITOR_HEADERS.

# editor.h stands in for clang's own CUDA support. The last two are for Thrust, and for kernels that
# launch kernels. Qt Creator would also try them on gcc if they came after -Xclang.
CUDA_PRI_EDITOR_MODE = --cuda-host-only -nocudainc -nocudalib -Wp,-fcuda-allow-variadic-functions,-fgpu-rdc

# The options that change how code reads. The rest may be unknown to clang, which is an error there.
CUDA_PRI_EDITOR_READS = "^(-[DUIF]|-i(nclude|system|dirafter|quote|sysroot)|--sysroot|-(Wall|Wextra|fno-exceptions|fno-rtti)$)"

defineTest(cudaPriComposeEditorFlags) {
    standards = -std=gnu++17 $$find(CUDA_PRI_FLAGS, ^-std=)
    options = $$CUDA_PRI_CXXFLAGS $$replace(CUDA_PRI_DEFINES, "^(.)", -D\\1) $$CUDA_PRI_NVCCFLAGS
    cudaPriSet(EDITOR_FLAGS, $$last(standards) $$find(options, $$CUDA_PRI_EDITOR_READS))
}

# clangd guesses where a compiler keeps its C++ library, and misses conda's. qmake has asked.
defineReplace(cudaPriEditorLibraryFlags) {
    flags =
    for(dir, QMAKE_DEFAULT_INCDIRS): contains(dir, ".*/c\\+\\+(/.*)?"):exists($$dir): flags += -stdlib++-isystem $$shell_quote($$dir)
    return($$flags)
}

# A .cuh needs no listing to be built. These are the listed ones, those beside a source or directly
# in a folder of the include path, and those that any of these files includes. The depth has a limit
# because a folder that links to itself gives one file endless names.
defineTest(cudaPriFindEditorHeaders) {
    dirs = $$cudaPriProjectIncludeDirs()
    dirs = $$find(dirs, "^(?!$$re_escape($$[QT_INSTALL_HEADERS])(/|$))")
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
    cudaPriSet(EDITOR_HEADERS, $$unique(headers))
}

defineReplace(cudaPriIncludedCuhFiles) {
    files = $$1
    dirs = $$2
    found =
    for(file, files) {
        lines = $$cudaPriMatching($$cat($$file, lines), "include\\s*[\"<].*\\.cuh[\">]")
        names = $$replace(lines, "^[^\"<]*[\"<]([^\">]*).*", \\1)
        places = $$dirname(file) $$dirs
        for(name, names): for(place, places): exists($$place/$$name) {
            found += $$clean_path($$place/$$name)
            break()
        }
    }
    return($$unique(found))
}
