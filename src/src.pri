# The host code, shared by the program and its tests.

INCLUDEPATH += $$PWD
# CONFIG += c99 needs Qt 5.11.
gcc: QMAKE_CFLAGS += -std=c99
unix: LIBS += -lm

HEADERS += $$files($$PWD/*.h, true)

SOURCES += \
    $$PWD/arguments.c \
    $$PWD/bulk_copy.c \
    $$PWD/platform.cpp \
    $$PWD/status.c \
    $$PWD/cpu/cpu_samples.c \
    $$PWD/cpu/dft.c \
    $$PWD/app/add_sample.c \
    $$PWD/app/count.c \
    $$PWD/app/fft_sample.c \
    $$PWD/app/json.c \
    $$PWD/app/memory_limit.c \
    $$PWD/app/options.cpp \
    $$PWD/app/progress.c \
    $$PWD/app/report_json.c \
    $$PWD/app/report_text.c \
    $$PWD/app/spectrum.c \
    $$PWD/app/verify.c

CUDA_FALLBACK_SOURCES += $$PWD/gpu/no_cuda.c

cudaAvailable() {
    # Linux links cuFFT unasked. A Mac's linker has to be told.
    CUDA_LIBS += cufft
    SOURCES += \
        $$PWD/gpu/check.c \
        $$PWD/gpu/gpu.c \
        $$PWD/gpu/pipeline.c \
        $$PWD/gpu/plan_cache.c \
        $$PWD/gpu/route.c \
        $$PWD/gpu/workspace.c
}
