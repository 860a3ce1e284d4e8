# Puts the runtime and the toolkit's libraries on the host linker's line, after the project's own.
# Gives CUDA_PRI_LINKED, _RUNTIME_WHY, _OFFERED_WHY and _RUN_PATH.

defineTest(cudaPriLink) {
    cudaPriIndexLibraries()
    cudaPriMendLibs()

    named = $$cudaPriNamedLibraries()
    runtime = $$cudaPriRuntime($$named)
    named -= cudart cudart_static
    !isEmpty(CUDA_PRI_RDC): named *= cudadevrt
    named = $$cudaPriRequiredFiles($$cudaPriWithNeeds($$named))
    runtime = $$cudaPriRequiredFiles($$runtime)
    offered = $$cudaPriOffered()
    offered -= $$named
    cudaPriSet(LINKED, $$named $$runtime)
    cudaPriSet(OFFERED, $$offered)
    folders = $$cudaPriSharedFolders($$named $$offered $$runtime)
    cudaPriSet(RUN_PATH, $$cudaPriRunPath($$folders))

    # The -L flags also serve the project's own -lcufft.
    line =
    dirs = $$CUDA_PRI_SEARCH_DIRS $$folders
    for(dir, dirs): !cudaPriSystemFolder($$dir): line *= -L$$dir
    offered = $$cudaPriLinkWords($$offered)
    # Microsoft's linker always leaves out what is not called.
    !msvc:!isEmpty(offered): offered = -Wl,--push-state,--as-needed $$offered -Wl,--pop-state
    line += $$cudaPriLinkWords($$named) $$offered $$cudaPriLinkWords($$runtime)
    linux: line += -lrt -lpthread -ldl
    # The code that nvcc adds to an object is C++, even in a C program.
    linux:if(use_c_linker|staticlib): line += -lstdc++ -lm

    # Windows has no run path, but Qt Creator puts the folders in LIBS on PATH.
    msvc: cudaPriAppend(LIBS, -L$$CUDA_PRI_RUN_PATH)
    # Unlike QMAKE_RPATHDIR, this reaches a static library's users through its .prl file.
    else: for(dir, CUDA_PRI_RUN_PATH): line += -Wl,-rpath,$$dir
    staticlib: cudaPriAppend(CONFIG, create_prl)

    # Not LIBS, whose folders Qt Creator puts on the loader's path, stubs and all. qmake escapes
    # the spaces in these, and nothing else.
    !msvc: line = $$replace(line, "([()&';])", "\\\\1")
    cudaPriAppend(LIBS_PRIVATE, $$line)
    cudaPriAppend(PRE_TARGETDEPS, $$cudaPriStamp(link, $$line))
}

# Makes the project's own "-L path" one word, and its -lcufft find the libcufft.so.12 that is all
# that pip installs.
defineTest(cudaPriMendLibs) {
    words = $$cudaPriJoinedLibraryFlags($$LIBS)
    LIBS =
    for(word, words) {
        file = $$eval(CUDA_PRI_FILE_$$cudaPriLibraryName($$find(word, "^-l\\w+$")))
        contains(file, ".*\\.so\\.\\d+"): LIBS += -l:$$basename(file)
        else: LIBS += $$word
    }
    export(LIBS)
}

# Libraries go by their full paths, so that another toolkit's folder earlier on the line cannot
# supply them. In a .prl file they go by name: it may be read on another machine, and when older
# qmakes merge several they keep only -l flags in order.
defineReplace(cudaPriLinkWords) {
    msvc|!staticlib: return($$1)
    words = $$replace(1, "^.*/lib([^/.]+)\\.(a|so|dylib)$", -l\\1)
    return($$replace(words, "^.*/", -l:))
}

# cudaPriRuntime(the names in CUDA_LIBS)
defineReplace(cudaPriRuntime) {
    why =
    cuda_shared_runtime: why = "CONFIG has cuda_shared_runtime"
    else:contains(1, cudart): why = "CUDA_LIBS has cudart"
    else:contains(LIBS, "-lcudart|-l:libcudart\\..*")|contains(LIBS_PRIVATE, -lcudart): why = "LIBS has -lcudart"

    isEmpty(why) {
        cudaPriSet(RUNTIME_WHY, "static: the default")
        return(cudart_static)
    }
    cudaPriSet(RUNTIME_WHY, "shared: $$why")
    return(cudart)
}

# The libraries that the linker is to record only if the program calls them.
defineReplace(cudaPriOffered) {
    files =
    cuda_no_autolink {
        cudaPriSet(OFFERED_WHY, "none: CONFIG has cuda_no_autolink")
    } else:!cudaPriLinkerDropsUnused() {
        cudaPriSet(OFFERED_WHY, "none: this linker cannot drop unused libraries, so name yours in CUDA_LIBS")
    } else {
        for(name, CUDA_PRI_AUTOMATIC): files += $$eval(CUDA_PRI_FILE_$$name)
        cudaPriSet(OFFERED_WHY, $$basename(files))
    }
    return($$files)
}

# A Mac's can, but only for the whole link line at once.
defineTest(cudaPriLinkerDropsUnused) {
    mac: return(false)
    probe = $$system_quote($$cudaPriKitCompiler()) $$find(QMAKE_LFLAGS, "^-fuse-ld=") \
        -Wl,--push-state,--as-needed,--pop-state,--version
    msvc|cudaPriRun($$probe): return(true)
    return(false)
}

# The folders of the shared libraries among some files. A stub must never be loaded in place of
# the real library.
defineReplace(cudaPriSharedFolders) {
    dirs = $$cudaPriReplaced($$find(1, "\\.(so[.\\d]*|dylib)$"), "/[^/]*$", )
    dirs = $$unique(dirs)
    folders =
    for(dir, dirs): !contains(dir, ".*/stubs"):!cudaPriSystemFolder($$dir): folders += $$dir
    return($$folders)
}

# Where the program is to look for the libraries that the linker found in some folders.
defineReplace(cudaPriRunPath) {
    path = $$1
    msvc {
        dlls = $$files($$CUDA_PRI_ROOT/bin/x64) $$CUDA_PRI_ROOT/bin
        path = $$first(dlls)
    } else:mac {
        # Even the static runtime looks along the run path for the driver.
        path *= /usr/local/cuda/lib
    } else:cudaPriCrossBuild() {
        # On the board, the same toolkit is where NVIDIA's installer puts it.
        path = $$replace(1, "^.*/(targets/)", /usr/local/cuda-$$CUDA_PRI_CUDA_VERSION/\\1)
    }
    return($$path)
}
