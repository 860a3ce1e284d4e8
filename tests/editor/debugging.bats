#!/usr/bin/env bats
# Follows docs/debugging.md on a GPU, in a copy of examples/minimal.

load ../build/helpers

# startWith TOOL
startWith() {
    needGpu
    PATH=$(dirname "$TEST_NVCC"):$(dirname "$QMAKE"):$PATH
    command -v "$1" >/dev/null || skip "$1 is not installed"
    copyExample minimal
}

# block HEADING LANGUAGE prints the page's first code in that language under a heading.
block() {
    awk -v heading="## $1" -v fence='```'"$2" '$0 == heading { here = 1 }
        inside && $0 == "```" { exit } inside { print } here && $0 == fence { inside = 1 }' "$ROOT/docs/debugging.md"
}

# follows STATUS HEADING
follows() {
    block "$2" sh | sed "s|^qmake|'$QMAKE' minimal.pro|" >steps.sh
    exits "$1" timeout 200 sh -e steps.sh
}

@test "compute-sanitizer names the line of a bad access, and make sanitize passes without one" {
    startWith compute-sanitizer
    block 'Finding bad memory accesses' qmake >>minimal.pro
    "$QMAKE" minimal.pro
    exits 0 make sanitize
    has 'ERROR SUMMARY: 0 errors'
    for option in '--leak-check full' '--tool racecheck' '--tool initcheck'; do
        # shellcheck disable=SC2086  # an option and its value
        exits 0 compute-sanitizer --error-exitcode 1 $option ./minimal
    done
    later && sed -i.old '/if (i < count)/d' add.cu
    follows 1 'Finding bad memory accesses'
    has 'Invalid __global__ read of size 4 bytes' 'add.cu:6'
    exits 2 make sanitize
}

@test "cuda-gdb stops in the kernel, and moves between its threads" {
    startWith cuda-gdb
    write commands next 'info locals' 'info cuda threads' 'cuda thread 2' 'print threadIdx' 'print b[i]' 'print count * 111'
    follows 0 'Stepping through a kernel' <commands
    has 'i = 0' '{x = 2, y = 0, z = 0}' '= 30' '= 333'
}

@test "Nsight Compute profiles the kernel, and has its source" {
    startWith ncu
    follows 0 'Profiling one kernel'
    has addKernel 'Memory Throughput'
    exits 0 ncu --import report.ncu-rep --kernel-name addKernel --page source --print-source cuda
    has 'sum[i] = a[i] + b[i];'
}

@test "Nsight Systems times the kernel and the copies" {
    startWith nsys
    "$QMAKE" minimal.pro CONFIG+=force_debug_info && make
    follows 0 'Profiling the whole program'
    has addKernel 'memcpy Host-to-Device'
}
