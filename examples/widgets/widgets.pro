# A window that shows a kernel's image. Click to zoom in; right-click to zoom out.
# `widgets FILE.png` saves the first picture and exits.

QT += widgets concurrent
CONFIG += c++14

include(../../cuda.pri) # in a copy of this example, correct this path
CUDA_SOURCES += mandelbrot.cu

SOURCES += main.cpp
HEADERS += mandelbrot.h
