# Settles which files nvcc compiles: each once, by its full path.

CUDA_PRI_SOURCE_LISTS = CUDA_SOURCES CUDA_PTX_SOURCES CUDA_CUBIN_SOURCES CUDA_FATBIN_SOURCES

defineTest(cudaPriCollectSources) {
    strays = $$find(SOURCES, "\\.[cC][uU]$")
    SOURCES -= $$strays
    export(SOURCES)
    cudaPriAppend(CUDA_SOURCES, $$strays)

    for(list, CUDA_PRI_SOURCE_LISTS) {
        $$list = $$cudaPriResolved($$eval($$list))
        export($$list)
    }
}

defineReplace(cudaPriAllSources) {
    sources =
    for(list, CUDA_PRI_SOURCE_LISTS): sources += $$eval($$list)
    return($$sources)
}

# A .cpp that is in CUDA_SOURCES too is the C++ compiler's only in a build without CUDA.
defineTest(cudaPriTakeOverSources) {
    shared = $$find(CUDA_SOURCES, "\\.(c|cc|cpp|cxx)$")
    isEmpty(shared): return(true)
    kept =
    for(name, SOURCES) {
        paths = $$cudaPriResolved($$name)
        others = $$paths
        others -= $$shared
        count(others, $$size(paths)): kept += $$name
        else: kept += $$others
    }
    SOURCES = $$kept
    export(SOURCES)
}

# Finds files as qmake finds SOURCES: beside the project, along VPATH, and by wildcard.
# One that is nowhere is taken to be generated, in the build folder.
defineReplace(cudaPriResolved) {
    bases = $$_PRO_FILE_PWD_
    for(dir, VPATH): bases += $$absolute_path($$dir, $$_PRO_FILE_PWD_)
    paths =
    for(name, 1) {
        found =
        for(base, bases) {
            path = $$absolute_path($$name, $$base)
            exists($$path) {
                contains(name, ".*[*?].*"): found = $$files($$path)
                else: found = $$path
                break()
            }
        }
        isEmpty(found):!contains(name, ".*[*?].*"): found = $$absolute_path($$name, $$OUT_PWD)
        paths += $$found
    }
    return($$unique(paths))
}

# Names without folder or extension, in lower case because a Mac takes A.o and a.o for one file.
defineReplace(cudaPriStems) {
    return($$cudaPriReplaced($$cudaPriWithoutCase($$basename(1)), "\\.[^.]*$", ))
}

defineReplace(cudaPriWithoutCase) {
    isEmpty(1): return()
    text = $$lower($$join(1, $$CUDA_PRI_NEWLINE))
    return($$split(text, $$CUDA_PRI_NEWLINE))
}
