TEMPLATE = lib
CONFIG += staticlib
CONFIG -= qt

# The kernel calls a __device__ function in another file.
CONFIG += cuda_rdc

include(../../../cuda.pri)
CUDA_SOURCES += circle.cu estimate.cu

HEADERS += circle.cuh geometry.h
