# Chooses the C++ compiler that nvcc drives.
# Gives CUDA_PRI_CCBIN, _CCBIN_WHY, and _MACHINE, the system that it builds for.

defineTest(cudaPriChooseHostCompiler) {
    named = $$cudaPriUserValue(-ccbin)
    origin = "-ccbin in NVCCFLAGS"
    isEmpty(named) {
        named = $$CUDA_HOST_COMPILER
        origin = CUDA_HOST_COMPILER
    }
    isEmpty(named): cudaPriSearchHostCompilers()
    else: cudaPriBindHostCompiler($$origin, $$named)
}

# cudaPriBindHostCompiler(setting, name) takes the compiler that the project names, or fails.
defineTest(cudaPriBindHostCompiler) {
    compiler = $$cudaPriProgram($$2)
    # nvcc also takes the compiler's folder.
    inside =
    !isEmpty(compiler): inside = $$files($$compiler/g++) $$files($$compiler/cl.exe)
    !isEmpty(inside): compiler = $$first(inside)
    isEmpty(compiler): \
        cudaPriFail("$$1 names $$2, which is not installed." "Correct it, or remove it to have one chosen.")
    else:!cudaPriTryHostCompiler($$compiler, "$$1 names it"): \
        cudaPriFail("$$1 names $$2, which $$CUDA_PRI_TOOLKIT refuses:" $$CUDA_PRI_REFUSAL \
                    "Name another, or remove it to have one chosen.")
}

defineTest(cudaPriSearchHostCompilers) {
    # An active conda environment has already told nvcc which compiler to use.
    preset = $$cudaPriOptions($$getenv(NVCC_PREPEND_FLAGS))
    preset = $$cudaPriProgram($$cudaPriValueOf($$preset, -ccbin))
    cudaPriTryHostCompiler($$preset, "NVCC_PREPEND_FLAGS names it"): return(true)

    kit = $$cudaPriKitCompiler()
    cudaPriTryHostCompiler($$kit, "it is the kit's compiler"): return(true)
    refusal = $$CUDA_PRI_REFUSAL

    others = $$cudaPriOtherCompilers($$kit)
    for(compiler, others) {
        cudaPriTryHostCompiler($$compiler, "nvcc refuses the kit's $$kit"): return(true)
    }
    cudaPriFail("$$CUDA_PRI_TOOLKIT refuses the kit's compiler, $$kit:" $$refusal \
                "$$cudaPriCompilerAdvice($$kit, $$refusal), or name one:  CUDA_HOST_COMPILER = /path/to/compiler")
}

# The kit's other versions, newest first: g++-11 for g++, aarch64-linux-gnu-g++-11 for
# aarch64-linux-gnu-g++. On Linux, gcc's objects link with clang's, so a clang kit can use g++.
defineReplace(cudaPriOtherCompilers) {
    families = $$cudaPriCompilerFamily($$1)
    linux:contains(families, "c(lang)?\\+\\+"): families += g++
    compilers =
    for(family, families) {
        versions = $$cudaPriMatching($$cudaPriOnPath($$family*), "\\+-?\\d[\\d.]*$")
        compilers += $$cudaPriNewestFirst($$replace(versions, "^(.*\\+-?(\\d+)[\\d.]*)$", "\\2 \\1"))
        compilers += $$cudaPriProgram($$family)
    }
    compilers -= $$1
    return($$compilers)
}

defineReplace(cudaPriCompilerFamily) {
    return($$cudaPriReplaced($$basename(1), "-?[\\d.]+$", ))
}

# cudaPriCompilerAdvice(kit, refusal). The refusal says "gcc versions later than 11 are not supported".
defineReplace(cudaPriCompilerAdvice) {
    msvc: return("Add an older MSVC toolset with the Visual Studio Installer, or install a newer CUDA")
    mac: return("Install the Xcode command line tools that this CUDA supports, and choose them with xcode-select")
    family = $$cudaPriCompilerFamily($$1)
    newest = $$cudaPriReplaced($$find(2, "later than \\d"), ".*later than (\\d+(\\.\\d+)?).*", \\1)
    isEmpty(newest): return("Install g++, in a version that it accepts")
    # Debian names the package for aarch64-linux-gnu-g++-11 the other way round.
    target = $$cudaPriReplaced($$find(family, "-linux-"), "^(.*)-[^-]*$", -\\1)
    return("Install the package g++-$$newest$$target")
}

# QMAKE_CXX without the launcher and the variables that CONFIG += ccache puts in front of it.
defineReplace(cudaPriKitCommand) {
    words = $$cudaPriShellWords($$QMAKE_CXX)
    return($$find(words, "^(?!\\w+=|(.*/)?(s?ccache|distcc|icecc)$)"))
}

defineReplace(cudaPriKitCompiler) {
    words = $$cudaPriKitCommand()
    name = $$cudaPriUnquoted($$first(words))
    found = $$cudaPriProgram($$name) $$name
    return($$first(found))
}

defineReplace(cudaPriKitFlags) {
    words = $$cudaPriKitCommand()
    count(words, 1): return()
    return($$member(words, 1, -1))
}

# cudaPriTryHostCompiler(compiler, why) adopts a compiler if nvcc accepts it. The verdict comes
# from the toolkit's own header, which is several times faster to ask than nvcc -E.
defineTest(cudaPriTryHostCompiler) {
    isEmpty(1): return(false)
    compiler = $$system_quote($$system_path($$1))
    msvc {
        cudaPriSetWindowsFolders()
        check = $$compiler -nologo -Zs -TP -D__CUDACC__ $$system_quote($$first(CUDA_PRI_INCLUDE_DIRS)/host_config.h)
    } else {
        !cudaPriAccepts("$$compiler -dumpmachine"): return(false)
        cudaPriSet(MACHINE, $$first(CUDA_PRI_OUTPUT))
        !cudaPriAccepts("$$system_quote($$CUDA_PRI_NVCC) -ccbin $$compiler --dryrun -E -x cu probe.cu"): return(false)
        cudaPriReadFolders($$CUDA_PRI_OUTPUT)
        check = $$compiler $$cudaPriSysrootFlag() -E -x c++ -D__CUDACC__ -include host_config.h /dev/null -o /dev/null
    }

    for(dir, CUDA_PRI_INCLUDE_DIRS): check += -I$$system_quote($$dir)
    options = $$cudaPriUserOptions() $$cudaPriOptions($$getenv(NVCC_PREPEND_FLAGS) $$getenv(NVCC_APPEND_FLAGS))
    !contains(options, "--?allow-unsupported-compiler"):!cudaPriAccepts($$check): return(false)

    cudaPriSet(CCBIN, $$1)
    cudaPriSet(CCBIN_WHY, $$2)
    return(true)
}

# Runs a probe, and keeps the telling part of a failure in CUDA_PRI_REFUSAL.
defineTest(cudaPriAccepts) {
    cudaPriRun($$1): return(true)
    reason = $$find(CUDA_PRI_OUTPUT, "error|fatal") $$CUDA_PRI_OUTPUT
    reason = $$first(reason)
    cudaPriSet(REFUSAL, "    $$replace(reason, ".*error:? +-- ", )")
    return(false)
}

# qmake's own cross_compile and QT_ARCH are unreliable, so this compares processors.
defineTest(cudaPriCrossBuild) {
    isEmpty(CUDA_PRI_MACHINE): return(false)
    processors = $$section(CUDA_PRI_MACHINE, -, 0, 0) $$QMAKE_HOST.arch
    processors = $$replace(processors, "^arm64$", aarch64)
    processors = $$replace(processors, "^armv.*", arm)
    processors = $$unique(processors)
    count(processors, 1): return(false)
    return(true)
}
