# A cuDNN call from C. There is no CUDA source, and no library to name.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path

SOURCES += main.c
