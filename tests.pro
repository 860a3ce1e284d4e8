# The tests. `make check` builds the unit tests, then runs them and the build tests.

TEMPLATE = app
TARGET = unit-tests
QT = core
CONFIG += console c++14 cuda_optional link_pkgconfig
CONFIG -= app_bundle
PKGCONFIG += cmocka fftw3

# Apart from the program's objects, for builds in the source folder.
OBJECTS_DIR = build-unit
MOC_DIR = build-unit

include(cuda.pri)
CUDA_SOURCES += vectorAdd.cu fft_demo.cu
include(src/src.pri)

HEADERS += $$files(tests/unit/*.h)
SOURCES += $$files(tests/unit/*.c)

# The linker sends each call that faults.c wraps to its wrapper. A Mac's cannot, so tests that
# inject faults skip there.
linux {
    DEFINES += HAVE_FAULTS
    lines = $$cat(tests/unit/faults.c, lines)
    wrapped = $$find(lines, "^WRAP\\(")
    QMAKE_LFLAGS += $$replace(wrapped, "^WRAP\\(\\w+, (\\w+),.*", "-Wl,--wrap=\\1")
}

# The build tests use the same qmake and the same toolkit as this project.
check.depends = first
check.commands = QMAKE=$(QMAKE) TEST_NVCC=$$shell_quote($$join(CUDA_PRI_NVCC)) \
    $$shell_quote($$PWD/tests/run) ./$(TARGET)
check.CONFIG = phony
QMAKE_EXTRA_TARGETS += check
