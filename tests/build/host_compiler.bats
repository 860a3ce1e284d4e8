#!/usr/bin/env bats
# The compiler that nvcc drives.

load helpers

# The kit's compiler becomes kit-g++, which no toolkit accepts.
tooNewKit() {
    project 'QMAKE_CXX = kit-g++'
    unset NVCC_PREPEND_FLAGS
    standInGcc kit-g++ 99
}

@test "a kit that is too new is replaced by the newest version that nvcc accepts" {
    tooNewKit
    standInGcc kit-g++-98 98
    standInGcc kit-g++-10 10
    standInGcc kit-g++-9 9
    configure
    has "with $SCRATCH/bin/kit-g++-10 (nvcc refuses the kit's"
}

@test "with no compiler that nvcc accepts, qmake says what to install" {
    tooNewKit
    refused "refuses the kit's compiler" 'unsupported GNU version' 'Install the package g++-1' 'CUDA_HOST_COMPILER = '
    configure NVCCFLAGS=-allow-unsupported-compiler
}

@test "CUDA_HOST_COMPILER and -ccbin are binding" {
    tooNewKit
    standInGcc other-g++ 9
    for setting in CUDA_HOST_COMPILER=other-g++ 'NVCCFLAGS=-ccbin other-g++' \
        "NVCC_OPTIONS=--compiler-bindir=$SCRATCH/bin/other-g++"; do
        nvccCommands "$setting"
        has "-ccbin $SCRATCH/bin/other-g++ "
        occurs 1 other-g++
    done
    project 'CUDA_HOST_COMPILER = kit-g++'
    refused 'CUDA_HOST_COMPILER names kit-g++' 'unsupported GNU version'
    project 'CUDA_HOST_COMPILER = g++-0'
    refused 'g++-0, which is not installed'
}

@test "CUDA_HOST_COMPILER compiles the host side of CUDA sources, and nothing else" {
    project
    script ../mine/g++ "exec '$(chosenCompiler)' -DMINE=7 \"\$@\""
    kernel kernel.cu answer MINE
    addLines main.c '#ifdef MINE' '#error' '#endif'
    build "CUDA_HOST_COMPILER=$SCRATCH/mine/g++"
    prints 7
}

@test "conda's -ccbin in NVCC_PREPEND_FLAGS is taken, can be outranked, and is not passed twice" {
    project 'CONFIG += cuda_rdc'
    kernel kernel.cu answer PRESET
    compiler=$(chosenCompiler)
    onPath conda-c++ "exec '$compiler' \"\$@\""
    export NVCC_PREPEND_FLAGS=" -DPRESET=7 -ccbin=conda-c++"
    build
    has "-ccbin $SCRATCH/bin/conda-c++"
    build "CUDA_HOST_COMPILER=$compiler"
    has "-ccbin $compiler"
    prints 7
}

@test "a C++11 project gets C++14 where the compiler's headers are too new for nvcc's C++11" {
    project 'QMAKE_CXXFLAGS_WARN_ON += -std=c++11'
    compiler=$(chosenCompiler)
    for pair in 13:11 14:14; do
        onPath new-g++ "case \$* in *-dM*) echo '#define _GLIBCXX_RELEASE ${pair%:*}' ;; *) exec '$compiler' \"\$@\" ;; esac"
        nvccCommands CUDA_HOST_COMPILER=new-g++
        has "-std=c++${pair#*:} "
    done
}
