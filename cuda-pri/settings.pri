# Reads the project, the command line and the environment into one form. Runs nothing.
# Gives CUDA_PRI_KIT, _CXXFLAGS, _SYSROOT, _NVCCFLAGS and _OTHER_NVCCFLAGS, and for each
# choice that a project can make CUDA_PRI_WANTED.choice, with CUDA_PRI_ORIGIN.choice, its setting.

# Given a group, the settings are those of its files.
defineTest(cudaPriReadSettings) {
    group = $$1
    cudaPriReadCxxFlags()
    cudaPriWant(arch, CUDA_ARCH, $$CUDA_ARCH, CUDAARCHS, $$getenv(CUDAARCHS))
    flags = $$NVCCFLAGS $$NVCC_OPTIONS
    CONFIG(debug, debug|release): flags += $$NVCCFLAGS_DEBUG
    else: flags += $$NVCCFLAGS_RELEASE
    cudaPriSet(NVCCFLAGS, $$cudaPriNvccOptions($$flags))
    !isEmpty(group): cudaPriApplyGroup($$group)
    cudaPriReadCompiler()
    # What is handed on to another tool may be half of an option, and stays as written.
    flags = $$cudaPriLastOfEach($$CUDA_PRI_NVCCFLAGS, "((?!-X|--[a-z]+-options).*)")
    cudaPriSet(NVCCFLAGS, $$flags)
    # Those that cuda.pri does not read and pass on itself.
    cudaPriSet(OTHER_NVCCFLAGS, $$find(flags, "^(?!-(ccbin|std|O|rdc|x) |(-c|-dc|-dlto|-g)$)"))
    cudaPriReadPreset()
    cudaPriReadPrecompiledHeader()

    cudaPriWant(version, CUDA_MIN_VERSION, $$CUDA_MIN_VERSION)
    cudaPriWant(compiler, "-ccbin in NVCCFLAGS", $$cudaPriValueOf($$flags, -ccbin), CUDA_HOST_COMPILER, $$CUDA_HOST_COMPILER)
    cudaPriWant(standard, "-std in $$cudaPriHolderOf(-std)", $$cudaPriValueOf($$flags, -std), CUDA_STD, $$CUDA_STD)
    cudaPriWant(libraries, CUDA_LIBS, $$cudaPriJoinedLibraryFlags($$CUDA_LIBS))
    cudaPriWant(objects, CUDA_OBJECTS_DIR, $$CUDA_OBJECTS_DIR, OBJECTS_DIR, $$OBJECTS_DIR)
    cudaPriWant(modules, DESTDIR, $$DESTDIR)

    !isEmpty(CUDA_MIN_VERSION):!contains(CUDA_PRI_WANTED.version, "\\d+(\\.\\d+)*"): \
        cudaPriFail("CUDA_MIN_VERSION = $$CUDA_MIN_VERSION is not a version." "Write one like this:  CUDA_MIN_VERSION = 10.2")
}

# CUDA_COMPILER and CUDACXX each name either an nvcc or a clang. The project outranks the environment.
defineTest(cudaPriReadCompiler) {
    nvcc = $$cudaPriMatching($$cudaPriExpanded($$join(CUDA_COMPILER, " ")), "(^|[/\\\\])nvcc[^/\\\\]*$")
    clang = $$cudaPriMatching($$getenv(CUDACXX), "clang[^/\\\\]*$")
    !isEmpty(CUDA_NVCC): clang =
    isEmpty(nvcc): cudaPriWant(clang, CUDA_COMPILER, $$CUDA_COMPILER, CUDACXX, $$clang)
    else: cudaPriWant(clang, , )
    cudaPriWant(toolkit, CUDA_NVCC, $$CUDA_NVCC, CUDA_DIR, $$CUDA_DIR)
    isEmpty(CUDA_PRI_WANTED.toolkit):!isEmpty(nvcc):exists($$cudaPriPath($$nvcc)): cudaPriWant(toolkit, CUDA_COMPILER, $$nvcc)

    # nvcc reads its own options for architectures, and clang does not.
    arch = $$find(CUDA_PRI_NVCCFLAGS, $$CUDA_PRI_ARCH_OPTIONS)
    isEmpty(CUDA_PRI_WANTED.clang)|isEmpty(arch): return(true)
    cudaPriWant(arch, NVCCFLAGS, $$arch)
    CUDA_PRI_NVCCFLAGS -= $$arch
    export(CUDA_PRI_NVCCFLAGS)
}

# A choice, then one or two settings by name and value. The first with a value is the one that counts.
defineTest(cudaPriWant) {
    choice = $$1
    setting = $$2 $$3
    isEmpty(3): setting = $$4 $$5
    cudaPriSet(ORIGIN.$$choice, $$first(setting))
    cudaPriSet(WANTED.$$choice, $$cudaPriExpanded($$member(setting, 1, -1)))
}

# Expands $(NAME) as make would. One that the environment lacks stays, for cudaPriFail() to explain.
defineReplace(cudaPriExpanded) {
    values = $$1
    names = $$cudaPriWords($$replace(values, "\\$[({](\\w+)[)}]|.", "\\1 "))
    for(name, names) {
        value = $$getenv($$name)
        contains(name, CXX|CC): value = $$CUDA_PRI_KIT
        !isEmpty(value): values = $$replace(values, "\\$[({]$${name}[)}]", $$replace(value, \\\\, /))
    }
    return($$values)
}

# The kit's C++ compiler, and the options and defines that it gets, in the Makefile's order.
defineTest(cudaPriReadCxxFlags) {
    command = $$cudaPriCompilerIn(QMAKE_CXX)
    cudaPriSet(KIT, $$cudaPriUnquoted($$first(command)))

    flags = $$QMAKE_CXXFLAGS
    !contains(TEMPLATE, .*lib): flags += $$QMAKE_CXXFLAGS_APP
    else:!staticlib: flags += $$QMAKE_CXXFLAGS_SHLIB
    plugin: flags += $$QMAKE_CXXFLAGS_PLUGIN
    msvc: flags = $$cudaPriReplaced($$cudaPriShellWords($$flags), ^/, -)
    # make's CXXFLAGS ends in $(DEFINES). A CXXFLAGS that make is given may have that anywhere, or not at all.
    afterCompiler = $$cudaPriReplaced($$cudaPriMakeValue(CXX, $$join(command, " ")), "^( *[^- ]\\S*)+", )
    words = $$cudaPriShellWords($$afterCompiler $$cudaPriMakeValue(CXXFLAGS, $$flags $(DEFINES)) $$cudaPriMakeValue(INCPATH, ))
    flags =
    for(word, words) {
        contains(word, "\\$[({]DEFINES[)}]"): flags += $$cudaPriShellWords($$cudaPriMakeValue(DEFINES, $$join(DEFINES, " -D", -D)))
        else: flags += $$word
    }
    flags = $$cudaPriOptions($$cudaPriWithResponseFiles($$flags))
    flags = $$replace(flags, "^--std[ =]", -std=)
    flags = $$replace(flags, ^-ansi$, -std=c++98)
    msvc: flags = $$replace(flags, "^-FI ?", "-include ")
    # Defines reach nvcc by two ways, so their order must not matter.
    cudaPriSet(CXXFLAGS, $$cudaPriLastOfEach($$flags, "-[DU] ?['\"]?(\\w+).*"))

    roots = $$find(flags, "^(--sysroot|-isysroot)[ =]")
    cudaPriSet(SYSROOT, $$cudaPriReplaced($$cudaPriUnquoted($$last(roots)), "^-+\\w+.|/$", ))
}

# The words of QMAKE_CC or QMAKE_CXX, less those that CONFIG += ccache and silent put in front.
defineReplace(cudaPriCompilerIn) {
    command = $$cudaPriShellWords($$cudaPriReplaced($$join($$1, " "), "^@(.*&&)?", ))
    return($$find(command, "^(?!\\w+=|(.*/)?(s?ccache|distcc|icecc)$)"))
}

# qmake includes the precompiled header in every C++ file, so its macros must reach CUDA sources too.
defineTest(cudaPriReadPrecompiledHeader) {
    !precompile_header|isEmpty(PRECOMPILED_HEADER)|if(!msvc:isEmpty(QMAKE_CXXFLAGS_USE_PRECOMPILE)): return(true)
    header = $$cudaPriFindFiles($$PRECOMPILED_HEADER)
    options = $$CUDA_PRI_CXXFLAGS $$CUDA_PRI_NVCCFLAGS
    contains(options, "-(include|-pre-include).*\\b$$re_escape($$basename(header))['\"]?"): return(true)
    # nvcc would misread these characters in the folders above the project.
    contains(header, ".*[$`,'\"].*"): header = $$relative_path($$header, $$OUT_PWD)
    cudaPriSet(CXXFLAGS, "-include $$shell_quote($$header)" $$CUDA_PRI_CXXFLAGS)
}

# The compiler takes "-L path" as two words, but qmake takes them for a flag and a file.
defineReplace(cudaPriJoinedLibraryFlags) {
    text = $$join(1, $$CUDA_PRI_NEWLINE, $$CUDA_PRI_NEWLINE)
    text = $$replace(text, "($$CUDA_PRI_NEWLINE-[Ll])$$CUDA_PRI_NEWLINE", \\1)
    return($$split(text, $$CUDA_PRI_NEWLINE))
}

# The folders that qmake gives the C++ compiler, in its order.
defineReplace(cudaPriProjectIncludeDirs) {
    listed = $$INCLUDEPATH $$QMAKE_INCDIR $$QMAKE_INCDIR_POST $$QMAKESPEC
    dirs = $$_PRO_FILE_PWD_ $$OUT_PWD
    no_include_pwd: dirs =
    for(dir, listed) {
        contains(dir, "\\$.*"): dirs += $$dir
        else: dirs += $$absolute_path($$dir, $$_PRO_FILE_PWD_)
    }
    dirs -= $$QMAKE_DEFAULT_INCDIRS
    return($$unique(dirs))
}
