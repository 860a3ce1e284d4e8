# Adds two tones with a kernel, and finds them again with cuFFT.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri)
CUDA_SOURCES += add.cu fft.cu
# Linux links cuFFT unasked. A Mac's linker has to be told.
CUDA_LIBS += cufft

SOURCES += main.c
HEADERS += add.h fft.h
unix: LIBS += -lm
VPATH += ../minimal
INCLUDEPATH += ../minimal
