# Knows the toolkit's libraries: where they are, and what each needs.
# Gives CUDA_PRI_SEARCH_DIRS, and CUDA_PRI_FILE.name for each library, by its lower-case name.

# The libraries that link without being named. cufftw and nvblas are left out on purpose: they
# define FFTW's and BLAS's functions, and would take over a program's calls to those.
CUDA_PRI_AUTOMATIC = cufft cublas cublaslt curand cusolver cusolvermg cusparse nvrtc nvjitlink nvfatbin nvjpeg \
    nppc nppial nppicc nppicom nppidei nppif nppig nppim nppist nppisu nppitc nppi npps \
    cufile cupti nvtoolsext nvgraph cudnn nccl cuda nvidia-ml

# The libraries that are installed apart from the toolkit, and so may be among the system's.
CUDA_PRI_ADD_ONS = cudnn cudnn_static nccl nccl_static cuda nvidia-ml

# What a library needs after it on the link line. A need that this toolkit lacks is another
# version's, and is passed over.
CUDA_PRI_NEEDS = \
    "cufftw                 cufft" \
    "cufftw_static          cufft_static" \
    "cublas_static          cublaslt_static culibos" \
    "cusolver_static        cusolver_lapack_static lapack_static cusolver_metis_static metis_static cublas_static cusparse_static" \
    "cusparse_static        nvjitlink_static culibos" \
    "nvrtc_static           nvrtc-builtins_static nvptxcompiler_static" \
    "nvjitlink_static       nvptxcompiler_static" \
    "npp[is][a-z]*          nppc" \
    "npp[is][a-z]*_static   nppc_static" \
    "(cufft|cublaslt|curand|nppc|nvjpeg|cufile)_static.*  culibos"

defineTest(cudaPriIndexLibraries) {
    own = $$find(CUDA_PRI_WANTED.libraries, ^-L)
    dirs =
    for(dir, own): dirs += $$cudaPriPath($$replace(dir, ^-L, ))
    # A stub stands in for a library only where there is nothing else.
    dirs += $$find(CUDA_PRI_LIBRARY_DIRS, "^(?!.*/stubs$)") $$find(CUDA_PRI_LIBRARY_DIRS, "/stubs$")
    cudaPriSet(SEARCH_DIRS, $$dirs)

    # Of a library's files the last to be recorded wins: shared over static, and a name without a
    # version over the versioned one, which is all that pip installs.
    dirs = $$reverse(dirs)
    for(dir, dirs) {
        files = $$files($$dir/*)
        cudaPriIsSystemFolder($$dir): files = $$find(files, "/lib(cu|nv|npp|nccl|lapack_static|metis_static)[^/]*$")
        files = $$find(files, "\\.a$") $$find(files, "\\.so\\.\\d+$") $$find(files, "\\.(so|dylib|lib)$")
        for(file, files): cudaPriSet(FILE.$$cudaPriLibraryName($$basename(file)), $$file)
    }
    cudaPriIndexAddOns()
}

# conda keeps add-ons in its lib folder, a Mac its driver in /usr/local/cuda, and Jetson and the
# distributions all of them among the system's libraries.
defineTest(cudaPriIndexAddOns) {
    names = $$CUDA_PRI_ADD_ONS
    # These two releases moved cuBLAS out of the toolkit.
    contains(CUDA_PRI_CUDA_VERSION, "10\\.[12]"): names += cublas cublas_static cublasLt cublasLt_static
    dirs = $$CUDA_PRI_SYSROOT/usr/lib/$$CUDA_PRI_PROCESSOR-linux-gnu
    mac: dirs = /usr/local/cuda/lib
    else:!cudaPriIsForeign($$CUDA_PRI_PROCESSOR): dirs = $$CUDA_PRI_ROOT/lib $$dirs $$CUDA_PRI_SYSROOT/usr/lib64

    for(name, names) {
        key = FILE.$$lower($$name)
        endings = so so.1
        mac: endings = dylib
        contains(name, ".*_static"): endings = a
        for(dir, dirs): for(ending, endings) {
            isEmpty(CUDA_PRI_$$key):exists($$dir/lib$${name}.$$ending): cudaPriSet($$key, $$dir/lib$${name}.$$ending)
        }
    }
}

# The linker and the loader look in these unasked.
defineTest(cudaPriIsSystemFolder) {
    folder = $$1
    contains(folder, "($$re_escape($$CUDA_PRI_SYSROOT))?(/usr)?/lib(64)?(/[^/]*-linux-[^/]*)?"): return(true)
    return(false)
}

# -lcuFFT, libcufft.so, cufft.lib and CMake's CUDA::cufft are all cufft.
defineReplace(cudaPriLibraryName) {
    name = $$lower($$1)
    name = $$replace(name, "^(-l|lib|cuda::)|\\.(so[.\\d]*|a|dylib|lib)$", )
    name = $$replace(name, ^cuda_driver$, cuda)
    return($$replace(name, ^nvml$, nvidia-ml))
}

# What CUDA_LIBS holds: the names of CUDA's libraries (static ones under cuda_static), the paths of
# files, and -l flags for libraries that have nothing to do with CUDA.
defineReplace(cudaPriNamedLibraries) {
    entries = $$find(CUDA_PRI_WANTED.libraries, "^(?!-L)")
    libs = $$cudaPriJoinedLibraryFlags($$cudaPriExpanded($$LIBS $$LIBS_PRIVATE))
    named =
    for(entry, entries) {
        words = $$cudaPriWords($$entry)
        contains(entry, "[^-].*/.*"): words = $$entry
        for(word, words) {
            name = $$cudaPriLibraryName($$word)
            isEmpty(CUDA_PRI_FILE.$$name) {
                # LIBS += $$CUDA_LIBS has passed it on.
                contains(libs, $$re_escape($$entry)): next()
                contains(word, ".*/.*"): name = $$cudaPriFindFiles($$word)
                else:contains(word, "-l(?!cu(?!rl)|nv|np|nccl).*"): name = $$word
            }
            cuda_static:!contains(CUDA_PRI_ADD_ONS, $$name):!contains(name, "cudart|cudadevrt|culibos|.*_static.*|-.*|.*/.*"): \
                name = $${name}_static
            named *= $$name
        }
    }
    return($$named)
}

# Some libraries, each followed by all that it needs. One that is needed twice comes last.
defineReplace(cudaPriWithNeeds) {
    wanted = $$1
    names =
    for(name, wanted) {
        needs = $$cudaPriWords($$cudaPriLookUp(CUDA_PRI_NEEDS, $$name))
        present =
        for(need, needs): !isEmpty(CUDA_PRI_FILE.$$need): present += $$need
        family = $$name $$cudaPriWithNeeds($$present)
        names -= $$family
        names += $$family
    }
    return($$names)
}

# A path or a flag stands for itself.
defineReplace(cudaPriFilesOf) {
    names = $$1
    files =
    for(name, names): files += $$eval(CUDA_PRI_FILE.$$name) $$find(name, "^-l|/")
    return($$files)
}

# What to do about a library that is not there. The table of errors knows those that CUDA removed.
defineReplace(cudaPriFixForLibrary) {
    fact = "link: missing $$replace(1, _static$, )"
    rows = $$cudaPriMatching($$cudaPriLinesOf(advice_errors.txt), "^(link: missing| )")
    known =
    for(row, rows) {
        !contains(row, " .*"):contains(fact, $$row): known = true
        else:contains(row, " .*"):!isEmpty(known): return($$replace(row, "^ +", ))
    }
    return("Install it, correct its name in CUDA_LIBS, or add its folder:  CUDA_LIBS += -L/path/to/lib")
}
