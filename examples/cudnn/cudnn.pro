# Calls cuDNN from C. There is no .cu file, and cuda.pri links cuDNN automatically.

CONFIG += console
CONFIG -= qt app_bundle

include(../../cuda.pri) # in a copy of this example, correct this path

SOURCES += main.c
