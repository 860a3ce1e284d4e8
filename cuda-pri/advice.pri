# Names the mistakes in a project's settings that would otherwise show far from their cause, or not
# at all. Changes nothing.

# Names that people use for a setting, and cuda.pri's.
CUDA_PRI_OTHER_NAMES = "(CUDA_?)?(NVCC)?_?(FLAGS|OPTIONS|OPTS)  NVCCFLAGS" "CUDA_(ARCHS|ARCHITECTURES?)  CUDA_ARCH"

defineTest(cudaPriAdvise) {
    cudaPriRefuseOtherToolkits()
    for(kind, CUDA_PRI_KINDS): cudaPriCheckSources($$kind)
    sets = $$find(INSTALLS, "^cuda_(libraries|modules)$")
    for(set, sets): isEmpty($${set}.path): cudaPriFail("INSTALLS has $$set, which has no folder." "Write:  $${set}.path = /path/to/folder")
    build_pass: return(true)
    cudaPriCheckEmptyCudaDir()
    cudaPriCheckUnusedSettings()
    cudaPriCheckRules()
    cudaPriCheckIncludedAndUnlisted()
}

defineTest(cudaPriRefuseNvccAsKit) {
    tools = QMAKE_CC QMAKE_CXX QMAKE_LINK QMAKE_LINK_SHLIB QMAKE_LINK_C
    for(tool, tools): contains($$tool, "(.*[/\\\\ ])?nvcc(\\.exe)?( .*)?"): \
        cudaPriFail("$$tool = $$eval($$tool), but nvcc is to compile CUDA_SOURCES alone, and the C++ compiler links." \
                    "Remove the line that sets $${tool}.")
}

# A line left from a hand-written rule can lead to a toolkit other than the one that was found.
# Naming one of the compiler's own folders changes nothing.
defineTest(cudaPriRefuseOtherToolkits) {
    lists = INCLUDEPATH QMAKE_LIBDIR LIBS LIBS_PRIVATE
    for(list, lists) {
        dirs = $$cudaPriJoinedLibraryFlags($$eval($$list))
        contains(list, LIBS.*): dirs = $$cudaPriReplaced($$find(dirs, ^-L), ^-L, )
        for(dir, dirs) {
            path = $$absolute_path($$dir, $$_PRO_FILE_PWD_)
            contains(path, "/usr(/local)?/include")|contains(QMAKE_DEFAULT_INCDIRS, $$re_escape($$path))|cudaPriIsSystemFolder($$path): next()
            equals(list, INCLUDEPATH): headers = $$path
            else:exists($$path/*cudart*): headers = $$path/../include $$path/../../include
            else: next()
            version = $$cudaPriHeaderVersion($$headers)
            !isEmpty(version):!equals(version, $$cudaPriHeaderVersion($$CUDA_PRI_INCLUDE_DIRS /usr/include)): \
                cudaPriFail("$$list has $$dir, which belongs to CUDA $$version, but nvcc is from $${CUDA_PRI_TOOLKIT}." \
                            "Remove it from $$list, or set CUDA_DIR to that toolkit.")
        }
    }
}

# $$CUDA_DIR/lib64 is /lib64 once the line that set CUDA_DIR has gone with the hand-written rule.
defineTest(cudaPriCheckEmptyCudaDir) {
    paths = $$INCLUDEPATH $$QMAKE_LIBDIR $$QMAKE_RPATHDIR $$LIBS $$LIBS_PRIVATE $$NVCCFLAGS $$CUDA_LIBS
    paths = $$find(paths, "^(-[IL])?/(include|lib(64|/x64)?|samples|extras|nvvm)(/(?!\\w+-linux).*)?$")
    !isEmpty(CUDA_DIR)|isEmpty(paths): return(true)
    files = $$_PRO_FILE_ $$find(QMAKE_INTERNAL_INCLUDED_FILES, "^(?!.*/(cuda\\.pri|cuda-pri/[^/]*)$).*\\.pr[io]$")
    for(file, files) {
        lines = $$cudaPriMatching($$cat($$file, lines), "^[^$$LITERAL_HASH]*\\$\\$\\{?CUDA_DIR\\}?/")
        !isEmpty(lines): cudaPriWarn("$$basename(file) uses \$\$CUDA_DIR, which is empty, and so names $$first(paths)." \
                                     "The toolkit's own folders need no line. For another, write \$\$cudaInfo(dir) in its place.")
    }
}

defineTest(cudaPriCheckUnusedSettings) {
    variables = $$cudaPriMatching($$enumerate_vars(), "^(CUDA(?!_PRI)|NVCC)")
    variables -= NVCCFLAGS NVCC_OPTIONS
    used = $$NVCCFLAGS $$NVCC_OPTIONS $$NVCCFLAGS_DEBUG $$NVCCFLAGS_RELEASE $$CUDA_ARCH $$CUDA_PRI_CXXFLAGS $$CUDA_PRI_GROUP_ARCHS
    for(group, CUDA_PRI_GROUPS): used += $$eval($${group}.flags)
    rules = $$QMAKE_EXTRA_COMPILERS $$QMAKE_EXTRA_TARGETS
    for(rule, rules): used += $$eval($${rule}.commands)
    used = "[$$used]"
    for(variable, variables) {
        ours = $$cudaPriLookUp(CUDA_PRI_OTHER_NAMES, $$variable)
        !isEmpty(ours):!isEmpty($$variable):!contains(used, ".*$$re_escape($$first($$variable)).*"): \
            cudaPriWarn("$$variable is set, and nothing uses it." "Write:  $$ours += \$\$$$variable")
    }
}

defineTest(cudaPriCheckRules) {
    for(rule, CUDA_PRI_OLD_RULES) {
        fix = "Delete the lines that start with \"$${rule}.\", and take $$rule out of QMAKE_EXTRA_COMPILERS."
        files = $$basename(CUDA_PRI_FILES_OF.$$rule)
        isEmpty(files): what = "is ignored, because cuda.pri compiles the same files."
        else: what = "still compiles $${files}. List them in CUDA_SOURCES."
        lines = "the hand-written rule \"$$rule\" $$what" $$cudaPriLinesThatKeep($$eval($${rule}.commands)) $$fix
        # Without these options the same source would compute something else.
        isEmpty(files):contains(lines, ".*NVCCFLAGS \\+=.* --?([DU]|(pre-)?include |use_fast_math|ftz|fmad|prec-|default-stream).*"): cudaPriFail($$lines)
        else: cudaPriWarn($$lines)
    }
}

# The settings that would give nvcc what a rule's command gave it, and cuda.pri's does not.
defineReplace(cudaPriLinesThatKeep) {
    command = $$cudaPriReplaced($$join(1, " "), " (2>|\\|).*", )
    options = $$cudaPriMatching($$cudaPriNvccOptions($$command), "^-(?!(c|o|x|M|m64|-machine|L.*|l(?!ineinfo).*)( |$))")
    options -= $$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_CXXFLAGS $$CUDA_PRI_FLAGS
    known = $$cudaPriProjectIncludeDirs() $$CUDA_PRI_ROOT/include
    for(option, options): contains(known, $$re_escape($$cudaPriPath($$cudaPriUnquoted($$replace(option, "^-I ?", ))))): options -= $$option
    rdc = $$find(options, "^-(dc|dlink|rdc true)( |$)")
    arch = $$find(options, "^-(arch|gencode) ")
    options -= $$rdc $$arch
    lines =
    !isEmpty(rdc):isEmpty(CUDA_PRI_RDC): lines += "It had $$rdc. To keep that, write:  CONFIG += cuda_rdc"
    !isEmpty(arch):isEmpty(CUDA_ARCH): lines += "It named its GPUs. To keep them, write:  CUDA_ARCH = $$arch"
    !isEmpty(options): lines += "It had other options. To keep them, write:  NVCCFLAGS += $$options"
    return($$lines)
}
