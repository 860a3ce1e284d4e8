#!/usr/bin/env bats
# Host and CUDA code see the same inputs: headers, make's variables, the environment and options files.

load helpers

setup() {
    startTest
    needUnix
}

# bothSides LINE... is a program that prints N as its C++ file and its CUDA file each saw it.
bothSides() {
    needToolkit
    bareProject INCLUDE 'SOURCES += main.cpp' 'CUDA_SOURCES += kernel.cu' "$@"
    write n.h '#ifndef HAVE_CUDA' '#error' '#endif' '#if __has_include(<far.h>)' '#include <far.h>' '#endif' '#ifndef N' '#define N 1' '#endif'
    kernel kernel.cu answer N '#include "n.h"'
    write main.cpp '#include <cuda_runtime_api.h>' '#include <stdio.h>' '#include "n.h"' 'extern "C" int answer();' \
        'int main() { printf("%d %d\n", N, answer()); }'
}

# gives N ARGUMENT... runs make, and then again to find nothing to do.
gives() {
    later && makes "${@:2}"
    prints "$1 $1"
    makes "${@:2}"
    didNothing
}

@test "a header that was included after qmake ran is followed by C++, moc's output and the precompiled header" {
    qtProject INCLUDE 'SOURCES += main.cpp' 'HEADERS += thing.h' 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = stable.h' \
        'OBJECTS_DIR = "my objects"'
    write stable.h '#define STABLE 0'
    write thing.h '#include <QObject>' 'struct Thing : QObject { Q_OBJECT public: Q_INVOKABLE int get() { return 0; } };'
    write main.cpp 'int main() {}'
    configure && makes
    later && write stable.h '#include "a.h"'
    write thing.h '#include <QObject>' '#include "b.h"' 'struct Thing : QObject { Q_OBJECT public: Q_INVOKABLE int get() { return IN_MOC; } };'
    write main.cpp '#include "c.h"' '#include "thing.h"' '#include <stdio.h>' 'int main() { Thing thing; int b;' \
        'QMetaObject::invokeMethod(&thing, "get", Q_RETURN_ARG(int, b)); printf("%d %d %d\n", IN_STABLE, b, IN_MAIN); }'
    write a.h '#define IN_STABLE 1' && write b.h '#define IN_MOC 1' && write c.h '#define IN_MAIN 1'
    makes
    for step in 'a.h:IN_STABLE:2 1 1' 'b.h:IN_MOC:2 2 1' 'c.h:IN_MAIN:2 2 2'; do
        IFS=: read -r header macro expected <<<"$step"
        later && write "$header" "#define $macro 2"
        makes
        prints "$expected"
    done
    makes distclean
    [ -z "$(find "$BUILD" -type f)" ] || fail "$(find "$BUILD" -type f)"
}

@test "make's DEFINES, CXXFLAGS, INCPATH and CXX reach both sides, until make is run without them" {
    bothSides
    write "$SCRATCH/far/far.h" '#define N 4'
    build
    gives 2 DEFINES=-DN=2
    gives 3 "CXXFLAGS=-O1 \$(DEFINES) '-DN=sizeof \"#,\"-0' -Wno-format"
    gives 4 "INCPATH=-I$SCRATCH/far"
    gives 5 'CXX=c++ -DN=5'
    gives 1
    makes clean all DEFINES=-DN=6 -j1
    prints '6 6'
}

@test "they reach both halves of debug_and_release" {
    bothSides 'CONFIG += debug_and_release' 'CONFIG(debug, debug|release): TARGET = appd'
    configure
    makes all DEFINES=-DN=2
    prints '2 2'
    PROGRAM=appd prints '2 2'
    gives 3 -f Makefile.Release DEFINES=-DN=3
}

@test "CPATH, and a variable that a flag names, reach both sides" {
    bothSides 'DEFINES += $(MINE)X'
    write "$SCRATCH/far/far.h" '#define N 4'
    build
    CPATH=$SCRATCH/far gives 4
    later && write "$SCRATCH/far/far.h" '#define N 5'
    CPLUS_INCLUDE_PATH=$SCRATCH/far gives 5
    write "$SCRATCH/far/far.h" '#define N 6'
    CPLUS_INCLUDE_PATH=$SCRATCH/far gives 6
    gives 7 'MINE=N=7 -D'
}

@test "an edit to an options file is followed: the C++ compiler's, nvcc's, and one that another names" {
    bothSides 'QMAKE_CXXFLAGS += @flags'
    write "$BUILD/flags" "@more -DTEXT='\"\$a b\"'" && write "$BUILD/more" $'-DN=2\r'
    addLines kernel.cu 'static_assert(sizeof TEXT == 5, "");'
    build
    later && write "$BUILD/more" -DN=3
    gives 3
    needNvcc
    for option in '--options-file=outer' '-Xcompiler @inner'; do
        project "NVCCFLAGS += $option"
        kernel kernel.cu answer N
        write "$BUILD/outer" '-optf inner'
        for value in 4 5; do
            later && write "$BUILD/inner" -DN=$value
            makes
            prints $value
        done
    done
}

@test "an options file of the C compiler's is followed, and silent or ccache alone compiles no host file" {
    project 'QMAKE_CFLAGS += @flags'
    write main.c '#include <stdio.h>' 'int main(void) { printf("%d\n", N); return 0; }'
    write "$BUILD/flags" -DN=1
    build
    later && write "$BUILD/flags" -DN=2
    makes
    prints 2
    later && build 'CONFIG+=silent ccache'
    lacks main.c
}

@test "a default stream that the environment or an options file chooses reaches host files" {
    needNvcc
    project
    toolkitIs -ge 1105 || skip "this nvcc takes no options from the environment"
    addLines main.c '#include <cuda_runtime_api.h>' 'void wait(void) { cudaStreamSynchronize(0); }'
    build
    write "$BUILD/options" '--default-stream per-thread'
    later && NVCC_APPEND_FLAGS='-optf options' makes
    grep -q cudaStreamSynchronize_ptsz "$BUILD/main.o"
}

@test "make install builds what its environment asks for, and under sudo what was built before" {
    needNvcc
    bothSides 'target.path = $$OUT_PWD/installed' 'INSTALLS += target'
    toolkitIs -ge 1105 || skip "this nvcc takes no options from the environment"
    build
    later && NVCC_APPEND_FLAGS=-DN=2 makes install
    PROGRAM=installed/app prints '1 2'
    makes install
    lacks kernel.cu
    later && touch kernel.cu
    makes install
    PROGRAM=installed/app prints '1 2'

    later && makes DEFINES=-DN=3
    later && touch main.cpp
    makes install
    PROGRAM=installed/app prints '3 3'
}
