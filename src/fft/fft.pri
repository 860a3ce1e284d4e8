SOURCES += $$PWD/fft_cpu.c
CLI_SOURCES += $$PWD/spectrum.c $$PWD/verify.c

cudaAvailable() {
    SOURCES += $$PWD/plan_cache.c
    # Linux links cuFFT unasked. A Mac's linker has to be told.
    CUDA_LIBS += cufft
}
