#!/usr/bin/env bats
# cuda_unity, which compiles sources in batches.

load helpers

# sources NAME... has answer() add up a 1 from each, and from kernel.cu. Other arguments are project lines.
sources() {
    local word names=() lines=()
    for word; do
        if [[ $word == *=* ]]; then lines+=("$word"); else names+=("$word"); fi
    done
    project 'CONFIG += cuda_unity' "CUDA_SOURCES += ${names[*]/%/.cu}" "${lines[@]}"
    for word in "${names[@]}"; do kernel "$word.cu" "$word" 1; done
    kernel kernel.cu answer "${names[*]/%/() +} 1" "$(printf 'extern "C" int %s(void);' "${names[@]}")"
}

# compiled NAME... are the objects that the last make compiled, without _cuda.o.
compiled() {
    local objects
    objects=$(grep -oE -e '-o "?([a-z]+[/\\])?\w+_cuda[0-9]*\.' <<<"$output" | sed -E 's/.*[ "/\\]//; s/_cuda//; s/\.//' | sort | xargs)
    [ "$objects" = "$*" ] || fail "compiled: $objects" "expected: $*"
}

@test "sources are compiled in batches, an edit compiles its batch alone, and distclean leaves nothing" {
    sources a b c d 'CUDA_UNITY_SIZE = 2'
    write b.h '#define VALUE 1'
    kernel b.cu b VALUE '#include "b.h"'
    build
    compiled b_unity d kernel_unity
    prints 5
    later && write b.h '#define VALUE 11'
    makes
    compiled b_unity
    later && kernel a.cu a 101
    makes
    compiled kernel_unity
    prints 115
    makes
    didNothing
    makes cuda-info
    has 'Batch          kernel.cu a.cu' 'Batch          b.cu c.cu'
    makes distclean
    [ -z "$(ls -A "$BUILD")" ]
}

@test "a batch holds 16 sources unless the size says otherwise, and a wrong size or answer is named" {
    sources k{1..17}
    configure
    makes -n
    compiled k16_unity kernel_unity
    configure CUDA_UNITY_SIZE=0
    makes -n
    compiled kernel_unity
    addLines app.pro 'CUDA_UNITY_SIZE = many'
    refused 'CUDA_UNITY_SIZE = many is not a number'
    sources a 'g.files = a.cu' 'g.unity = maybe' 'CUDA_SOURCES += g'
    refused 'g.unity = maybe is neither true nor false'
}

@test "a group has batches of its own, can opt out, and can opt in alone" {
    sources a b c d e 'fast.files = b.cu c.cu' 'fast.defines = VALUE=10' 'alone.files = d.cu e.cu' 'alone.unity = False' \
        'CUDA_SOURCES += fast alone' 'DEFINES += VALUE=100'
    for name in a b c; do kernel $name.cu $name VALUE; done
    for name in d e; do kernel $name.cu $name own 'static const int own = 1;'; done
    build
    compiled b_unity d e kernel_unity
    prints 123
    later && build -after CONFIG-=cuda_unity fast.unity=true
    compiled a kernel
    prints 123
}

@test "errors and __FILE__ name the real file and line" {
    sources a 'OBJECTS_DIR = objects' 'CUDA_SOURCES += "odd #1/b=c.cu"'
    sed -i 's/ #1/ $${LITERAL_HASH}1/' app.pro
    kernel 'odd #1/b=c.cu' b 'puts(__FILE__)' '#include <stdio.h>'
    kernel a.cu a '(b(), 1)' 'extern "C" int b(void);'
    needUnix
    build
    compiled kernel_unity
    exits 0 "$BUILD/app"
    [ "${output#./}" = $'../my project/odd #1/b=c.cu\n2' ] # clang starts with ./
    later && kernel a.cu a missing '' ''
    exits 2 inBuild make
    has '../my project/a.cu:4:' 'error: '
    lacks 'cuda.pri: '
}

@test "row: a name that two sources define is explained, and only in a batch" {
    needUnix
    for clash in 'static int twice() { return 1; }|' 'namespace { __device__ int twice; }|' 'struct Twice { int x; };|' \
        'typedef int Twice;|typedef float Twice;' 'enum { Twice };|' 'static int twice();|static float twice();'; do
        sources a
        later && echo "${clash%|*}" >>kernel.cu
        other=${clash#*|} && echo "${other:-${clash%|*}}" >>a.cu
        configure
        exits 2 inBuild make
        has 'my project/a.cu:3:'
        occurs 1 'cuda.pri: cuda_unity compiles several sources as one'
    done
    echo 'int both() { return 1; } int both() { return 2; }' >>a.cu
    configure -after CONFIG-=cuda_unity
    exits 2 inBuild make
    lacks 'cuda.pri: '
}

@test "switching it off links again, although every object is up to date" {
    sources a
    echo '#define VALUE 10' >>kernel.cu
    kernel a.cu a VALUE '#ifndef VALUE' '#define VALUE 1' '#endif'
    for pair in -=:2 +=:11 -=:2; do
        later && build -after "CONFIG${pair%:*}cuda_unity"
        prints "${pair#*:}"
    done
}

@test "batches work with debug_and_release, device code across them, and a module of the same source" {
    sources a b c 'CUDA_UNITY_SIZE = 2' 'CONFIG += cuda_rdc debug_and_release' 'CUDA_PTX_SOURCES = a.cu b.cu' \
        'CONFIG(debug, debug|release): CUDA_SOURCES = kernel.cu c.cu b.cu a.cu' 'DESTDIR = .'
    echo '__device__ int far() { return 1; }' >>b.cu
    echo '__device__ int far(); __global__ void near(int *x) { *x = far(); }' >>kernel.cu
    configure
    for half in debug release; do
        rm -f "$BUILD"/app{,.exe}
        makes $half
        compiled a b b_unity kernel_unity
        prints 4
    done
    grep -q aKernel "$BUILD/a.ptx"
    grep -q bKernel "$BUILD/b.ptx"
}

@test "a batch waits for a generated source, and Build File on a source builds its batch" {
    needUnix
    sources a b 'CUDA_UNITY_SIZE = 3' 'CUDA_SOURCES += c.cu' 'made.target = $$OUT_PWD/b.cu' 'made.commands = cp ../my\ project/b.in b.cu' \
        'QMAKE_EXTRA_TARGETS += made'
    mv b.cu b.in
    kernel c.cu c 1
    configure
    makes a.o
    compiled kernel_unity
    makes
    prints 3
}

@test "batches whose first sources have one name, with a space in it, stay apart" {
    sources a b 'CUDA_UNITY_SIZE = 2' 'CUDA_SOURCES = "one/my k.cu" a.cu "two/my k.cu" b.cu'
    mkdir one && mv kernel.cu 'one/my k.cu'
    kernel 'two/my k.cu' other 1
    build
    prints 3
}

@test "a wildcard in the source folder does not take the batch for a source" {
    sources a 'CUDA_SOURCES = *.cu'
    BUILD=$SOURCE
    build
    later && build
    didNothing
    prints 2
}
