# Qt Creator reads a project itself, with qtc_run in CONFIG, and its code model knows only what is
# in SOURCES, HEADERS and INCLUDEPATH. None of this reaches a Makefile.

# cudaPriShowToCreator(sources)
defineTest(cudaPriShowToCreator) {
    cudaPriAppend(SOURCES, $$1)
    cudaPriAppend(INCLUDEPATH, $$CUDA_PRI_INCLUDE_DIRS)

    # A .cuh needs no listing to be built, so those beside the sources are shown unasked.
    headers = $$cudaPriResolved($$find(OTHER_FILES, "\\.cuh$") $$find(DISTFILES, "\\.cuh$"))
    folders = $$dirname(1)
    folders = $$unique(folders)
    for(folder, folders): headers += $$files($$folder/*.cuh)
    headers -= $$cudaPriResolved($$HEADERS)
    cudaPriAppend(HEADERS, $$unique(headers))
}
