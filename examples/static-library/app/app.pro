CONFIG += console
CONFIG -= qt app_bundle debug_and_release

SOURCES += main.c

# qmake reads the library's .prl file for the CUDA libraries and the run path.
INCLUDEPATH += ../geometry
LIBS += -L$$OUT_PWD/../geometry -lgeometry
msvc: PRE_TARGETDEPS += ../geometry/geometry.lib
else: PRE_TARGETDEPS += ../geometry/libgeometry.a
