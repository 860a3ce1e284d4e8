CUDA_FALLBACK_SOURCES += $$PWD/no_cuda.c

cudaAvailable() {
    linux: LIBS += -ldl
    # JetPack 3.1's CUDA 8 stops at C++11, and the kernels need no more.
    !cudaAtLeast(9): CUDA_STD = 11
    SOURCES += \
        $$PWD/allocation.c \
        $$PWD/bulk_copy.c \
        $$PWD/check.c \
        $$PWD/gpu.c \
        $$PWD/gpu_cache.c \
        $$PWD/pipeline.c \
        $$PWD/probe.cu \
        $$PWD/route.c \
        $$PWD/workspace.c
}
