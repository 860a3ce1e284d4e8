# Mixes two tones, and finds them again with cuFFT and a kernel.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path
CUDA_SOURCES += fft.cu

SOURCES += main.c
HEADERS += fft.h
unix: LIBS += -lm
