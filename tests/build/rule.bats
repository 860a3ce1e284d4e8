#!/usr/bin/env bats
# The rule from CUDA_SOURCES to objects, wherever the include stands.

load helpers

@test "two lines build a C program with a kernel, and leave the source folder alone" {
    project
    before=$(ls -A)
    build
    prints 42
    [ -f "$BUILD/kernel_cuda.$OBJ" ]
    [ "$(ls -A)" = "$before" ]
}

@test "qmake says one line: toolkit, architectures and host compiler" {
    project "CUDA_ARCH = 80"
    configure
    occurs 1 'cuda.pri: '
    has 'CUDA 1' 'sm_80 compute_80' "$(either ++ cl.exe)"
}

@test "the include works last, twice and from a nested file, in the source folder" {
    project
    mkdir deep && addLines deep/er.pri INCLUDE
    bareProject 'CUDA_SOURCES += kernel.cu kernel.cu' 'SOURCES += main.c' 'include(deep/er.pri)' INCLUDE
    BUILD=$SOURCE
    build
    prints 42
}

@test "a .cu in SOURCES and a .cpp in CUDA_SOURCES are both compiled as CUDA" {
    project
    kernel kernel.cu answer 'other() + 2' 'extern "C" int other(void);'
    kernel other.cpp other 40
    bareProject INCLUDE 'SOURCES += main.c kernel.cu' 'CUDA_SOURCES += other.cpp'
    build
    prints 42
}

@test "sources are found by wildcard and along VPATH" {
    project 'CUDA_SOURCES = gpu/*.cu far.cu' 'VPATH += elsewhere'
    kernel gpu/near.cu answer 'far()' 'extern "C" int far(void);'
    kernel elsewhere/far.cu far 7
    build
    prints 7
}

@test "objects go to OBJECTS_DIR, or to CUDA_OBJECTS_DIR" {
    project 'OBJECTS_DIR = "my objects"'
    build
    [ -f "$BUILD/my objects/kernel_cuda.$OBJ" ]
    build CUDA_OBJECTS_DIR=gpu/objects
    [ -f "$BUILD/gpu/objects/kernel_cuda.$OBJ" ]
    prints 42
}

@test "cuda.pri without its folder says what to copy" {
    cp "$ROOT/cuda.pri" .
    bareProject 'include(cuda.pri)'
    refused 'cuda-pri folder' "$SOURCE"
}

@test "a later CONFIG assignment is explained" {
    project 'CONFIG = console'
    refused "CONFIG += ..."
}

@test "the project's variables and cuda.pri's locals do not meet" {
    names=$(cat "$ROOT"/cuda-pri/{,*/}*.pri | sed -nE 's/.*(^| |for\()([a-z][A-Za-z]*)( [-+*]?=|,).*/\2/p' | sort -u)
    project
    for name in $names; do
        echo "$name = -mine" >>app.pro
        echo "!equals($name, -mine): error($name changed)" >>"$SCRATCH/after.pri"
    done
    addLines app.pro 'cudaAvailable(): include(../after.pri)'
    build
    prints 42
    exits 1 grep -e -mine "$BUILD/Makefile"
}

@test "nvcc's errors and warnings come on standard error in gcc's form, and an error fails the build" {
    needNvcc
    needUnix
    project
    kernel kernel.cu answer 42 'void f() { int unused; }'
    configure
    exits 0 inBuild sh -c 'make 2>&1 >/dev/null'
    has 'kernel.cu:1:1: warning: variable "unused"'
    later && kernel kernel.cu answer missing
    fails inBuild sh -c 'make 2>&1 >/dev/null'
    has 'kernel.cu:2:1: error: identifier "missing"'

    kernel kernel.cu answer 42 '__global__ void big(int *p) { __shared__ int s[99999]; s[*p] = 1; *p = s[p[1]]; }'
    fails inBuild make
    has 'ERROR: ptxas error'
}

@test "a subdirs project may share a file that has the include and CUDA_SOURCES" {
    project 'TEMPLATE = subdirs'
    build
}
