# Adds the device link: one more object, in which nvcc joins relocatable device code, the
# project's and its static libraries'. Gives CUDA_PRI_DLINK_WHY.

defineTest(cudaPriAddDeviceLink) {
    why =
    !isEmpty(CUDA_PRI_LTO): why = "with link-time optimisation"
    else:!isEmpty(CUDA_PRI_RDC): why = "for relocatable device code"
    else:contains(CUDA_PRI_LINKED, ".*/libcufft_static\\.a"): why = "because the static cuFFT needs one"

    isEmpty(why)|if(staticlib:cuda_no_dlink) {
        isEmpty(why): cudaPriSet(DLINK_WHY, "none is needed")
        else: cudaPriSet(DLINK_WHY, "left to the project that links this one: CONFIG has cuda_no_dlink")
        return(true)
    }
    cudaPriSet(DLINK_WHY, $$why)

    # The stamp is an input so that a project with no CUDA sources of its own gets the rule too.
    cudaPriSet(DLINK_STAMP, $$cudaPri.depends)
    cudaPriAppend(cudaPriDlink.input, CUDA_PRI_DLINK_STAMP CUDA_PRI_OBJECTS)
    cudaPriAppend(cudaPriDlink.output, $$CUDA_PRI_OBJECTS_DIR$$basename(TARGET)_cuda_dlink$$first(QMAKE_EXT_OBJ))
    cudaPriAppend(cudaPriDlink.commands, ${QMAKE_FUNC_cudaPriDeviceLink})
    cudaPriAppend(cudaPriDlink.depends, $$cudaPriStampFile(link))
    cudaPriAppend(cudaPriDlink.variable_out, OBJECTS)
    cudaPriAppend(cudaPriDlink.CONFIG, combine no_dependencies)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriDlink)
}

# cudaPriDeviceLink(inputs, output) is called once qmake has added what .prl files ask for.
defineReplace(cudaPriDeviceLink) {
    objects = $$find(1, "$$re_escape($$first(QMAKE_EXT_OBJ))$")
    # nvcc insists on an input file, and this one holds no device code.
    isEmpty(objects): objects = $$CUDA_PRI_FILE_cudart_static
    libraries = $$cudaPriDeviceLibraries($$LIBS $$LIBS_PRIVATE $$QMAKE_LIBS $$QMAKE_LIBS_PRIVATE)

    command = $$cudaPriNvcc() $$cudaPriGencodes($$CUDA_PRI_CODES)
    # For the device runtime, which pip's nvcc looks for in the wrong place.
    command += -L$$shell_quote($$first(CUDA_PRI_LIBRARY_DIRS))
    !isEmpty(CUDA_PRI_LTO): command += -dlto
    command += -dlink $$cudaPriQuoted($$objects $$libraries) -o $$shell_quote($$2)

    archives = $$cudaPriMakePath($$cudaPriMatching($$libraries $$PRE_TARGETDEPS, "^[^-].*\\.(a|lib)$"))
    return($$cudaPriSilenced($$command, "linking device code") "$$CUDA_PRI_NEWLINE$$cudaPriMakePath($$2): $$archives")
}

# The static libraries on a link line, as files. One that is not built yet stays a -l flag.
defineReplace(cudaPriDeviceLibraries) {
    words = $$replace(1, "\\\\([()&';])", \\1)
    folders = $$find(words, "^-L")
    folders = $$unique(folders)
    libraries = $$find(words, "^[^-].*\\.(a|lib)$")

    flags = $$find(words, "^-l(?!(rt|pthread|dl|m|stdc\\+\\+)$)")
    for(flag, flags) {
        found =
        for(folder, folders) {
            stem = $$replace(folder, "^-L", )/lib$$replace(flag, "^-l", )
            base = $$absolute_path($$stem, $$OUT_PWD)
            exists($${base}.so)|exists($${base}.dylib): found = shared
            else:exists($${base}.a): found = $${stem}.a
            !isEmpty(found): break()
        }
        isEmpty(found): libraries += $$folders $$flag
        else:!equals(found, shared): libraries += $$found
    }
    # nvcc adds the device runtime by itself, and of the toolkit's others only cuFFT needs this link.
    libraries -= $$cudaPriMatching($$CUDA_PRI_LINKED $$CUDA_PRI_OFFERED, "^(?!.*cufft_static)")
    return($$unique(libraries))
}
