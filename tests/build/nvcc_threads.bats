#!/usr/bin/env bats
# nvcc's --threads, which one compile at a time gets automatically.

load helpers

# machine CORES FREE_GIB [CONTAINER_BYTES] stands in for what the script reads. A launcher logs the option.
machine() {
    needLinux
    needNvcc
    onPath nproc "echo $1"
    onPath cat "[ \"\$1\" = /proc/meminfo ] || exec '$(type -ap cat | tail -n 1)' \"\$@\"" \
        "printf '%s\n' 'MemTotal: 999999999 kB' 'MemAvailable: $(($2 << 20)) kB' ${3:-max}"
    onPath log-threads "echo \"\$NVCC_PREPEND_FLAGS\" | grep -o -e '--threads [0-9]*' >>'$SCRATCH/log'" 'eval "$HOLD"' 'exec "$@"'
    export TMPDIR=$SCRATCH/tmp
    mkdir -p "$TMPDIR"
    : >"$SCRATCH/log"
}

needThreads() {
    toolkitIs -ge 1105 || skip "this nvcc takes no options from the environment"
}

threadsWere() {
    [ "$(cut -d ' ' -f 2 "$SCRATCH/log" | xargs)" = "$1" ] || fail "threads: $(cat "$SCRATCH/log")" "expected: $1"
}

@test "there is a thread for each core that has the memory, and the count is no reason to compile again" {
    project 'CUDA_LAUNCHER = log-threads'
    while IFS='|' read -r hardware threads; do
        read -ra hardware <<<"$hardware"
        machine "${hardware[@]}"
        configure
        HOLD='exit 1' fails inBuild make kernel_cuda.o
        threadsWere "$threads"
    done <<'CASES'
4 64|4
16 5|3
6 2|
4 0|
1 64|
16 64 4294967296|2
8 64 9223372036854771712|8
CASES
    build
    machine 2 64
    makes
    didNothing
}

@test "of two compiles at once only one has threads, and the next has them again" {
    project 'CUDA_LAUNCHER = log-threads' 'CUDA_SOURCES += other.cu' 'CONFIG += cuda_rdc'
    kernel other.cu other 1
    machine 4 64
    # Each waits for the other to start, and leaves a process behind as a cache's server does.
    HOLD='touch $$.started; sleep 20 >/dev/null 2>&1 3>&- & until [ "$(ls *.started | wc -l)" -ge 2 ]; do sleep 0.1; done' build
    threadsWere 4
    later && touch kernel.cu
    makes
    threadsWere '4 4'
    prints 42
}

@test "the user's own choice wins, however it is made" {
    project 'CUDA_LAUNCHER = log-threads'
    machine 4 64
    needThreads
    for flags in '--threads 1' --threads=1 '-t 1' -t1; do
        later && build "NVCCFLAGS=$flags"
        lacks redefinition
    done
    NVCC_APPEND_FLAGS='-t 1' build
    threadsWere ''
}

@test "the real nvcc works on two architectures at once, follows headers, and reports an error once" {
    project 'CUDA_ARCH = 75 80'
    needThreads
    compiler=$(chosenCompiler)
    addLines app.pro 'CUDA_HOST_COMPILER = meeting-g++'
    machine 4 64
    # Each architecture's preprocessing goes on only once the other's has begun.
    onPath meeting-g++ 'case $* in *-D__CUDA_ARCH__=*" -E "*kernel.cu*) touch $$.began' \
        "timeout 60 sh -c 'until [ \$(ls *.began | wc -l) -ge 2 ]; do sleep 0.1; done' || exit ;; esac" "exec '$compiler' \"\$@\""
    write value.h '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "value.h"'
    build
    [ "$(find "$BUILD" -name '*.began' | wc -l)" = 2 ]
    later && write value.h '#define VALUE missing'
    exits 2 inBuild make
    occurs 1 'error: identifier "missing"'
}
