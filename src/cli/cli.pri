# What main.c builds on, besides src.pri. A sample's folder adds its part to CLI_SOURCES.

SOURCES += \
    $$PWD/device.c \
    $$PWD/memory.c \
    $$PWD/options.cpp \
    $$PWD/progress.cpp \
    $$PWD/report.cpp \
    $$CLI_SOURCES
