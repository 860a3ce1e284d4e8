# nvcc's flags, as compile.pri lists them. With MSVC it also gives CUDA_PRI_ENVIRONMENT_FOLDERS: a
# variable, and a folder to put first in it.

defineTest(cudaPriComposeNvccFlags) {
    cudaPriSet(COMPILER, $$CUDA_PRI_NVCC)
    cudaPriSet(LANGUAGE, -x cu)
    cudaPriSet(LAST_FLAGS, $$CUDA_PRI_OTHER_NVCCFLAGS)
    flags = $$cudaPriReplaced($$cudaPriHostOptimisation(), "^(-O(?!\\d$))", "-Xcompiler \\1") $$cudaPriDebugOptions()
    # With MSVC, -g would write a vc140.pdb that nothing cleans. -Z7 keeps all in the object.
    msvc: flags = $$replace(flags, ^-g$, "-Xcompiler -Z7")
    cudaPriSet(FLAGS, -ccbin $$shell_quote($$CUDA_PRI_CCBIN) $$flags)
    cudaPriAddStandardFlags()
    msvc: cudaPriAddMsvcFlags()
    # The oldest architecture is often the default, and that is no fault of the project's.
    contains(CUDA_PRI_FEATURES, --Wno-deprecated-gpu-targets): cudaPriAppend(CUDA_PRI_FLAGS, -Wno-deprecated-gpu-targets)
    cudaPriAddProjectFlags()
    cudaPriComposeDeviceOptions(nvcc)
    cudaPriAppend(CUDA_PRI_FLAGS, $$CUDA_PRI_DEVICE_OPTIONS)
    cudaPriComposeObjectFlags()
    cudaPriComposeModuleFlags()

    # The code that a device link adds is nvcc's, and need not pass the project's warnings.
    msvc: flags = $$replace(CUDA_PRI_FLAGS, " -(W[\\dXa]|w[e\\d])[\\w-]*", )
    else: flags = $$CUDA_PRI_FLAGS -Xcompiler -w
    cudaPriSet(FLAGS.dlink, $$flags $$CUDA_PRI_LAST_FLAGS)

    # Before CUDA 10.2 a pass of its own lists the headers, for one architecture at a time.
    codes = $$replace(CUDA_PRI_CODES, ^sm_, compute_)
    passes = $$cudaPriReplaced($$cudaPriGencodes($$unique(codes)), "(.)$", "\\1 -M")
    isEmpty(passes): passes = -M
    contains(CUDA_PRI_FEATURES, --generate-dependencies-with-compile): passes =
    cudaPriSet(HEADER_PASSES, $$passes)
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
    !isEmpty(CUDA_PRI_LTO):!contains(CUDA_PRI_FEATURES, --dlink-time-opt): \
        cudaPriFail("cuda_lto needs CUDA 11.2 or newer, and this is $${CUDA_PRI_TOOLKIT}." "Write cuda_rdc instead.")
    codes = $$CUDA_PRI_CODES
    !isEmpty(CUDA_PRI_LTO): codes = $$replace(codes, "^[a-z]+_", lto_)
    flags = $$cudaPriGencodes($$unique(codes))
    isEmpty(codes): flags += $$CUDA_PRI_LTO
    !isEmpty(CUDA_PRI_RDC): flags += -rdc=true
    cudaPriSet(FLAGS.object, $$flags -c)
}

# A fatbin holds every architecture, and the others hold one. The lowest's PTX serves them all.
defineTest(cudaPriComposeModuleFlags) {
    lowest = $$cudaPriCodesOf($$cudaPriReplaced($$cudaPriModuleTarget(), "(.)$", \\1-virtual))
    rdc =
    cudaPriModulesAreRelocatable(): rdc = -rdc=true
    cudaPriSet(FLAGS.ptx, $$cudaPriGencodes($$lowest) $$rdc -ptx)
    cudaPriSet(FLAGS.cubin, $$cudaPriGencodes($$find(CUDA_PRI_CODES, ^sm_)) $$rdc -cubin)
    cudaPriSet(FLAGS.fatbin, $$cudaPriGencodes($$CUDA_PRI_CODES) $$rdc -fatbin)
    cudaPriSet(FLAGS.optixir, $$replace(lowest, "^(.)", -arch=\\1) $$rdc --optix-ir)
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
    # The -L is for the device runtime, which pip's nvcc looks for in the wrong place.
    flags = $$cudaPriGencodes($$codes) $$CUDA_PRI_LTO -L$$shell_quote($$first(CUDA_PRI_LIBRARY_DIRS))
    !isEmpty(CUDA_PRI_GROUP_ARCHS): flags += -Xnvlink --suppress-arch-warning
    cudaPriAppend(CUDA_PRI_FLAGS.dlink, $$flags -dlink)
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
        !equals(year, $$wanted):!isEmpty(CUDA_PRI_SOURCES): cudaPriNoteStandardGap($$year, $$wanted)
    }
    cudaPriAppend(CUDA_PRI_FLAGS, -std=c++$$year)
    # nvcc's -std is the strict dialect, and gcc's default and qmake's is GNU's. Before CUDA 9, nvcc
    # cannot read the __float128 that GNU's brings, so it gets only that dialect's two macros.
    msvc|contains(project, "-std=c.*"): return(true)
    !contains(CUDA_PRI_CUDA_VERSION, "[78]\\..*"): cudaPriAppend(CUDA_PRI_FLAGS, -Xcompiler -std=gnu++$$year)
    else:linux: cudaPriAppend(CUDA_PRI_FLAGS, -Dlinux -Dunix)
}

# Two standards give two results only where a header asks which it has, and compile.sh stops at such
# a header. CUDA_PRI_STD_GAP is a pattern for the question, and the end of the message.
defineTest(cudaPriNoteStandardGap) {
    year = $$1
    wanted = $$2
    fix = "CUDA sources get C++$$year where the C++ files get C++$${wanted}. Build the project as C++$$year, or accept the difference:  CUDA_STD = $$year"
    msvc: cudaPriFail("$$CUDA_PRI_TOOLKIT lacks the project's C++ standard." $$fix)
    ends = $$cudaPriSorted($$year $$wanted)
    years =
    for(between, $$first(ends)..$$last(ends)): years += $$format_number($$between, width=2 zeropad)
    cudaPriSet(STD_GAP, "__cplusplus.*20($$join(years, |))[0-9][0-9]|__cpp_" $$fix)
}

# From gcc 14, libstdc++ uses variable templates even in C++11, which gcc allows and nvcc does not.
defineTest(cudaPriLibraryNeedsCxx14) {
    command = $$system_quote($$CUDA_PRI_CCBIN) -E -dM -x c++ -include cstddef /dev/null
    for(root, CUDA_PRI_SYSROOT): command += --sysroot=$$system_quote($$root)
    !msvc:!mac:cudaPriRun($$command "| grep -E '_GLIBCXX_RELEASE (1[4-9]|[2-9].)'"): return(true)
    return(false)
}
