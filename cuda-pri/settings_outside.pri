# Reads the flags that reach a compiler from outside the project's variables: from make's command
# line, the environment and options files. Runs nothing.
# Gives CUDA_PRI_PRESET, the options that nvcc finds by itself, and CUDA_PRI_OPTIONS_FILES.

# The variables that `make NAME=VALUE` can replace. The Makefile hands each to qmake in the
# environment, as CUDA_PRI_MAKE_NAME.
CUDA_PRI_MAKE_VARIABLES = CC CXX DEFINES CFLAGS CXXFLAGS INCPATH

# The environment variables that change what any compiler makes of a command, and those that nvcc reads.
CUDA_PRI_COMPILERS_READ = CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH
msvc: CUDA_PRI_COMPILERS_READ = CL _CL_
CUDA_PRI_NVCC_READS = NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS INCLUDES SYSTEM_INCLUDES CUDAFE_FLAGS NVVM_FLAGS PTXAS_FLAGS \
    OCG_FLAGS NVLINK_FLAGS NV_NVVM_VERSION

# The value that make was given for one of its variables, or else the project's own value.
defineReplace(cudaPriMakeValue) {
    given = $$getenv(CUDA_PRI_MAKE_$$1)
    # The Makefile puts $() in front, so that an empty value differs from none.
    !isEmpty(given): return($$replace(given, "^\\$\\(\\)", ))
    return($$2)
}

# "NAME=VALUE" for each of some environment variables that is set.
defineReplace(cudaPriEnvironmentOf) {
    names = $$1
    lines =
    for(name, names) {
        value = $$getenv($$name)
        lines += $$replace(value, "^(?=.)", "$$name=")
    }
    return($$lines)
}

# The lines of an options file. The compiler runs in the build folder, and looks for the file there.
defineReplace(cudaPriReadOptionsFile) {
    path = $$cudaPriExpanded($$cudaPriUnquoted($$1))
    CUDA_PRI_OPTIONS_FILES *= $$path
    export(CUDA_PRI_OPTIONS_FILES)
    lines = $$cat($$absolute_path($$path, $$OUT_PWD), lines)
    return($$replace(lines, "\\r", ))
}

# Some words of a gcc command, with the options of each @FILE in its place. The depth has a limit,
# because a file can name itself.
defineReplace(cudaPriWithResponseFiles) {
    words = $$1
    for(depth, 1..8) {
        !contains(words, "@.+"): break()
        expanded =
        for(word, words) {
            contains(word, "@.+"): expanded += $$cudaPriWordsOfResponseFile($$replace(word, ^@, ))
            else: expanded += $$word
        }
        words = $$expanded
    }
    return($$words)
}

# The file's words, quoted again so that make and a shell hand each over as gcc would have read it.
defineReplace(cudaPriWordsOfResponseFile) {
    texts = $$cudaPriShellWords($$cudaPriReadOptionsFile($$1))
    texts = $$replace(texts, "(\\\\.)|\"((?:\\\\.|[^\"\\\\])*)\"|'((?:\\\\.|[^'\\\\])*)'", \\1\\2\\3)
    !msvc: texts = $$replace(texts, "\\\\(.)", \\1)
    words =
    for(text, texts): words += $$shell_quote($$text)
    return($$replace(words, "\\$", \$\$))
}

# Later stages look in CUDA_PRI_PRESET for options that they must allow for, and pass none of them on.
defineTest(cudaPriReadPreset) {
    preset =
    isEmpty(CUDA_PRI_WANTED.clang): preset = $$cudaPriNvccOptions($$getenv(NVCC_PREPEND_FLAGS) $$getenv(NVCC_APPEND_FLAGS))
    cudaPriWant(preset, NVCC_PREPEND_FLAGS, $$cudaPriValueOf($$preset, -ccbin), NVCC_CCBIN, $$getenv(NVCC_CCBIN))
    unread = $$CUDA_PRI_NVCCFLAGS $$preset
    for(depth, 1..8) {
        unread = $$cudaPriOptionsInFilesOf($$unread)
        isEmpty(unread): break()
        preset += $$unread
    }
    cudaPriSet(PRESET, $$preset)
}

# What is in the files that some of nvcc's options name, as options of nvcc's.
defineReplace(cudaPriOptionsInFilesOf) {
    options = $$find(1, "-options-file|-optf|@")
    found =
    for(option, options) {
        tool = $$replace(option, "^(-X\\w+|--[a-z]+-options)[ =].*|.*", \\1)
        files = $$cudaPriMatching($$split(option, ","), "(^|[ ='\"])@")
        files = $$replace(files, "^[^@]*@", )
        contains(option, ".*(-options-file|-optf)[ =,].*"): files = $$replace(option, ".*(-options-file|-optf)[ =,]", )
        files = $$split(files, ",")
        for(file, files) {
            text = $$cudaPriReadOptionsFile($$file)
            isEmpty(tool): found += $$cudaPriNvccOptions($$text)
            else: found += $$cudaPriReplaced($$cudaPriShellWords($$text), "^(?=.)", "$$tool ")
        }
    }
    return($$found)
}
