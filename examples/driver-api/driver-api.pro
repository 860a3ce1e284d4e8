# A kernel built to PTX, and a C program that holds it and loads it through the driver API.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path
CUDA_PTX_SOURCES += squares.cu
CONFIG += cuda_embed       # squares.ptx also becomes squares_ptx.h
CONFIG += cuda_no_runtime  # the driver is all that it calls

SOURCES += main.c
