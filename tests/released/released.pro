# Someone's program, written against release 1.6.0. Do not adapt it to later changes.
# TEMPLATE_DIR names the copy of the template that it builds on.

CONFIG += console c++14
CONFIG -= qt app_bundle

include(../../cuda.pri)
include($$TEMPLATE_DIR/src/src.pri)

CUDA_SOURCES = $$TEMPLATE_DIR/vectorAdd.cu $$TEMPLATE_DIR/fft_demo.cu scale.cu
SOURCES += user.c
