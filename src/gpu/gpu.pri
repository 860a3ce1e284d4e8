CUDA_FALLBACK_SOURCES += $$PWD/no_cuda.c

cudaAvailable() {
    linux: LIBS += -ldl
    SOURCES += \
        $$PWD/allocation.c \
        $$PWD/bulk_copy.c \
        $$PWD/check.c \
        $$PWD/gpu.c \
        $$PWD/kept.c \
        $$PWD/pipeline.c \
        $$PWD/probe.cu \
        $$PWD/route.c \
        $$PWD/workspace.c
}
