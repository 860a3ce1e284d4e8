#!/usr/bin/env bats
# Compiler caches, the real ones: a second build gets cached objects, and never an object from other inputs.

load helpers

setup() {
    startTest
    needUnix
}

withHeader() {
    project "$@"
    write value.h '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "value.h"'
}

# ccache stores nothing for a header that is less than a second old.
settle() {
    sleep 1.1
}

startSccache() {
    [[ $(sccache --version) =~ \ (0\.[1-9][0-9]|[1-9]) ]] || skip "no sccache 0.10 or later"
    export SCCACHE_DIR=$SCRATCH/cache SCCACHE_SERVER_UDS=$SCRATCH/socket SCCACHE_IDLE_TIMEOUT=60
    sccache --start-server 3>&-
}

# changes COMMAND... expects another object after the command, and the same again after make clean.
changes() {
    cp "$BUILD/kernel_cuda.o" "$SCRATCH/before.o"
    later && "$@" && settle
    makes clean
    makes
    exits 1 cmp -s "$BUILD/kernel_cuda.o" "$SCRATCH/before.o"
}

# Each input reaches only one of the compiler's passes, or none that the cache runs itself.
assertSeesEveryInput() {
    project "$1" 'CUDA_ARCH = 75 80'
    write host.h '#define VALUE 1' && cp host.h 75.h && cp host.h 80.h && write "$SCRATCH/options" -DFILED=0
    [ -n "${TEST_CLANG:-}" ] || addLines app.pro "NVCCFLAGS += --options-file $SCRATCH/options"
    kernel kernel.cu answer 'VALUE + PLUS' '#ifndef __CUDA_ARCH__' '#include "host.h"' '#elif __CUDA_ARCH__ < 800' '#include "75.h"' \
        '#else' '#include "80.h"' '#endif' '#ifndef PLUS' '#define PLUS 0' '#endif' '__device__ int value = VALUE;'
    settle && build
    changes write host.h '#define VALUE 2'
    prints 2
    changes write 80.h '#define VALUE 2'
    [ -z "${TEST_CLANG:-}" ] || return 0
    changes write "$SCRATCH/options" -DPLUS=10
    prints 12
    changes export NVCC_APPEND_FLAGS=-lineinfo
}

@test "ccache sees an edit that one pass reads, an options file and nvcc's environment" {
    assertSeesEveryInput 'CONFIG += ccache'
}

@test "so does sccache" {
    startSccache
    assertSeesEveryInput 'CUDA_LAUNCHER = sccache'
    sccache --stop-server
}

@test "ccache caches for a second build folder, and never a stale object" {
    needNvcc # ccache 4.7 does not know clang's CUDA
    withHeader 'CONFIG += ccache' 'DEFINES += TEXT=\\\"$$WORD,\\\"' 'QMAKE_CC = gcc'
    kernel kernel.cu answer 'VALUE + sizeof TEXT' '#include "value.h"'
    settle && build WORD=a
    has "ccache $CUDACXX"

    BUILD="$BUILD again" && mkdir "$BUILD"
    configure WORD=a
    ccache --zero-stats
    makes kernel_cuda.o
    [ "$(ccache --print-stats | awk '/cache_hit/ { hits += $2 } END { print hits }')" = 1 ]

    makes
    prints 4
    later && write value.h '#define VALUE 2'
    makes
    prints 5
    later && build WORD=abc
    prints 7
}

@test "sccache caches for a second build folder, with other threads too" {
    needNvcc
    startSccache
    withHeader 'CUDA_LAUNCHER = sccache' 'CONFIG += cuda_rdc'
    build

    BUILD="$BUILD again" && mkdir "$BUILD"
    onPath nproc 'echo 7'
    sccache --zero-stats
    build
    sccache --show-stats | grep -E '^Cache misses +0$'
    sccache --show-stats | grep -E '^Cache hits +[1-9]'
    prints 1
    later && write value.h '#define VALUE 2'
    makes
    prints 2
    sccache --stop-server
}

@test "CUDA_LAUNCHER goes in front of the compiler" {
    project 'CUDA_LAUNCHER = env LAUNCHED=1'
    build
    has "env LAUNCHED=1 $CUDACXX"
    prints 42
}
