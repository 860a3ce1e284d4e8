# A kernel built to PTX, and a C program that loads it through the driver API.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri)
CUDA_PTX_SOURCES += squares.cu

SOURCES += main.c
