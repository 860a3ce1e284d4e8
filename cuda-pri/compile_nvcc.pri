# Turns the settings and choices into nvcc's flags. Another compiler would give the same results:
#   CUDA_PRI_FLAGS                              for every compile, before the include path and NVCCFLAGS
#   CUDA_PRI_FLAGS.kind                         for each kind of output
#   CUDA_PRI_FLAGS.dlink                        all that the device link gets, but for the include path
#   CUDA_PRI_ENVIRONMENT_FOLDERS                a variable, and a folder to put first in it
#   CUDA_PRI_DEPFILE_FLAGS or _HEADER_PASS      to list headers while compiling, or in a pass of its own
#   CUDA_PRI_DEFINES                            for host code too
#   CUDA_PRI_CODES, _RDC, _LTO, _STD_WHY, and the script compile_nvcc.sh, which runs each command

# The names that compilers gave standards before they were final.
CUDA_PRI_DRAFT_STANDARDS = "98 03" "0x 11" "1y 14" "1z 17" "2a 20" "2b 23" "2c|latest 26"

defineTest(cudaPriComposeNvccFlags) {
    group = $$1
    cudaPriSet(CODES, $$cudaPriCodesOf($$CUDA_PRI_TARGETS))
    cudaPriSet(DEFINES, HAVE_CUDA)
    options = $$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET
    stream = $$cudaPriValueOf($$options, -default-stream)
    equals(stream, per-thread): cudaPriAppend(CUDA_PRI_DEFINES, CUDA_API_PER_THREAD_DEFAULT_STREAM=1)

    cudaPriSet(FLAGS, -ccbin $$shell_quote($$CUDA_PRI_CCBIN) $$cudaPriOptimisationFlags())
    cudaPriAddStandardFlags()
    msvc: cudaPriAddMsvcFlags()
    # The oldest architecture is often the default, and that is no fault of the project's.
    contains(CUDA_PRI_FEATURES, --Wno-deprecated-gpu-targets): cudaPriAppend(CUDA_PRI_FLAGS, -Wno-deprecated-gpu-targets)
    cudaPriAddProjectFlags()

    cudaPriComposeObjectFlags($$group)
    cudaPriComposeModuleFlags($$group)

    # The project's own system folders are tracked at the price of tracking all.
    list = -MD
    options += $$CUDA_PRI_CXXFLAGS
    contains(CUDA_PRI_FEATURES, ".*nonsystem.*compile"):!contains(options, ".*-(isystem|idirafter|system-include).*"): list = -MMD
    contains(CUDA_PRI_FEATURES, --generate-dependencies-with-compile): cudaPriSet(DEPFILE_FLAGS, $$list -MF)
    else: cudaPriSet(HEADER_PASS, $$cudaPriGencodes($$last(CUDA_PRI_CODES)) -M)
}

defineTest(cudaPriAddMsvcFlags) {
    # MSVC's kits read no message that has a number.
    cudaPriAppend(CUDA_PRI_FLAGS, $$find(CUDA_PRI_FEATURES, ^--no-display-error-number$))
    # This saves setting up Visual Studio for every file. Up to CUDA 9 it needs to be told the year.
    contains(CUDA_PRI_FEATURES, --cl-version): return(true)
    cudaPriAppend(CUDA_PRI_FLAGS, --use-local-env)
    # nvcc then insists on the cl that is on PATH, and another toolset has headers of its own.
    equals(CUDA_PRI_CCBIN, $$cudaPriProgram(cl)): return(true)
    folder = $$dirname(CUDA_PRI_CCBIN)
    headers = $$cudaPriGlob($$clean_path($$folder/../../../include))
    cudaPriSet(ENVIRONMENT_FOLDERS, "PATH $$folder" $$replace(headers, "^(.)", "INCLUDE \\1"))
}

defineTest(cudaPriComposeObjectFlags) {
    group = $$1
    lto =
    cuda_lto|contains(CUDA_PRI_NVCCFLAGS, -dlto): lto = -dlto
    rdc = $$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS, -rdc)
    isEmpty(rdc):if(cuda_rdc|!isEmpty(lto)|contains(CUDA_PRI_NVCCFLAGS, -dc)): rdc = true
    rdc -= false
    # nvcc cannot both debug and optimise across files.
    isEmpty(rdc)|contains(CUDA_PRI_FLAGS, -G)|contains(CUDA_PRI_OTHER_NVCCFLAGS, -G): lto =
    # That optimiser compiles all its code one way, and would override a group's own.
    !isEmpty(CUDA_PRI_GROUP_FLAGS)|!isEmpty($${group}.arch):!contains(CUDA_PRI_GROUP_FLAGS, -dlto): lto =
    !isEmpty(lto):!contains(CUDA_PRI_FEATURES, --dlink-time-opt): \
        cudaPriFail("cuda_lto needs CUDA 11.2 or newer, and this is $${CUDA_PRI_TOOLKIT}." "Write cuda_rdc instead.")
    cudaPriSet(RDC, $$rdc)
    cudaPriSet(LTO, $$lto)

    codes = $$CUDA_PRI_CODES
    !isEmpty(lto): codes = $$replace(codes, "^[a-z]+_", lto_)
    flags = $$cudaPriGencodes($$unique(codes))
    isEmpty(codes): flags += $$lto
    !isEmpty(rdc): flags += -rdc=true
    cudaPriSet(FLAGS.object, $$flags -c)
}

# A fatbin holds every architecture, and the others hold one. The lowest's PTX serves them all.
defineTest(cudaPriComposeModuleFlags) {
    group = $$1
    lowest = $$cudaPriCodesOf($$cudaPriReplaced($$first(CUDA_PRI_TARGETS), "^(\\w+).*", \\1-virtual))
    real = $$find(CUDA_PRI_CODES, ^sm_)
    # A module is loaded as it is, so only its own group can make it relocatable.
    rdc =
    contains(CUDA_PRI_GROUP_FLAGS, "-rdc true|-dc"): rdc = -rdc=true
    cudaPriSet(FLAGS.ptx, $$cudaPriGencodes($$lowest) $$rdc -ptx)
    cudaPriSet(FLAGS.cubin, $$cudaPriGencodes($$real) $$rdc -cubin)
    cudaPriSet(FLAGS.fatbin, $$cudaPriGencodes($$CUDA_PRI_CODES) $$rdc -fatbin)
    cudaPriSet(FLAGS.optixir, $$replace(lowest, "^(.)", -arch=\\1) $$rdc --optix-ir)

    setting = CUDA_ARCH
    !equals(group, cudaPriProject): setting = $${group}.arch
    !isEmpty(CUDA_PRI_SOURCES.cubin.$$group):!isEmpty(CUDA_PRI_CODES):!count(real, 1): \
        cudaPriFail("a cubin is machine code for one architecture, but this build is for $${CUDA_PRI_CODES}." \
                    "Name one in $$setting, or move the files from CUDA_CUBIN_SOURCES to CUDA_FATBIN_SOURCES.")
    !isEmpty(CUDA_PRI_SOURCES.optixir):!contains(CUDA_PRI_FEATURES, --optix-ir): \
        cudaPriFail("CUDA_OPTIXIR_SOURCES needs CUDA 11.7 or newer, and this is $${CUDA_PRI_TOOLKIT}." \
                    "OptiX also reads PTX, so move the files to CUDA_PTX_SOURCES.")
}

# One device link joins all groups, for every architecture that any of them has.
defineTest(cudaPriComposeDeviceLinkFlags) {
    codes = $$CUDA_PRI_CODES
    for(group, CUDA_PRI_GROUPS.object): !isEmpty(CUDA_PRI_IN.$${group}.RDC) {
        codes *= $$eval(CUDA_PRI_IN.$${group}.CODES)
        cudaPriSet(RDC, true)
        !isEmpty(CUDA_PRI_IN.$${group}.LTO): cudaPriSet(LTO, -dlto)
    }
    # The code that this link adds is nvcc's, and need not pass the project's warnings.
    msvc: flags = $$replace(CUDA_PRI_FLAGS, " -(W[\\dXa]|w[e\\d])[\\w-]*", )
    else: flags = $$CUDA_PRI_FLAGS -Xcompiler -w
    # The -L is for the device runtime, which pip's nvcc looks for in the wrong place.
    flags += $$CUDA_PRI_OTHER_NVCCFLAGS $$cudaPriGencodes($$codes) $$CUDA_PRI_LTO -L$$shell_quote($$first(CUDA_PRI_LIBRARY_DIRS))
    !isEmpty(CUDA_PRI_GROUP_ARCHS): flags += -Xnvlink --suppress-arch-warning
    cudaPriSet(FLAGS.dlink, $$flags -dlink)
}

# nvcc's names for sorted targets: machine code, then PTX. sm_21 has no PTX of its own.
defineReplace(cudaPriCodesOf) {
    targets = $$1
    open = $$find(targets, "^\\w+$")
    virtual = $$cudaPriReplaced($$find(targets, -virtual) $$last(open), "^(\\w+).*", compute_\\1)
    codes = $$cudaPriReplaced($$find(targets, "^\\w+(-real)?$"), "^(\\w+).*", sm_\\1) $$replace(virtual, _21, _20)
    return($$unique(codes))
}

# The long name, because ccache takes -gencode for a -g option and then hashes the build folder.
defineReplace(cudaPriGencodes) {
    codes = $$1
    flags = $$replace(codes, "^([a-z]+)_(\\w+)$", "--generate-code=arch=compute_\\2,code=\\1_\\2")
    return($$replace(flags, compute_21, compute_20))
}

defineTest(cudaPriAddStandardFlags) {
    known = $$cudaPriSorted($$cudaPriReplaced($$find(CUDA_PRI_FEATURES, ^c), "\\D", ))
    project = $$find(CUDA_PRI_CXXFLAGS, "^-std[=:]")
    project = $$last(project)
    cudaPriSet(STD_WHY, "nvcc's default: the project names none")
    !isEmpty(CUDA_PRI_WANTED.standard) {
        year = $$cudaPriYearOf($$CUDA_PRI_WANTED.standard)
        !contains(known, $$year): \
            cudaPriFail("$$CUDA_PRI_ORIGIN.standard is $$CUDA_PRI_WANTED.standard, but $$CUDA_PRI_TOOLKIT knows only these C++ standards: $${known}." \
                        "Choose one of them, or remove it to follow the project.")
        cudaPriSet(STD_WHY, "C++$$year: $$CUDA_PRI_ORIGIN.standard names it")
    } else {
        isEmpty(project)|isEmpty(known): return(true)
        wanted = $$cudaPriYearOf($$project)
        year = $$first(known)
        for(other, known): !greaterThan(other, $$wanted): year = $$other
        equals(year, 11):cudaPriLibraryNeedsCxx14(): year = 14
        cudaPriSet(STD_WHY, "C++$$year: the closest to the project's $$project that nvcc can do with this compiler")
        !equals(year, $$wanted):!isEmpty(CUDA_PRI_SOURCES): \
            cudaPriWarn("CUDA sources get $${CUDA_PRI_STD_WHY}." "Shared headers see another __cplusplus there. To accept that, write:  CUDA_STD = $$year")
    }
    cudaPriAppend(CUDA_PRI_FLAGS, -std=c++$$year)
    # nvcc's -std is the strict dialect, and gcc's default and qmake's is GNU's. Before CUDA 9, nvcc
    # cannot read the __float128 that GNU's brings.
    !msvc:!contains(project, "-std=c.*"):!contains(CUDA_PRI_CUDA_VERSION, "[78]\\..*"): cudaPriAppend(CUDA_PRI_FLAGS, -Xcompiler -std=gnu++$$year)
}

# From gcc 14, libstdc++ uses variable templates even in C++11, which gcc allows and nvcc does not.
defineTest(cudaPriLibraryNeedsCxx14) {
    command = $$system_quote($$CUDA_PRI_CCBIN) -E -dM -x c++ -include cstddef /dev/null
    for(root, CUDA_PRI_SYSROOT): command += --sysroot=$$system_quote($$root)
    !msvc:!mac:cudaPriRun($$command "| grep -E '_GLIBCXX_RELEASE (1[4-9]|[2-9].)'"): return(true)
    return(false)
}

# 17, C++17 and -std=gnu++1z all give 17.
defineReplace(cudaPriYearOf) {
    name = $$cudaPriReplaced($$lower($$1), "^([-/]std[=:])?((c|gnu)\\+\\+)?", )
    years = $$cudaPriLookUp(CUDA_PRI_DRAFT_STANDARDS, $$name) $$name
    return($$first(years))
}

# -O concerns host code alone; nvcc optimises device code unless it is given -G.
defineReplace(cudaPriOptimisationFlags) {
    levels = $$find(CUDA_PRI_CXXFLAGS, ^-O)
    msvc: levels = $$find(levels, "^-O\\d$")
    levels += $$cudaPriReplaced($$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS, -O), "^(.)", -O\\1)
    flags = $$cudaPriReplaced($$last(levels), "^(-O(?!\\d$))", "-Xcompiler \\1")
    # With MSVC, -g would write a vc140.pdb that nothing cleans. -Z7 keeps all in the object.
    symbols = -g
    msvc: symbols = -Xcompiler -Z7
    CONFIG(debug, debug|release)|contains(CUDA_PRI_CXXFLAGS, "-g|-Z[iI7]")|contains(CUDA_PRI_NVCCFLAGS, -g): flags += $$symbols
    contains(CUDA_PRI_NVCCFLAGS, "-G|-lineinfo"): return($$flags)
    CONFIG(debug, debug|release): flags += -G
    else:force_debug_info: flags += -lineinfo
    return($$flags)
}
