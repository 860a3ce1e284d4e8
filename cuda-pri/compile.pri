# Turns the settings and choices into flags. compile_nvcc.pri and compile_clang.pri give the same results:
#   CUDA_PRI_COMPILER and _LANGUAGE             the program, and how it is told that a file is CUDA
#   CUDA_PRI_FLAGS and _LAST_FLAGS              for every compile, before and after the include path
#   CUDA_PRI_FLAGS.kind                         for each kind of output
#   CUDA_PRI_FLAGS.dlink                        for the device link, which is always nvcc's
#   CUDA_PRI_HEADER_PASSES                      the flags of each pass that prints the headers, where -MD cannot list them
#   CUDA_PRI_STD_WHY, _STD_GAP and _LEFT_OUT
# This file gives CUDA_PRI_CODES, _DEFINES (for host code too), _RDC, _LTO, and the script compile.sh.

# The names that compilers gave standards before they were final.
CUDA_PRI_DRAFT_STANDARDS = "98 03" "0x 11" "1y 14" "1z 17" "2a 20" "2b 23" "2c|latest 26"

defineTest(cudaPriComposeFlags) {
    group = $$1
    cudaPriSet(CODES, $$cudaPriCodesOf($$CUDA_PRI_TARGETS))
    cudaPriSet(DEFINES, HAVE_CUDA)
    stream = $$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET, -default-stream)
    equals(stream, per-thread): cudaPriAppend(CUDA_PRI_DEFINES, CUDA_API_PER_THREAD_DEFAULT_STREAM=1)
    cudaPriChooseRelocation($$group)
    isEmpty(CUDA_PRI_WANTED.clang): cudaPriComposeNvccFlags()
    else: cudaPriComposeClangFlags()

    setting = CUDA_ARCH
    !equals(group, cudaPriProject): setting = $${group}.arch
    real = $$find(CUDA_PRI_CODES, ^sm_)
    !isEmpty(CUDA_PRI_SOURCES.cubin.$$group):!isEmpty(CUDA_PRI_CODES):!count(real, 1): \
        cudaPriFail("a cubin is machine code for one architecture, but this build is for $${CUDA_PRI_CODES}." \
                    "Name one in $$setting, or move the files from CUDA_CUBIN_SOURCES to CUDA_FATBIN_SOURCES.")
}

defineTest(cudaPriChooseRelocation) {
    group = $$1
    lto =
    cuda_lto|contains(CUDA_PRI_NVCCFLAGS, -dlto): lto = -dlto
    rdc = $$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS, -rdc)
    isEmpty(rdc):if(cuda_rdc|!isEmpty(lto)|contains(CUDA_PRI_NVCCFLAGS, -dc)): rdc = true
    rdc -= false
    # nvcc cannot both debug and optimise across files.
    options = $$cudaPriDebugOptions() $$CUDA_PRI_NVCCFLAGS
    isEmpty(rdc)|contains(options, -G): lto =
    # That optimiser compiles all its code one way, and would override a group's own.
    !isEmpty(CUDA_PRI_GROUP_FLAGS)|!isEmpty($${group}.arch):!contains(CUDA_PRI_GROUP_FLAGS, -dlto): lto =
    cudaPriSet(RDC, $$rdc)
    cudaPriSet(LTO, $$lto)
}

# A module is loaded as it is, so only its own group can make it relocatable.
defineTest(cudaPriModulesAreRelocatable) {
    contains(CUDA_PRI_GROUP_FLAGS, "-rdc true|-dc"): return(true)
    return(false)
}

# The debug information that the build calls for, in nvcc's words.
defineReplace(cudaPriDebugOptions) {
    options =
    CONFIG(debug, debug|release)|contains(CUDA_PRI_CXXFLAGS, "-g|-Z[iI7]")|contains(CUDA_PRI_NVCCFLAGS, -g): options = -g
    contains(CUDA_PRI_NVCCFLAGS, "-G|-lineinfo"): return($$options)
    CONFIG(debug, debug|release): options += -G
    else:force_debug_info: options += -lineinfo
    return($$options)
}

# -O concerns host code alone. Device code is optimised unless it is to be debugged.
defineReplace(cudaPriHostOptimisation) {
    levels = $$find(CUDA_PRI_CXXFLAGS, ^-O)
    msvc: levels = $$find(levels, "^-O\\d$")
    levels += $$cudaPriReplaced($$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS, -O), "^(.)", -O\\1)
    return($$last(levels))
}

# The last lets a program say what it was built for, as in sm_62+compute_62.
defineReplace(cudaPriProjectOptions) {
    return($$CUDA_PRI_CXXFLAGS $$replace(CUDA_PRI_DEFINES, "^(.)", -D\\1) -DCUDA_PRI_ARCHITECTURES=$$join(CUDA_PRI_CODES, +))
}

defineReplace(cudaPriSystemIncludeFlags) {
    flags =
    for(dir, CUDA_PRI_INCLUDE_DIRS): !equals(dir, /usr/include): flags += -isystem $$shell_quote($$dir)
    return($$flags)
}

# nvcc's names for sorted targets: machine code, then PTX. The PTX of a target with a letter, such as
# 90a, runs on that chip alone, so the highest plain target keeps its PTX too. sm_21 has none of its own.
defineReplace(cudaPriCodesOf) {
    targets = $$1
    plain = $$find(targets, "^\\d+$")
    open = $$find(targets, "^\\w+$")
    virtual = $$cudaPriReplaced($$find(targets, -virtual) $$last(plain) $$last(open), "^(\\w+).*", compute_\\1)
    codes = $$cudaPriReplaced($$find(targets, "^\\w+(-real)?$"), "^(\\w+).*", sm_\\1) $$replace(virtual, _21, _20)
    return($$unique(codes))
}

# The one target of a PTX module. It is the lowest, and has no letter if another GPU must run it too.
defineReplace(cudaPriModuleTarget) {
    names = $$replace(CUDA_PRI_TARGETS, -.*, )
    names = $$unique(names)
    !count(names, 1): names = $$replace(names, "[a-z]", )
    return($$first(names))
}

# 17, C++17 and -std=gnu++1z all give 17.
defineReplace(cudaPriYearOf) {
    name = $$cudaPriReplaced($$lower($$1), "^([-/]std[=:])?((c|gnu)\\+\\+)?", )
    years = $$cudaPriLookUp(CUDA_PRI_DRAFT_STANDARDS, $$name) $$name
    return($$first(years))
}
