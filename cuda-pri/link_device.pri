# Works out the device link: one more object, in which relocatable device code is joined, the
# project's and its archives'. Gives CUDA_PRI_DLINK, _DLINK_WHY, and the script link_archive.sh.

defineTest(cudaPriChooseDeviceLink) {
    !isEmpty(CUDA_PRI_LTO): why = "with link-time optimisation"
    else:!isEmpty(CUDA_PRI_RDC): why = "for relocatable device code"
    else:contains(CUDA_PRI_LINKED, ".*/libcufft_static\\.a"): why = "because the static cuFFT needs one"
    else: why = "none is needed"
    !contains(why, "none.*"):staticlib:cuda_no_dlink: why = "none here: cuda_no_dlink leaves it to the project that links this one"
    cudaPriSet(DLINK_WHY, $$why)
    cudaPriSet(DLINK, $$find(why, "^(?!none)"))
}

# The archives on a link line that may hold device code. One that is not built yet stays a -l flag.
defineReplace(cudaPriDeviceLibraries) {
    words = $$1
    folders = $$find(words, ^-L)
    folders = $$unique(folders)
    libraries = $$find(words, "^[^-].*\\.(a|lib)$")
    flags = $$find(words, "^-l(?!(rt|pthread|dl|m|stdc\\+\\+)$)")
    for(flag, flags) {
        found = $$folders $$flag
        for(folder, folders) {
            stem = $$absolute_path($$replace(folder, ^-L, )/lib$$replace(flag, ^-l, ), $$OUT_PWD)
            exists($${stem}.so)|exists($${stem}.dylib): found =
            else:exists($${stem}.a): found = $${stem}.a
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
