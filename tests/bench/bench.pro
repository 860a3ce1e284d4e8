# The samples and their CUDA peers, as a library for gpu.py to call.

TEMPLATE = lib
TARGET = bench
CONFIG += plugin release c++17
CONFIG -= qt

include(../../cuda.pri)
CUDA_SOURCES += ../../vectorAdd.cu ../../fft_demo.cu peers.cu
include(../../src/src.pri)
