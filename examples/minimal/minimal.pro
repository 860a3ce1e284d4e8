# The smallest project that runs a kernel from C.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path
CUDA_SOURCES += add.cu

SOURCES += main.c
HEADERS += add.h
