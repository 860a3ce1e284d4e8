# The support code for the .cu files. It needs no Qt, so any project can include this file.

INCLUDEPATH += $$PWD
# Set the flag directly, because CONFIG += c99 needs Qt 5.11.
gcc: QMAKE_CFLAGS += -std=c99
msvc: DEFINES += _CRT_SECURE_NO_WARNINGS
unix: LIBS += -lm -lpthread

HEADERS += $$files($$PWD/*.h, true)
SOURCES += $$PWD/arguments.c $$PWD/cgroup.c $$PWD/platform.cpp $$PWD/status.c

include(gpu/gpu.pri)
# exists() lets you delete a sample's folder without editing this file.
exists(add/add.pri): include(add/add.pri)
exists(fft/fft.pri): include(fft/fft.pri)
