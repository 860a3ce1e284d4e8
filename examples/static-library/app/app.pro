CONFIG += console
CONFIG -= qt app_bundle

SOURCES += main.c

# qmake reads libgeometry.prl for the CUDA libraries and the run path.
INCLUDEPATH += ../geometry
LIBS += -L../geometry -lgeometry
PRE_TARGETDEPS += ../geometry/libgeometry.a
