# Knows the toolkit's libraries: where they are, and what each needs.
# Gives CUDA_PRI_SEARCH_DIRS, and CUDA_PRI_FILE_name for each library, by its lower-case name.

# The libraries that link without being named. cufftw and nvblas are left out on purpose: they
# define FFTW's and BLAS's functions, and would take over a program's calls to those.
CUDA_PRI_AUTOMATIC = \
    cufft cublas cublaslt curand cusolver cusolvermg cusparse nvrtc nvjitlink nvfatbin nvjpeg \
    nppc nppial nppicc nppicom nppidei nppif nppig nppim nppist nppisu nppitc nppi npps \
    cufile cupti nvtoolsext nvgraph cudnn nccl cuda

# The libraries that are installed apart from the toolkit, and so may be among the system's.
CUDA_PRI_ADD_ONS = cudnn cudnn_static nccl nccl_static cuda

# What a library needs after it on the link line. A need that this toolkit lacks is another
# version's, and is passed over.
CUDA_PRI_NEEDS = \
    "cufftw                          cufft" \
    "cufftw_static                   cufft_static" \
    "cublas_static                   cublaslt_static culibos" \
    "cusolver_static                 cusolver_lapack_static lapack_static cusolver_metis_static metis_static cublas_static cusparse_static" \
    "cusparse_static                 nvjitlink_static culibos" \
    "nvrtc_static                    nvrtc-builtins_static nvptxcompiler_static" \
    "nvjitlink_static                nvptxcompiler_static" \
    "npp[is][a-z]*                   nppc" \
    "npp[is][a-z]*_static            nppc_static" \
    "(cufft|cublaslt|curand|nppc|nvjpeg|cufile)_static.*  culibos"

defineTest(cudaPriIndexLibraries) {
    own = $$cudaPriMatching($$cudaPriJoinedLibraryFlags($$CUDA_LIBS), "^-L")
    dirs =
    for(dir, own): dirs += $$cudaPriPath($$replace(dir, "^-L", ))
    # A stub stands in for a library only where there is nothing else.
    dirs += $$find(CUDA_PRI_LIBRARY_DIRS, "^(?!.*/stubs$)") $$find(CUDA_PRI_LIBRARY_DIRS, "/stubs$")
    cudaPriSet(SEARCH_DIRS, $$dirs)

    # Of a library's files the last to be recorded wins: shared over static, and a name without a
    # version over the versioned one, which is all that pip installs.
    dirs = $$reverse(dirs)
    for(dir, dirs) {
        files = $$files($$dir/*)
        cudaPriSystemFolder($$dir): files = $$find(files, "/lib(cu|nv|npp|nccl|lapack_static|metis_static)[^/]*$")
        files = $$find(files, "\\.a$") $$find(files, "\\.so\\.\\d+$") $$find(files, "\\.(so|dylib|lib)$")
        for(file, files): cudaPriSet(FILE_$$cudaPriLibraryName($$basename(file)), $$file)
    }
    cudaPriIndexAddOns()
}

# conda keeps add-ons in its lib folder, a Mac its driver in /usr/local/cuda, and Jetson and the
# distributions all of them among the system's libraries.
defineTest(cudaPriIndexAddOns) {
    names = $$CUDA_PRI_ADD_ONS
    # These two releases moved cuBLAS out of the toolkit.
    contains(CUDA_PRI_CUDA_VERSION, "10\\.[12]"): names += cublas cublas_static cublasLt cublasLt_static

    dirs = $$cudaPriMultiarchFolder() $$cudaPriSysroot()/usr/lib64
    mac: dirs = /usr/local/cuda/lib
    else:cudaPriCrossBuild(): dirs = $$first(dirs)
    else: dirs = $$CUDA_PRI_ROOT/lib $$dirs

    for(name, names) {
        key = FILE_$$lower($$name)
        endings = so dylib so.1
        contains(name, ".*_static"): endings = a
        for(dir, dirs): for(ending, endings) {
            isEmpty(CUDA_PRI_$$key):exists($$dir/lib$${name}.$$ending): cudaPriSet($$key, $$dir/lib$${name}.$$ending)
        }
    }
}

# The linker and the loader look in these unasked.
defineTest(cudaPriSystemFolder) {
    contains(1, "($$re_escape($$cudaPriSysroot()))?(/usr)?/lib(64)?(/[^/]*-linux-[^/]*)?"): return(true)
    return(false)
}

# -lcuFFT, libcufft.so and cufft.lib are all cufft.
defineReplace(cudaPriLibraryName) {
    return($$cudaPriReplaced($$cudaPriWithoutCase($$1), "^(-l|lib)|\\.(so[.\\d]*|a|dylib|lib)$", ))
}

# The compiler takes "-L path" as two words, but qmake takes them for a flag and a file.
defineReplace(cudaPriJoinedLibraryFlags) {
    !contains(1, "-[Ll]"): return($$1)
    text = $$join(1, $$CUDA_PRI_NEWLINE, $$CUDA_PRI_NEWLINE)
    text = $$replace(text, "($$CUDA_PRI_NEWLINE-[Ll])$$CUDA_PRI_NEWLINE", \\1)
    return($$split(text, $$CUDA_PRI_NEWLINE))
}

# The names in CUDA_LIBS, as their static editions under cuda_static.
defineReplace(cudaPriNamedLibraries) {
    words = $$cudaPriMatching($$cudaPriJoinedLibraryFlags($$CUDA_LIBS), "^(?!-L)")
    words = $$cudaPriLibraryName($$cudaPriWords($$words))
    names =
    for(name, words) {
        cuda_static:!contains(CUDA_PRI_ADD_ONS, $$name):!contains(name, "cudart|cudadevrt|culibos|.*_static.*"): \
            name = $${name}_static
        names *= $$name
    }
    return($$names)
}

# Some libraries, each followed by all that it needs. One that is needed twice comes last.
defineReplace(cudaPriWithNeeds) {
    names =
    for(name, 1) {
        needs = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_NEEDS, $$name))
        present =
        for(need, needs): !isEmpty(CUDA_PRI_FILE_$$need): present += $$need
        family = $$name $$cudaPriWithNeeds($$present)
        names -= $$family
        names += $$family
    }
    return($$names)
}

defineReplace(cudaPriRequiredFiles) {
    files =
    for(name, 1) {
        isEmpty(CUDA_PRI_FILE_$$name): \
            cudaPriFail("the library $$name is not in $${CUDA_PRI_TOOLKIT}. Looked in: $$CUDA_PRI_SEARCH_DIRS" \
                        "Install it, correct its name in CUDA_LIBS, or add its folder:  CUDA_LIBS += -L/path/to/lib")
        files += $$eval(CUDA_PRI_FILE_$$name)
    }
    return($$files)
}
