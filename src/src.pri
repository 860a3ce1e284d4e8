# What the .cu files build on. It needs no Qt, so any program can include it beside them.

INCLUDEPATH += $$PWD
# CONFIG += c99 needs Qt 5.11.
gcc: QMAKE_CFLAGS += -std=c99
msvc: DEFINES += _CRT_SECURE_NO_WARNINGS
unix: LIBS += -lm -lpthread

HEADERS += $$files($$PWD/*.h, true)
SOURCES += $$PWD/arguments.c $$PWD/cgroup.c $$PWD/platform.cpp $$PWD/status.c

include(gpu/gpu.pri)
# Deleting a sample's folder needs no edit here.
exists(add/add.pri): include(add/add.pri)
exists(fft/fft.pri): include(fft/fft.pri)
