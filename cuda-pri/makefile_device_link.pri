# Adds the rule for the device link, or for the archive that leaves it to a shared library's users.

# The record is an input so that a project with no CUDA sources of its own gets the rule too.
defineTest(cudaPriAddDeviceLinkRule) {
    cudaPriSet(INPUT.dlink, $$absolute_path($$CUDA_PRI_HOST_RECORD, $$OUT_PWD))
    linux:staticlib:!isEmpty(CUDA_PRI_FILE.cudadevrt): \
        cudaPriSet(ARCHIVE_RUNNER, $$cudaPriScript(link_archive) $$shell_quote($$CUDA_PRI_CCBIN) $$shell_quote($$CUDA_PRI_FILE.cudadevrt))
    cudaPriAppend(cudaPriDlink.input, CUDA_PRI_INPUT.dlink CUDA_PRI_OBJECTS)
    cudaPriAppend(cudaPriDlink.output, $$CUDA_PRI_OBJECTS_DIR$$cudaPriPlainName($$basename(TARGET))_cuda_dlink$$first(QMAKE_EXT_OBJ))
    cudaPriAppend(cudaPriDlink.commands, ${QMAKE_FUNC_cudaPriDeviceLinkCommand})
    cudaPriAppend(cudaPriDlink.depends, $$cudaPriRecordOf($$cudaPriDlink.output) $$CUDA_PRI_UNSEEN_RECORD)
    cudaPriAppend(cudaPriDlink.variable_out, OBJECTS)
    cudaPriAppend(cudaPriDlink.CONFIG, combine no_dependencies)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriDlink)
}

defineReplace(cudaPriDeviceLinkCommand) {
    objects = $$find(1, "$$re_escape($$first(QMAKE_EXT_OBJ))$")
    output = $$2
    # nvcc insists on an input file, and this one holds no device code.
    isEmpty(objects): objects = $$CUDA_PRI_FILE.cudart_static
    libraries = $$cudaPriDeviceLibraries($$cudaPriUnescapedLibs($$LIBS $$LIBS_PRIVATE $$QMAKE_LIBS $$QMAKE_LIBS_PRIVATE))

    command = $$cudaPriNativePath($$CUDA_PRI_NVCC) $$CUDA_PRI_FLAGS.dlink $$CUDA_PRI_NVCC_INCLUDES $$cudaPriVisibilityFlags($$libraries) \
              $$cudaPriShellPaths($$objects $$libraries) -o $$shell_quote($$output)
    msvc: command = $$cudaPriNmakeEnvironment() $$command
    else: command = $$CUDA_PRI_RUNNER $$command
    !isEmpty(CUDA_PRI_ARCHIVE_RUNNER): command += && $$CUDA_PRI_ARCHIVE_RUNNER
    lines = $$cudaPriWriteFile($$cudaPriRecordOf($$output), "$$command") $$cudaPriDependOnArchives($$output, $$libraries)
    target = $$cudaPriMakePath($$output)
    !msvc: lines += $$cudaPriStepLines($$target, $${target}.cuda.d) "CUDA_PRI_OUTPUTS += $${target}.cuda.d"
    silent: command = @echo linking device code && $$command
    return($$command $$cudaPriAsMakeLines($$lines))
}

# nvcc cannot read device code from a shared library, so its users get the same objects in an
# archive. The .prl file hands that on, with the shared runtime and its run path.
defineTest(cudaPriAddDeviceArchiveRule) {
    archive = $${CUDA_PRI_MODULES_DIR}lib$$cudaPriPlainName($$basename(TARGET))$$CUDA_PRI_DEVICE_ARCHIVE
    cudaPriRefusePaths($$archive, $$CUDA_PRI_BAD_IN_OUTPUT, "make clean would remove the wrong files")
    cudaPriAppend(cudaPriArchive.input, CUDA_PRI_OBJECTS)
    cudaPriAppend(cudaPriArchive.output, $$archive)
    cudaPriAppend(cudaPriArchive.commands, $$cudaPriWriteAside($(AR), ${QMAKE_FILE_OUT}, ${QMAKE_FILE_IN}))
    cudaPriAppend(cudaPriArchive.depends, $$CUDA_PRI_LINK_RECORD)
    cudaPriAppend(cudaPriArchive.CONFIG, combine no_dependencies no_link target_predeps)
    cudaPriAppend(QMAKE_EXTRA_COMPILERS, cudaPriArchive)
    cudaPriAppend(LIBS, $$cudaPriEscapedLibs($$absolute_path($$archive, $$CUDA_PRI_BUILD_DIR) $$CUDA_PRI_FILE.cudart \
                                             $$find(CUDA_PRI_LINK_LAST, "^-Wl,-rpath")))
    cudaPriAppend(CONFIG, create_prl explicitlib)
}
