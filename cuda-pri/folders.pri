# Finds the toolkit's headers and libraries for the machine being built for, and keeps another
# toolkit's out. Gives CUDA_PRI_INCLUDE_DIRS and _LIBRARY_DIRS.

# nvcc keeps a set per target. Given the host compiler, --dryrun prints them in lines such as
#     #$ INCLUDES="-I/usr/local/cuda/include"
defineTest(cudaPriReadFolders) {
    cudaPriSet(INCLUDE_DIRS, $$cudaPriFoldersIn($$find(1, "^.. (SYSTEM_)?INCLUDES=")))
    line = $$find(1, "^.. LIBRARIES=")
    libraries = $$cudaPriFoldersIn($$line)
    # pip's nvcc names a lib64 that pip does not install.
    isEmpty(libraries): libraries = $$cudaPriFoldersIn($$replace(line, /lib64, /lib))
    cudaPriSet(LIBRARY_DIRS, $$libraries)
}

defineReplace(cudaPriFoldersIn) {
    words = $$cudaPriShellWords($$replace(1, "^[^=]*=", ))
    words = $$replace(words, "\"", )
    words = $$replace(words, "^-[IL]", )
    words -= -isystem
    folders =
    for(word, words): exists($$word): folders *= $$clean_path($$word)
    return($$folders)
}

# Windows has one layout, and a dry run there takes seconds.
defineTest(cudaPriSetWindowsFolders) {
    cudaPriSet(INCLUDE_DIRS, $$CUDA_PRI_ROOT/include $$files($$CUDA_PRI_ROOT/include/cccl))
    cudaPriSet(LIBRARY_DIRS, $$CUDA_PRI_ROOT/lib/x64)
}

defineReplace(cudaPriSysroot) {
    flags = $$cudaPriOptions($$cudaPriKitFlags() $$QMAKE_CXXFLAGS)
    flag = $$cudaPriLast($$find(flags, "^(--sysroot|-isysroot)[ =]"))
    root = $$cudaPriUnquoted($$replace(flag, "^-+\\w+.", ))
    return($$replace(root, "/$", ))
}

defineReplace(cudaPriSysrootFlag) {
    root = $$cudaPriSysroot()
    isEmpty(root): return()
    return(--sysroot=$$system_quote($$root))
}

# The folder that a distribution keeps this target's libraries in.
defineReplace(cudaPriMultiarchFolder) {
    return($$cudaPriSysroot()/usr/lib/$$section(CUDA_PRI_MACHINE, -, 0, 0)-linux-gnu)
}

defineTest(cudaPriSettleFolders) {
    cudaPriCrossBuild(): cudaPriFindTargetLibraries()
    cudaPriRefuseOtherToolkits()
}

# nvcc offers the build machine's libraries when it has none for the target. The same version of the
# toolkit in the sysroot will do instead.
defineTest(cudaPriFindTargetLibraries) {
    own = $$find(CUDA_PRI_LIBRARY_DIRS, "/targets/(?!$$QMAKE_HOST.arch)")
    !isEmpty(own): return(true)
    target = $$section(CUDA_PRI_MACHINE, -, 0, 0)-linux
    folder = $$cudaPriSysroot()/usr/local/cuda-$$CUDA_PRI_CUDA_VERSION/targets/$$target/lib
    !exists($$folder): \
        cudaPriFail("$$CUDA_PRI_TOOLKIT has no libraries for $$CUDA_PRI_MACHINE, and there is no $${folder}." \
                    "Install this toolkit's cross package (cuda-cross-aarch64), or copy the board's /usr/local/cuda-$$CUDA_PRI_CUDA_VERSION into the sysroot.")
    cudaPriSet(LIBRARY_DIRS, $$folder $$files($$folder/stubs))
}

# A line left from a hand-written rule can lead to a toolkit other than the one that was found.
defineTest(cudaPriRefuseOtherToolkits) {
    lists = INCLUDEPATH QMAKE_LIBDIR LIBS LIBS_PRIVATE
    for(list, lists) {
        dirs = $$cudaPriJoinedLibraryFlags($$eval($$list))
        contains(list, LIBS.*): dirs = $$cudaPriReplaced($$find(dirs, "^-L"), "^-L", )
        for(dir, dirs) {
            path = $$absolute_path($$dir, $$_PRO_FILE_PWD_)
            equals(path, /usr/include)|cudaPriSystemFolder($$path): next()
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

# The version of the runtime's headers in the first of some folders to have them, such as 10.2.
defineReplace(cudaPriHeaderVersion) {
    for(folder, 1) {
        !exists($$folder/cuda_runtime_api.h): next()
        lines = $$cat($$folder/cuda_runtime_api.h, lines)
        line = $$find(lines, "^.define +CUDART_VERSION +\\d")
        return($$replace(line, "^\\D*(\\d+)\\d(\\d)\\d\\s*$", \\1.\\2))
    }
    return()
}
