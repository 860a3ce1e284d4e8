# A window that shows a kernel's image. Click to zoom in; right-click to zoom out.
# `widgets FILE.png` saves the first picture and exits.

QT += widgets concurrent
CONFIG += c++14

include(../../cuda.pri)
CUDA_SOURCES += mandelbrot.cu

SOURCES += main.cpp
HEADERS += mandelbrot.h
