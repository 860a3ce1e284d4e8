#!/usr/bin/env bats
# JetPack's CUDA 8.0 to 10.2. A stand-in nvcc answers as theirs would, and a current one compiles.

load helpers

# oldToolkit VERSION
oldToolkit() {
    project 'CONFIG += c++17' 'QMAKE_CXXFLAGS += -std=c++1z -Werror' 'CUDA_ARCH = 53 tx2' 'CUDA_STD = 14'
    standInOldToolkit "$SCRATCH/old" "$1" 30 53 62
    export CUDACXX=$SCRATCH/old/bin/nvcc
}

assertTracksHeaders() {
    write 'my value.h' '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "my value.h"'
    build
    has -std=c++14 code=sm_62
    later && write 'my value.h' '#include "new.h"' && write new.h '#define VALUE 2'
    makes
    later && write new.h '#define VALUE 3'
    makes
    prints 3
    makes
    has 'Nothing to be done'

    later && write new.h '#include "missing.h"'
    fails inBuild make
    fails inBuild make
    rm 'my value.h' new.h
    kernel kernel.cu answer 4
    makes
    prints 4
}

@test "CUDA 9.0, which has no -MD, tracks headers all the same" {
    oldToolkit 9.0
    assertTracksHeaders
}

@test "CUDA 10.2, which has -MD and no -MP, does too, and refuses cuda_lto" {
    oldToolkit 10.2
    assertTracksHeaders
    addLines app.pro 'CONFIG += cuda_lto'
    refused 'cuda_lto needs CUDA 11.2'
}

@test "the old toolkit's stand-in refuses what that version refused" {
    oldToolkit 9.0
    fails "$CUDACXX" --generate-code=arch=compute_75,code=sm_75 -c kernel.cu
    has "Unsupported gpu architecture"
    for options in '-O2 -O3' '-std=c++11 -std=c++14' -std=c++17 '-MD -MF x' '--threads 2' -allow-unsupported-compiler; do
        read -ra options <<<"$options"
        fails "$CUDACXX" "${options[@]}" -c kernel.cu
        has 'nvcc fatal'
    done
    oldToolkit 8.0
    fails "$CUDACXX" -std=c++14 -c kernel.cu
}

@test "a standard that the toolkit lacks stops the build only at a header that tests it" {
    oldToolkit 9.0
    write shared.h '#if defined(__cplusplus) && __cplusplus >= 201103L' '#endif'
    kernel kernel.cu answer 42 '#include "shared.h"'
    build -after CUDA_STD=
    later && addLines shared.h '#if __cplusplus >= 201703L' '#endif'
    fails inBuild make
    has 'shared.h:3:1: error: cuda.pri: this line tests the C++ standard' 'CUDA sources get C++14' 'CUDA_STD = 14'
    build
}

@test "before CUDA 10.2, headers are listed for each architecture, and ccache sees an edit to host code" {
    oldToolkit 9.0
    addLines app.pro 'CONFIG += ccache'
    for value in 1 2; do
        later && kernel kernel.cu answer VALUE '#ifdef __CUDA_ARCH__' '#define VALUE 0' '#else' "#define VALUE $value" '#endif'
        build
        has {53,62}' -M '
        prints $value
    done
}

@test "the pass that lists headers does not get conda's -ccbin as well as ours" {
    oldToolkit 9.0
    onPath conda-c++ "exec '$(chosenCompiler)' \"\$@\""
    NVCC_PREPEND_FLAGS=-ccbin=conda-c++ build
    prints 42
}

needCxx11() {
    [ "$(c++ -dumpversion | cut -d. -f1)" -lt 14 ] || skip "nvcc cannot read this compiler's headers as C++11"
}

templateOnTx2() {
    needToolkit
    standInOldToolkit "$SCRATCH/places/cuda-$1" "$1" 30 53 62
    hideToolkits
    standInJetson tegra186
    SOURCE=$ROOT PROJECT=CudaConsole.pro build
    assertProgramWorks "$BUILD/$NAME" cpu
    has 'sm_62 compute_62'
}

@test "the template builds for a TX2 with CUDA 9.0 and no settings" {
    templateOnTx2 9.0
}

@test "the template builds for a TX2 with CUDA 8.0, which stops at C++11" {
    needCxx11
    [[ $("$QMAKE" -query QT_VERSION) == 5.* ]] || skip "this Qt needs more than C++11"
    templateOnTx2 8.0
}

@test "CUDA 8.0 and 10.2 build debug, relocatable code and PTX with the user's own -O and -std" {
    needCxx11
    for version in 8.0 10.2; do
        oldToolkit $version
        later && configure -after CUDA_STD= 'CONFIG+=debug cuda_rdc' 'NVCCFLAGS=-O3 -std=c++11' CUDA_PTX_SOURCES=kernel.cu QMAKE_CXXFLAGS+=-O1
        makes
        prints 42
    done
}

@test "the real libraries of an old CUDA link automatically, and the program starts" {
    [ -n "${OLD_LIBRARIES:-}" ] || skip "no OLD_LIBRARIES"
    version=$(cd "$OLD_LIBRARIES" && echo libcudart.so.*.*.*) && version=${version#*.so.} && version=${version%.*}
    standInLayout "$SCRATCH/old" "$version" nvcc lib64 lib64/empty
    ln -s "$OLD_LIBRARIES"/lib{cu,nv}* "$SCRATCH/old/lib64"
    write main.c '#include <stdio.h>' 'int cufftGetProperty(int, int *), cublasGetProperty(int, int *), cudaGetDeviceCount(int *);' \
        'int nvrtcCreateProgram(void **, const char *, void *, int, void *, void *), nvrtcCompileProgram(void *, int, void *);' \
        'int main(void) { int fft = 0, blas = 0, count; void *program; cudaGetDeviceCount(&count); cufftGetProperty(0, &fft);' \
        'cublasGetProperty(0, &blas); nvrtcCreateProgram(&program, "__global__ void k() {}", 0, 0, 0, 0);' \
        'printf("%d %d %d\n", fft, blas, nvrtcCompileProgram(program, 0, 0)); return 0; }'
    bareProject INCLUDE 'SOURCES += main.c' 'CONFIG += cuda_shared_runtime' "CUDA_DIR = $SCRATCH/old" 'CUDA_ARCH = 53'
    build
    startsWithoutCache
    [ "$output" = "${version%.*} ${version%.*} 0" ]
    dynamicSection
    lacks libcurand libnvblas
}
