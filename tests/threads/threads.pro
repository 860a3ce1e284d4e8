# The pipeline's real host code on a stand-in for the CUDA runtime, under ThreadSanitizer.

CONFIG += console c++14 thread sanitizer sanitize_thread
CONFIG -= qt app_bundle
QMAKE_CFLAGS += -std=c99
QMAKE_CFLAGS_WARN_ON += -Wno-unused-parameter # after -Wextra, or clang turns it on again
QMAKE_LFLAGS += -Wl,--wrap=sched_getaffinity

include(../../cuda.pri)

src = $$PWD/../../src
INCLUDEPATH += $$src
HEADERS += runtime.h
SOURCES += main.c runtime.c \
    $$src/arguments.c $$src/bulk_copy.c $$src/platform.cpp $$src/status.c $$src/gpu/check.c \
    $$src/gpu/pipeline.c $$src/gpu/plan_cache.c $$src/gpu/route.c $$src/gpu/workspace.c
