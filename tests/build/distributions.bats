#!/usr/bin/env bats
# How Arch, Nix, NVIDIA's HPC SDK and Debian on POWER differ. Each is a stand-in, made of the real
# toolkit and compiler.

load helpers

# A compiler in a folder of its own, which leaves a mark in what it compiles.
markedCompiler() {
    project
    unset NVCC_PREPEND_FLAGS
    script "$SCRATCH/theirs/bin/$1" "exec '$(chosenCompiler)' -DTHEIRS=7 \"\$@\""
    kernel kernel.cu answer THEIRS
}

@test "Arch: NVCC_CCBIN is taken, although nvcc would accept the kit's compiler" {
    markedCompiler g++-14
    export NVCC_CCBIN=$SCRATCH/theirs/bin/g++-14
    build
    prints 7
    makes cuda-info
    has 'NVCC_CCBIN names it'
    nvccCommands CUDA_HOST_COMPILER=g++ NVCCFLAGS=-allow-unsupported-compiler
    lacks theirs
}

@test "Nix: --compiler-bindir names a folder, whichever name the compiler has there" {
    for name in g++ c++ clang++; do
        rm -rf "$SCRATCH/theirs"
        markedCompiler $name
        NVCC_PREPEND_FLAGS="--compiler-bindir=$SCRATCH/theirs/bin -Xfatbin=-compress-all" build
        prints 7
    done
}

@test "a cross build passes over the environment's compiler for this machine" {
    project 'QMAKE_CXX = board-g++'
    standInCrossCompiler board-g++
    standInLayout "$SCRATCH/sdk" 10.2 nvcc targets/riscv64-linux/lib targets/riscv64-linux/lib/libcudart_static.a
    NVCC_CCBIN=g++ configure "CUDA_DIR=$SCRATCH/sdk"
    has "with $SCRATCH/bin/board-g++"
}

@test "HPC SDK: the libraries and headers in math_libs and comm_libs are found, and the program starts" {
    project 'CUDA_LIBS = cumath cucomm' 'CONFIG += cuda_rdc'
    real=$(cd "$(dirname "$TEST_NVCC")/.." && pwd -P) sdk=$SCRATCH/hpc_sdk/24.5
    [ -f "$real/bin/nvcc.profile" ] || skip "this toolkit cannot be moved"
    mkdir -p "$sdk/cuda" && cp -rs "$real" "$sdk/cuda/12.4"
    cp --remove-destination "$TEST_NVCC" "$sdk/cuda/12.4/bin"
    script "$sdk/compilers/bin/nvcc" "exec '$sdk/cuda/12.4/bin/nvcc' \"\$@\""
    for part in math_libs/12.4:lib64:cumath:6 comm_libs/12.4/nccl:lib:cucomm:7; do
        IFS=: read -r folder lib name value <<<"$part"
        write "$sdk/$folder/include/$name.h" "extern \"C\" int ${name}Value(void);"
        mkdir "$sdk/$folder/$lib"
        cc -shared -fPIC -x c - -o "$sdk/$folder/$lib/lib$name.so" "-Wl,-soname,lib$name.so" <<<"int ${name}Value(void) { return $value; }"
    done
    kernel kernel.cu answer 'cumathValue() * cucommValue()' '#include <cumath.h>' '#include <cucomm.h>'
    for nvcc in "$sdk"/{compilers,cuda/12.4}/bin/nvcc; do
        later && build "CUDA_NVCC=$nvcc"
        prints 42
    done
}

@test "POWER: the compiler's powerpc64le is the kernel's ppc64le, and no cross build" {
    project 'CUDA_HOST_COMPILER = power-g++'
    standInGpus 8.0
    onPath power-g++ '[ "$1" != -dumpmachine ] || exec echo powerpc64le-linux-gnu' "exec '$(command -v g++)' \"\$@\""
    configure QMAKE_HOST.arch=ppc64le NVCCFLAGS=-allow-unsupported-compiler
    has "this machine's GPU"
}
