# Works out the link: the runtime, the libraries and the run path.
# Gives CUDA_PRI_LINK_FIRST and _LINK_LAST (before and after the project's own libraries), _LINKED,
# _LINK_HINTS, _RUN_PATH, _RUNTIME_WHY, _OFFERED_WHY, and the script link.sh.

defineTest(cudaPriComposeLink) {
    cudaPriIndexLibraries()
    names = $$cudaPriNamedLibraries()
    cudaPriChooseSharedDeviceCode()
    runtime = $$cudaPriChooseRuntime($$names)
    names -= cudart cudart_static
    !isEmpty(CUDA_PRI_RDC): names *= cudadevrt
    names = $$cudaPriWithNeeds($$names)
    required = $$find(names, "^[^-/][^/]*$") $$runtime
    for(name, required): isEmpty(CUDA_PRI_FILE.$$name): \
        cudaPriFail("the library $$name is not in $${CUDA_PRI_TOOLKIT}. Looked in: $$CUDA_PRI_SEARCH_DIRS" $$cudaPriFixForLibrary($$name))

    named = $$cudaPriFilesOf($$names)
    runtime = $$cudaPriFilesOf($$runtime)
    offered = $$cudaPriAutomaticLibraries()
    offered -= $$named
    cudaPriSet(LINKED, $$named $$runtime)
    cudaPriChooseRunPath($$named $$offered $$runtime)
    cudaPriChooseDeviceLink()
    cudaPriChooseShipping($$named $$offered $$runtime)

    # The -L flags also serve the project's own -lcufft.
    dirs = $$CUDA_PRI_SEARCH_DIRS $$cudaPriReplaced($$cudaPriMatching($$named $$offered, /), "/[^/]*$", )
    line =
    for(dir, dirs): !contains(line, $$re_escape(-L$$dir)):!cudaPriIsSystemFolder($$dir): line += -L$$dir
    # Apple's linker drops unused libraries for the whole line or not at all, but for those that an
    # object hints at.
    mac: cudaPriSet(LINK_HINTS, $$replace(offered, "^.*/lib([^/]+)\\.dylib$", -l\\1))
    mac: offered =
    # cuFile exports parts of the C++ library, and would be linked for those if that did not come first.
    linux:contains(offered, ".*/libcufile\\.so.*"): offered = $$cudaPriCxxLibrary() $$offered
    # A static library's runtime is on offer too, because its program may have another.
    last = $$runtime
    staticlib:!isEmpty(offered): offered += $$runtime
    last -= $$offered
    line += $$cudaPriLinkWords($$named) $$cudaPriInLinkerMode(--as-needed, $$cudaPriLinkWords($$offered)) $$cudaPriLinkWords($$last)
    # Exported, the device runtime's copies in a program and its libraries take each other's place.
    linux: line += -lrt -lpthread -ldl -Wl,--exclude-libs,libcudadevrt.a
    # NVIDIA's libraries ask for the C runtime of -MT, and work with any.
    msvc:!contains(CUDA_PRI_CXXFLAGS, -MT): line += -NODEFAULTLIB:libcmt -NODEFAULTLIB:libcpmt
    # The code that nvcc adds to an object is C++, even in a C program.
    linux:if(use_c_linker|staticlib): line += -lstdc++ -lm
    # link.sh would add these, but a static library's users may not have it.
    linux:staticlib:contains(names, nvrtc):!isEmpty(CUDA_PRI_FILE.nvrtc-builtins): line += -Wl,--push-state,--no-as-needed,-lnvrtc-builtins,--pop-state
    # Unlike QMAKE_RPATHDIR, this reaches a static library's users through its .prl file.
    !msvc:!cuda_no_rpath: line += $$replace(CUDA_PRI_RUN_PATH, "^(.)", "-Wl,-rpath,\\1")
    else:linux: line += $$replace(CUDA_PRI_RUN_PATH, "^(.)", "-Wl,-rpath-link,\\1")
    cudaPriSet(LINK_LAST, $$line $$CUDA_PRI_SHIP_FLAGS)

    # A runtime that was asked for comes before the one that a static library's .prl file brings.
    staticlib|contains(CUDA_PRI_RUNTIME_WHY, ".*default.*"): return(true)
    linux:contains(runtime, ".*\\.a"): cudaPriSet(LINK_FIRST, -ucudaMalloc $$runtime)
    else: cudaPriSet(LINK_FIRST, $$cudaPriInLinkerMode(--no-as-needed, $$runtime))
}

defineReplace(cudaPriChooseRuntime) {
    names = $$1
    option = $$cudaPriValueOf($$CUDA_PRI_NVCCFLAGS, -cudart)
    cuda_shared_runtime: why = "shared: CONFIG has cuda_shared_runtime"
    else:contains(names, cudart): why = "shared: CUDA_LIBS has cudart"
    else:contains(LIBS, "-lcudart|-l:libcudart\\..*")|contains(LIBS_PRIVATE, -lcudart): why = "shared: LIBS has -lcudart"
    else:contains(option, shared|static): why = "$$option: NVCCFLAGS have -cudart $$option"
    else:contains(names, cudart_static): why = "static: CUDA_LIBS has cudart_static"
    else: why = "static: the default, unless a static library brings the shared one"

    # These two leave no choice.
    cuda_no_runtime: needed = "none: CONFIG has cuda_no_runtime"
    else:!isEmpty(CUDA_PRI_SHARES_DEVICE_CODE): needed = "shared: a shared library with cuda_no_dlink uses its program's"
    else: needed = $$why
    !contains(why, "$$section(needed, :, 0, 0):.*|.*default.*"): \
        cudaPriFail("two settings choose the runtime:" "    $$needed" "    $$why" "Remove one of them.")
    why = $$needed
    cudaPriSet(RUNTIME_WHY, $$why)
    contains(why, "none.*"): return()
    contains(why, "shared.*"): return(cudart)
    return(cudart_static)
}

# The libraries that the linker is to record only if the program calls them. Microsoft's always
# leaves out the rest.
defineReplace(cudaPriAutomaticLibraries) {
    files =
    cuda_no_autolink: why = "none: CONFIG has cuda_no_autolink"
    else:!msvc:!mac:!cudaPriLinkerHasModes(): why = "none: this linker cannot drop unused libraries, so name yours in CUDA_LIBS"
    else {
        files = $$cudaPriFilesOf($$CUDA_PRI_AUTOMATIC)
        why = $$basename(files)
    }
    cudaPriSet(OFFERED_WHY, $$why)
    return($$files)
}

# The one that the compiler adds at the end of the line.
defineReplace(cudaPriCxxLibrary) {
    flags = $$QMAKE_LFLAGS $$LIBS
    contains(flags, "-stdlib=libc\\+\\+"): name = c++
    else: name = stdc++
    contains(flags, "-static-libstdc\\+\\+"): return(-l:lib$${name}.a)
    return(-l$$name)
}

defineTest(cudaPriLinkerHasModes) {
    linker = $$system_quote($$CUDA_PRI_KIT) $$find(QMAKE_LFLAGS, ^-fuse-ld=)
    !mac:!msvc:cudaPriRun($$linker "-Wl,--push-state,--as-needed,--pop-state,--version"): return(true)
    return(false)
}

defineReplace(cudaPriInLinkerMode) {
    mode = $$1
    words = $$2
    isEmpty(words)|!cudaPriLinkerHasModes(): return($$words)
    return("-Wl,--push-state,$$mode" $$words "-Wl,--pop-state")
}

# Libraries go by their full paths, so that another toolkit's folder earlier on the line cannot
# supply them. In a .prl file they go by name: it may be read on another machine, and when older
# qmakes merge several they keep only -l flags in order.
defineReplace(cudaPriLinkWords) {
    files = $$1
    msvc|!staticlib: return($$files)
    return($$cudaPriReplaced($$replace(files, "^.*/lib([^/.]+)\\.(a|so|dylib)$", -l\\1), "^.*/", -l:))
}

# Where the program is to look for the shared libraries among some files. A stub must never be
# loaded in place of the real library.
defineTest(cudaPriChooseRunPath) {
    files = $$1
    dirs = $$cudaPriReplaced($$find(files, "/.*\\.(so[.\\d]*|dylib)$"), "/[^/]*$", )
    # In the order in which they were searched, so that the library that was linked is the one loaded.
    order = $$CUDA_PRI_SEARCH_DIRS $$dirs
    order = $$unique(order)
    path =
    for(dir, order): contains(dirs, $$re_escape($$dir)):!contains(dir, ".*/stubs"):!cudaPriIsSystemFolder($$dir): path += $$dir
    msvc {
        # NVIDIA's installer from CUDA 13, pip, and the older installers.
        path = $$cudaPriGlob($$CUDA_PRI_ROOT/bin/x64) $$cudaPriGlob($$CUDA_PRI_ROOT/bin/x86_64) $$CUDA_PRI_ROOT/bin
        path = $$first(path)
    } else:mac {
        # Even the static runtime looks along the run path for the driver.
        path *= /usr/local/cuda/lib
    } else:cudaPriIsForeign($$CUDA_PRI_PROCESSOR) {
        # On the board, the same toolkit is where NVIDIA's installer puts it.
        path = $$replace(path, "^.*/(targets/)", /usr/local/cuda-$$CUDA_PRI_CUDA_VERSION/\\1)
    }
    cudaPriSet(RUN_PATH, $$path)
}

# The project's own LIBS, with "-L path" as one word, and with -lcufft made to find the
# libcufft.so.12 that is all that pip installs.
defineReplace(cudaPriProjectLibs) {
    words = $$cudaPriJoinedLibraryFlags($$LIBS)
    libs =
    for(word, words) {
        file = $$eval(CUDA_PRI_FILE.$$cudaPriLibraryName($$find(word, "^-l\\w+$")))
        contains(file, ".*\\.so\\.\\d+"): libs += -l:$$basename(file)
        else: libs += $$word
    }
    return($$libs)
}
