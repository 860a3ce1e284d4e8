SOURCES += $$PWD/fft_cpu.c
CLI_SOURCES += $$PWD/spectrum.c $$PWD/verify.c

cudaAvailable() {
    SOURCES += $$PWD/plan_cache.c
    # It would link unasked. Named, qmake says so if it is not installed.
    CUDA_LIBS += cufft
}
