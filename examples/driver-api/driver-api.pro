# Compiles a kernel to PTX, embeds the PTX in a C program, and loads it with the driver API.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path
CUDA_PTX_SOURCES += squares.cu
CONFIG += cuda_embed       # squares.ptx also becomes squares_ptx.h
CONFIG += cuda_no_runtime  # the program calls only the driver API, so do not link cudart

SOURCES += main.c
