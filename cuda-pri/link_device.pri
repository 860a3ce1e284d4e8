# Works out the device link: one more object, in which relocatable device code is joined, the
# project's and its archives'. Gives CUDA_PRI_DLINK, _DLINK_WHY, _SHARES_DEVICE_CODE, and the script
# link_archive.sh.

# How the name ends of the archive that holds a shared library's unlinked device code.
CUDA_PRI_DEVICE_ARCHIVE = _cuda_device.a

defineTest(cudaPriChooseDeviceLink) {
    !isEmpty(CUDA_PRI_LTO): why = "with link-time optimisation"
    else:!isEmpty(CUDA_PRI_RDC): why = "for relocatable device code"
    else:contains(CUDA_PRI_LINKED, ".*/libcufft_static\\.a"): why = "because the static cuFFT needs one"
    else: why = "none is needed"
    !contains(why, "none.*"):cuda_no_dlink:if(staticlib|!isEmpty(CUDA_PRI_SHARES_DEVICE_CODE)): \
        why = "none here: cuda_no_dlink leaves it to the project that links this one"
    cudaPriSet(DLINK_WHY, $$why)
    cudaPriSet(DLINK, $$find(why, "^(?!none)"))
}

# The program registers such a library's kernels, so each must be able to reach the other's symbols.
defineTest(cudaPriChooseSharedDeviceCode) {
    !cuda_no_dlink|staticlib|!contains(TEMPLATE, .*lib)|isEmpty(CUDA_PRI_RDC)|isEmpty(CUDA_PRI_SOURCES.object): return(true)
    !linux|plugin: what = "a plugin, a DLL or a Mac's dylib"
    else:contains(CUDA_PRI_CXXFLAGS, -fvisibility=hidden): what = "a shared library with hide_symbols or -fvisibility=hidden"
    else: what =
    isEmpty(what): cudaPriSet(SHARES_DEVICE_CODE, true)
    else: cudaPriWarn("cuda_no_dlink is ignored: $$what must do the device link itself." \
                      "Remove it, or make this a static library:  CONFIG += staticlib")
}

# A program and its shared libraries must each register their own device code, under names that they
# may have in common. The exception is a link that is done on a shared library's behalf.
defineReplace(cudaPriVisibilityFlags) {
    archives = $$find(1, "$$re_escape($$CUDA_PRI_DEVICE_ARCHIVE)$")
    !isEmpty(archives):contains(CUDA_PRI_RUNTIME_WHY, "(?!shared|.*default).*"): \
        cudaPriFail("$$first(archives) is from a shared library with cuda_no_dlink, so the two must share one runtime." \
                    "Remove the setting that makes this project's $${CUDA_PRI_RUNTIME_WHY}.")
    msvc|!isEmpty(archives): return()
    return(-Xcompiler -fvisibility=hidden)
}

# The archives on a link line that may hold device code. One that is not built yet stays a -l flag.
defineReplace(cudaPriDeviceLibraries) {
    words = $$1
    # As qmake respells them for Microsoft's linker.
    msvc: words = $$cudaPriReplaced($$cudaPriReplaced($$replace(words, ^/LIBPATH:, -L), \\\\, /), "^([^-/][^/]*)\\.[lL]ib$", -l\\1)
    folders = $$find(words, ^-L)
    folders = $$unique(folders)
    system = $$getenv(LIB)
    system = $$split(system, ;)
    libraries = $$find(words, "^[^-].*\\.(a|lib)$")
    flags = $$find(words, "^-l(?!(rt|pthread|dl|m|stdc\\+\\+)$)")
    for(flag, flags) {
        found = $$folders $$flag
        name = $$replace(flag, ^-l, )
        msvc: for(folder, system): exists($$folder/$${name}.lib): found =
        for(folder, folders) {
            path = $$absolute_path($$replace(folder, ^-L, ), $$OUT_PWD)
            exists($$path/lib$${name}.so)|exists($$path/lib$${name}.dylib): found =
            else:exists($$path/$$cudaPriArchiveName($$name)): found = $$path/$$cudaPriArchiveName($$name)
            else: next()
            break()
        }
        libraries += $$found
    }
    # nvcc adds the device runtime by itself, and of the toolkit's others only cuFFT needs this link.
    own = $$cudaPriMatching($$CUDA_PRI_LINKED $$cudaPriFilesOf($$CUDA_PRI_AUTOMATIC), "^(?!.*cufft_static)")
    for(dir, CUDA_PRI_LIBRARY_DIRS): libraries -= $$find(own, "^$$re_escape($$dir)/")
    return($$unique(libraries))
}

defineReplace(cudaPriArchiveName) {
    msvc: return($${1}.lib)
    return(lib$${1}.a)
}
