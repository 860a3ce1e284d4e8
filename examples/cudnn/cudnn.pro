# A cuDNN call from C. There is no CUDA source, and no library to name.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri)

SOURCES += main.c
