# Finds toolkits, and asks each what it is and supports, so that no table of versions is needed.

# Where to look, in order: environment variables, each with the rest of nvcc's path, and then these.
CUDA_PRI_SEARCH = "CUDACXX" "CONDA_PREFIX /bin/nvcc" "CUDA_PATH /bin/nvcc" "CUDA_HOME /bin/nvcc" PATH places

# The usual places. Tests replace the list to hide the machine's own toolkits.
isEmpty(CUDA_PRI_PLACES) {
    win32: CUDA_PRI_PLACES = "$$clean_path($$getenv(ProgramFiles))/NVIDIA GPU Computing Toolkit/CUDA/v*"
    else:mac: CUDA_PRI_PLACES = /usr/local/cuda /Developer/NVIDIA/CUDA-*
    else: CUDA_PRI_PLACES = /usr/local/cuda /usr/local/cuda-* /opt/cuda /opt/cuda-* /opt/nvidia/hpc_sdk/*/*/cuda/*.* /usr
}

# The nvccs that a row of CUDA_PRI_SEARCH leads to. Those in the usual places come newest first.
defineReplace(cudaPriNvccsIn) {
    row = $$1
    nvccs =
    equals(row, PATH) {
        nvccs = $$cudaPriOnPath(nvcc$$CUDA_PRI_EXE)
    } else:equals(row, places) {
        places = $$CUDA_PRI_PLACES
        python = $$clean_path($$getenv(VIRTUAL_ENV))
        !isEmpty(python): places += $$python/lib/python*/site-packages/nvidia/cu1* $$python/Lib/site-packages/nvidia/cu1*
        for(place, places): nvccs += $$cudaPriGlob($$place/bin/nvcc$$CUDA_PRI_EXE)
        entries =
        for(nvcc, nvccs): entries += "$$cudaPriVersionNumber($$cudaPriNvccVersion($$nvcc)) $$nvcc"
        nvccs = $$cudaPriNewestFirst($$entries)
    } else {
        value = $$getenv($$section(row, " ", 0, 0))
        !isEmpty(value):!equals(value, $$join(CUDA_PRI_WANTED.clang)): nvccs = $$cudaPriProgram($$value$$section(row, " ", 1, 1))
    }
    return($$nvccs)
}

# nvcc looks for its toolkit beside the name that it was started by, so a link to it is followed.
defineReplace(cudaPriRealNvcc) {
    nvcc = $$1
    win32|!exists($$nvcc)|exists($$dirname(nvcc)/nvcc.profile)|!cudaPriRun("readlink $$system_quote($$nvcc)"): return($$nvcc)
    target = $$absolute_path($$first(CUDA_PRI_OUTPUT), $$dirname(nvcc))
    # ccache's link of that name leads to ccache.
    contains(target, ".*/nvcc"): nvcc = $$cudaPriRealNvcc($$target)
    return($$nvcc)
}

# One of the programs that come with an nvcc; nothing if there is none of that name.
defineReplace(cudaPriToolOf) {
    folders = . ../nvvm/bin ../compute-sanitizer ../lib/nvidia-cuda-toolkit/bin
    files = $$2
    win32: files = $${2}.exe $${2}.bat $$2
    found =
    for(folder, folders): for(file, files): found += $$cudaPriGlob($$clean_path($$dirname(1)/$$folder/$$file))
    return($$first(found))
}

defineTest(cudaPriAskNvcc) {
    nvcc = $$1
    arguments = $$2
    # nvcc looks for an options file from its current folder, which for make is the build folder.
    start =
    !equals(QMAKE_HOST.os, Windows):exists($$OUT_PWD): start = cd $$system_quote($$OUT_PWD) &&
    cudaPriRun($$start $$system_quote($$system_path($$nvcc)) $$arguments): return(true)
    return(false)
}

defineReplace(cudaPriNvccVersion) {
    nvcc = $$1
    !cudaPriAskNvcc($$nvcc, --version): return()
    return($$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, "release \\d+\\.\\d+"), ".*release (\\d+\\.\\d+).*", \\1))
}

# What --help lists: the options, and in quotes the architectures, standards and all-warnings.
defineReplace(cudaPriNvccFeatures) {
    nvcc = $$1
    !cudaPriAskNvcc($$nvcc, --help): return()
    lists = $$find(CUDA_PRI_OUTPUT, "'(sm_\\d|c\\+\\+\\d|all-warnings)")
    features = $$cudaPriMatching($$split(lists, "'"), "^(sm_\\d+[a-z]?|c\\+\\+\\d+|all-warnings)$")
    return($$unique(features) $$cudaPriReplaced($$find(CUDA_PRI_OUTPUT, ^--), "\\s.*", ))
}

# Options that make or a shell is yet to act on are not tried.
defineTest(cudaPriDryRun) {
    nvcc = $$1
    compiler = $$2
    options = $$find(3, "^[^$`|;&<>]*$")
    msvc: options += --use-local-env
    cudaPriAskNvcc($$nvcc, -ccbin $$system_quote($$compiler) --dryrun -c -x cu probe.cu $$options): return(true)
    return(false)
}

# The folders in --dryrun's lines of some name, such as:  #$ INCLUDES="-I/usr/local/cuda/include"
defineReplace(cudaPriDryRunFolders) {
    lines = $$1
    name = $$2
    words = $$cudaPriShellWords($$cudaPriReplaced($$find(lines, "^.. $$name="), "^[^=]*=", ))
    words = $$replace(words, "^\"?-([IL]|isystem)|\"", )
    folders =
    for(word, words) {
        # pip's nvcc names a lib64 that pip does not install.
        !exists($$word): word = $$replace(word, /lib64, /lib)
        exists($$word): folders *= $$clean_path($$word)
    }
    return($$folders)
}

# The version of the runtime's headers in the first of some folders to have them, such as 10.2.
defineReplace(cudaPriHeaderVersion) {
    folders = $$1
    for(folder, folders) {
        !exists($$folder/cuda_runtime_api.h): next()
        line = $$cudaPriMatching($$cat($$folder/cuda_runtime_api.h, lines), "^.define +CUDART_VERSION +\\d")
        return($$replace(line, "^\\D*(\\d+)\\d(\\d)\\d\\s*$", \\1.\\2))
    }
    return()
}

# NVIDIA's HPC SDK keeps cuFFT, cuBLAS and NCCL beside the toolkit, under the same version.
defineReplace(cudaPriWithFoldersBeside) {
    folders = $$1
    names = $$2
    toolkit = $$cudaPriMatching($$first(folders), "/cuda/\\d+\\.\\d+/")
    parts = math_libs/\\2 comm_libs/\\2/nccl
    !isEmpty(toolkit): for(part, parts): for(name, names): \
        folders += $$cudaPriGlob($$replace(toolkit, "^(.*)/cuda/(\\d+\\.\\d+)/.*", \\1/$$part/$$name))
    return($$folders)
}
