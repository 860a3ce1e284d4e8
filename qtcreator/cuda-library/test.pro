TARGET = test_%{ProjectName}
CONFIG += console testcase no_testcase_installs
CONFIG -= qt app_bundle debug_and_release

SOURCES += main.c

# qmake reads the library's .prl file for the CUDA libraries and the run path.
CONFIG += link_prl
INCLUDEPATH += ../lib
LIBS += -L$$OUT_PWD/../lib -l%{ProjectName}
msvc: PRE_TARGETDEPS += ../lib/%{ProjectName}.lib
else: PRE_TARGETDEPS += ../lib/lib%{ProjectName}.a
