# Turns the project's settings into nvcc's flags.
# Gives CUDA_PRI_FLAGS (for every compile), _OBJECT_FLAGS, _LAUNCHER, _NVCC_ENVIRONMENT, _RDC,
# _LTO and _STD_WHY.

# The names that compilers gave standards before they were final.
CUDA_PRI_DRAFT_STANDARDS = "98 03" "0x 11" "1y 14" "1z 17" "2a 20" "2b 23" "2c|latest 26"

defineTest(cudaPriComposeFlags) {
    cudaPriAppend(DEFINES, HAVE_CUDA)
    user = $$cudaPriUserOptions()

    flags = -ccbin $$shell_quote($$CUDA_PRI_CCBIN) $$cudaPriStandard() $$cudaPriOptimisation($$user)
    # Without this, nvcc sets up Visual Studio's environment again for every file.
    msvc: flags += --use-local-env
    flags += $$cudaPriDiagnostics() $$cudaPriProjectFlags()
    # The rest have been read, and are passed once in their place; or they belong to the rule.
    flags += $$find(user, "^(?!-(ccbin|std|O|rdc|x) |(-c|-dc|-dlto)$)")
    cudaPriSet(FLAGS, $$flags)
    cudaPriComposeObjectFlags($$user)

    launcher = $$CUDA_LAUNCHER
    isEmpty(launcher):ccache: launcher = ccache
    cudaPriSet(LAUNCHER, $$launcher)

    # An active conda environment gives nvcc a -ccbin this way, and a second one draws a warning.
    preset = $$cudaPriShortened($$cudaPriOptions($$getenv(NVCC_PREPEND_FLAGS)))
    others = $$find(preset, "^(?!-ccbin )")
    !msvc:contains(preset, "-ccbin .*"): cudaPriSet(NVCC_ENVIRONMENT, NVCC_PREPEND_FLAGS=$$shell_quote($$join(others, " ")))

    cudaPriShowHeaders()
}

defineTest(cudaPriComposeObjectFlags) {
    lto =
    cuda_lto|contains(1, -dlto): lto = true
    rdc = $$cudaPriValueOf($$1, -rdc)
    isEmpty(rdc):if(cuda_rdc|!isEmpty(lto)|contains(1, -dc)): rdc = true
    rdc -= false
    # nvcc cannot both debug and optimise across files.
    isEmpty(rdc)|contains(CUDA_PRI_FLAGS, -G): lto =
    !isEmpty(lto):!contains(CUDA_PRI_OPTIONS, --dlink-time-opt): \
        cudaPriFail("cuda_lto needs CUDA 11.2 or newer, and this is $${CUDA_PRI_TOOLKIT}." "Write cuda_rdc instead.")
    cudaPriSet(RDC, $$rdc)
    cudaPriSet(LTO, $$lto)

    codes = $$CUDA_PRI_CODES
    !isEmpty(lto): codes = $$replace(codes, "^[a-z]+_", lto_)
    flags = $$cudaPriGencodes($$unique(codes))
    !isEmpty(rdc): flags += -rdc=true
    !isEmpty(lto):isEmpty(codes): flags += -dlto
    cudaPriSet(OBJECT_FLAGS, $$flags)
}

# The long name, because ccache takes -gencode for a -g option and then hashes the build folder.
defineReplace(cudaPriGencodes) {
    flags =
    for(code, 1) {
        virtual = $$replace(code, "^[a-z]+_", compute_)
        flags += --generate-code=arch=$$replace(virtual, _21, _20),code=$$code
    }
    return($$flags)
}

defineReplace(cudaPriStandard) {
    named = $$cudaPriUserValue(-std)
    setting = "-std in NVCCFLAGS"
    isEmpty(named) {
        named = $$CUDA_STD
        setting = CUDA_STD
    }
    !isEmpty(named) {
        year = $$cudaPriStandardYear($$named)
        !contains(CUDA_PRI_STANDARDS, $$year): \
            cudaPriFail("$$setting is $$named, but $$CUDA_PRI_TOOLKIT knows only these C++ standards: $${CUDA_PRI_STANDARDS}." \
                        "Choose one of them, or remove it to follow the project.")
        cudaPriSet(STD_WHY, "C++$$year: $$setting names it")
        return(-std=c++$$year)
    }

    project = $$cudaPriMatching($$cudaPriOptions($$QMAKE_CXXFLAGS), "^[-/]std[=:]")
    cudaPriSet(STD_WHY, "nvcc's default: the project names none")
    isEmpty(project)|isEmpty(CUDA_PRI_STANDARDS): return()
    wanted = $$cudaPriStandardYear($$last(project))
    year = $$first(CUDA_PRI_STANDARDS)
    for(known, CUDA_PRI_STANDARDS): !greaterThan(known, $$wanted): year = $$known
    cudaPriSet(STD_WHY, "C++$$year: the closest that nvcc has to the project's $$last(project)")
    equals(year, 11):cudaPriLibraryNeedsCxx14() {
        cudaPriSet(STD_WHY, "C++14: nvcc cannot read this compiler's headers as the project's C++11")
        year = 14
    }
    return(-std=c++$$year)
}

# From gcc 14, libstdc++ uses variable templates even in C++11, which gcc allows and nvcc does not.
defineTest(cudaPriLibraryNeedsCxx14) {
    msvc|mac: return(false)
    cudaPriRun("$$system_quote($$CUDA_PRI_CCBIN) $$cudaPriSysrootFlag() -E -dM -x c++ -include cstddef /dev/null | grep _GLIBCXX_RELEASE")
    contains(CUDA_PRI_OUTPUT, ".* (1[4-9]|[2-9]\\d)"): return(true)
    return(false)
}

# 17, C++17 and -std=gnu++1z all give 17.
defineReplace(cudaPriStandardYear) {
    name = $$cudaPriReplaced($$lower($$1), "^([-/]std[=:])?((c|gnu)\\+\\+)?", )
    year = $$cudaPriLookUp(CUDA_PRI_DRAFT_STANDARDS, $$name) $$name
    return($$first(year))
}

# -O concerns host code alone; nvcc optimises device code unless it is given -G.
defineReplace(cudaPriOptimisation) {
    level = $$cudaPriValueOf($$1, -O)
    levels = $$cudaPriMatching($$cudaPriOptions($$QMAKE_CXXFLAGS), "^-O")
    msvc: levels = $$find(levels, "^-O\\d$")
    !isEmpty(level): levels += -O$$level
    flags = $$last(levels)
    !isEmpty(flags):!contains(flags, "-O\\d"): flags = "-Xcompiler $$flags"

    CONFIG(debug, debug|release)|contains(QMAKE_CXXFLAGS, -g):!contains(1, -g): flags += -g
    CONFIG(debug, debug|release):!contains(1, "-G|-lineinfo"): flags += -G
    return($$flags)
}

defineReplace(cudaPriDiagnostics) {
    flags =
    # The oldest architecture is often the default, and that is no fault of the project's.
    contains(CUDA_PRI_OPTIONS, --Wno-deprecated-gpu-targets): flags += -Wno-deprecated-gpu-targets
    contains(QMAKE_CXXFLAGS, -Werror):contains(CUDA_PRI_OPTIONS, all-warnings): flags += "-Werror all-warnings"
    return($$flags)
}
