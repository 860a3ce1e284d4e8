# Chooses the C++ compiler that nvcc drives, and with it the toolkit's folders for its processor.
# Gives CUDA_PRI_CCBIN, _CCBIN_WHY, _PROCESSOR, _INCLUDE_DIRS and _LIBRARY_DIRS.

defineTest(cudaPriChooseHostCompiler) {
    first = $$cudaPriFirstCompiler()
    cudaPriSet(PROCESSOR, $$cudaPriProcessorOf($$first))
    !isEmpty(CUDA_PRI_WANTED.clang): cudaPriCheckClangApplies()
    cudaPriFindCompilers() {
        cudaPriIsForeign($$CUDA_PRI_PROCESSOR): cudaPriChooseTargetLibraries()
    } else:!isEmpty(CUDA_PRI_CLANG) {
        cudaPriFailClang()
    } else:!isEmpty(CUDA_PRI_WANTED.compiler) {
        named = "$$CUDA_PRI_ORIGIN.compiler names $$CUDA_PRI_WANTED.compiler"
        !exists($$first): cudaPriFail("$$named, which is not installed." "Correct it, or remove it to have one chosen.")
        cudaPriFail("$$named, which $$CUDA_PRI_TOOLKIT refuses:" $$cudaPriComplaint() "Name another, or remove it to have one chosen.")
    } else {
        kit = $$cudaPriProgram($$CUDA_PRI_KIT)
        cudaPriTryHostCompiler($$kit, again)
        refusal = $$cudaPriComplaint()
        cudaPriFail("$$CUDA_PRI_TOOLKIT refuses the kit's compiler, $$kit:" $$refusal \
                    "$$cudaPriCompilerToInstall($$kit, $$refusal), or name one:  CUDA_HOST_COMPILER = /path/to/compiler")
    }
}

# The project's choice, else the one that conda, Nix or Arch gives nvcc, else the kit's. Theirs is
# of no use to a cross build, or to clang.
defineReplace(cudaPriFirstCompiler) {
    named = $$cudaPriCompilerNamed($$CUDA_PRI_WANTED.compiler)
    !isEmpty(named): return($$named)
    kit = $$cudaPriProgram($$CUDA_PRI_KIT)
    preset = $$cudaPriCompilerNamed($$CUDA_PRI_WANTED.preset)
    isEmpty(preset)|!isEmpty(CUDA_PRI_WANTED.clang): return($$kit)
    processor = $$cudaPriProcessorOf($$kit)
    cudaPriIsForeign($$processor):!equals(processor, $$cudaPriProcessorOf($$preset)): return($$kit)
    return($$preset)
}

# nvcc also takes the compiler's folder.
defineReplace(cudaPriCompilerNamed) {
    isEmpty(1): return()
    path = $$cudaPriProgram($$1)
    names = g++ c++ clang++ cl.exe
    for(name, names): exists($$path/$$name): return($$path/$$name)
    return($$path)
}

defineTest(cudaPriFindCompilers) {
    cudaPriSet(CLANG, )
    !cudaPriFindHostCompiler(): return(false)
    isEmpty(CUDA_PRI_WANTED.clang)|cudaPriTryClang(): return(true)
    return(false)
}

defineTest(cudaPriFindHostCompiler) {
    first = $$cudaPriFirstCompiler()
    kit = $$cudaPriProgram($$CUDA_PRI_KIT)
    !isEmpty(CUDA_PRI_WANTED.compiler): why = "$$CUDA_PRI_ORIGIN.compiler names it"
    else:equals(first, $$kit): why = "it is the kit's compiler"
    else: why = "$$CUDA_PRI_ORIGIN.preset names it"
    cudaPriTryHostCompiler($$first, $$why): return(true)
    !isEmpty(CUDA_PRI_WANTED.compiler): return(false)
    cudaPriTryHostCompiler($$kit, "it is the kit's compiler"): return(true)

    # The kit's other versions, newest first. On Linux, gcc's objects link with clang's.
    families = $$cudaPriReplaced($$basename(kit), "-?[\\d.]+$", )
    linux:contains(families, "c(lang)?\\+\\+"): families += g++
    for(family, families) {
        others = $$cudaPriMatching($$cudaPriOnPath($$family*), "\\+-?\\d[\\d.]*$")
        others = $$cudaPriNewestFirst($$replace(others, "^(.*\\+-?(\\d+)[\\d.]*)$", "\\2 \\1")) $$cudaPriProgram($$family)
        for(other, others): exists($$other):cudaPriTryHostCompiler($$other, "nvcc refuses the kit's $$kit"): return(true)
    }
    return(false)
}

# Adopts a compiler if nvcc accepts it. The verdict comes from the toolkit's own header, which is
# several times faster to ask than nvcc -E.
defineTest(cudaPriTryHostCompiler) {
    compiler = $$1
    why = $$2
    check = $$system_quote($$system_path($$compiler))
    msvc {
        # Windows has one layout, and a dry run there takes seconds.
        cudaPriSet(INCLUDE_DIRS, $$CUDA_PRI_ROOT/include $$cudaPriGlob($$CUDA_PRI_ROOT/include/cccl))
        cudaPriSet(LIBRARY_DIRS, $$CUDA_PRI_ROOT/lib/x64)
        check += -nologo -Zs -TP -D__CUDACC__ $$system_quote($$CUDA_PRI_ROOT/include/host_config.h)
    } else {
        # With the project's options, the same dry run also serves the advice on those.
        !cudaPriDryRun($$CUDA_PRI_NVCC, $$compiler, $$CUDA_PRI_OTHER_NVCCFLAGS):!cudaPriDryRun($$CUDA_PRI_NVCC, $$compiler): return(false)
        cudaPriSet(INCLUDE_DIRS, $$cudaPriWithFoldersBeside($$cudaPriDryRunFolders($$CUDA_PRI_OUTPUT, "(SYSTEM_)?INCLUDES"), include))
        cudaPriSet(LIBRARY_DIRS, $$cudaPriWithFoldersBeside($$cudaPriDryRunFolders($$CUDA_PRI_OUTPUT, LIBRARIES), lib lib64))
        for(root, CUDA_PRI_SYSROOT): check += --sysroot=$$system_quote($$root)
        check += -E -x c++ -D__CUDACC__ -include host_config.h /dev/null -o /dev/null
    }
    for(dir, CUDA_PRI_INCLUDE_DIRS): check += -I$$system_quote($$dir)
    options = $$CUDA_PRI_NVCCFLAGS $$CUDA_PRI_PRESET
    isEmpty(CUDA_PRI_WANTED.clang):!contains(options, "--?allow-unsupported-compiler"):!cudaPriRun($$check): return(false)
    cudaPriSet(CCBIN, $$compiler)
    cudaPriSet(CCBIN_WHY, $$why)
    return(true)
}

defineReplace(cudaPriCompilerToInstall) {
    kit = $$basename(1)
    refusal = $$2
    msvc: return("Add an older MSVC toolset with the Visual Studio Installer, or install a newer CUDA")
    mac: return("Install the Xcode command line tools that this CUDA supports, and choose them with xcode-select")
    newest = $$cudaPriReplaced($$find(refusal, "later than \\d"), ".*later than (\\d+(\\.\\d+)?).*", \\1)
    isEmpty(newest): return("Install g++, in a version that it accepts")
    # Debian names the package for aarch64-linux-gnu-g++-11 the other way round.
    return("Install the package g++-$$newest$$cudaPriReplaced($$find(kit, -linux-), "^(.*)-[a-z]+\\+\\+.*", -\\1)")
}

# In a cross build, nvcc offers the build machine's libraries when it has none for the target. The
# same version of the toolkit in the sysroot will do instead.
defineTest(cudaPriChooseTargetLibraries) {
    contains(CUDA_PRI_LIBRARY_DIRS, ".*/targets/(?!$$QMAKE_HOST.arch).*"): return(true)
    folder = $$CUDA_PRI_SYSROOT/usr/local/cuda-$$CUDA_PRI_CUDA_VERSION/targets/$$CUDA_PRI_PROCESSOR-linux/lib
    !exists($$folder): \
        cudaPriFail("$$CUDA_PRI_TOOLKIT has no libraries for $$CUDA_PRI_PROCESSOR, and there is no $${folder}." \
                    "Install this toolkit's cross package (cuda-cross-aarch64), or copy the board's /usr/local/cuda-$$CUDA_PRI_CUDA_VERSION into the sysroot.")
    cudaPriSet(LIBRARY_DIRS, $$folder $$cudaPriGlob($$folder/stubs))
}
