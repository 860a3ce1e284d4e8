# The command-line code for main.c. Include src.pri first: the samples add to CLI_SOURCES there.

SOURCES += \
    $$PWD/device.c \
    $$PWD/memory.c \
    $$PWD/options.cpp \
    $$PWD/progress.cpp \
    $$PWD/report.cpp \
    $$CLI_SOURCES
