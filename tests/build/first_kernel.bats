#!/usr/bin/env bats
# Follows docs/first-kernel.md on a fresh copy of the template.

load helpers

setup() {
    startTest
    needWholeTemplate
    copyTemplate
}

follow() {
    python3 -B "$ROOT/tests/build/follow.py" "$ROOT/docs/first-kernel.md" "$@"
}

assertBlurs() {
    if [ -n "$TEST_NVCC" ] && haveGpu; then
        exits 0 "$APP" blur
        has "$(grep '^  verified: ' "$ROOT/docs/first-kernel.md")"
        exits 0 "$APP" blur --json
        json 'j["blur"] == {"width": 1920, "height": 1080, "verified": True}'
    else
        exits 3 "$APP" blur
        has 'blurGPU needs a GPU, but '
    fi
}

# checkPasses SUITES runs make check on those that depend on the template's samples.
checkPasses() {
    allowInnerBats
    makes check "SUITES=$1" JOBS=1
    has ' passed, 0 failed'
}

@test "as it comes, with no command, both samples run and are verified" {
    sharedProgram
    exits 0 "$APP"
    has 'add: 1048576 doubles' 'fft: 1024 x 1024 points'
    occurs 2 verified
}

@test "a kernel is added, moved to the pipeline and left alone in a renamed program" {
    follow 'Add a kernel'
    buildProgram
    assertBlurs
    exits 3 "$APP" --size 10 --device cpu
    has 'blurGPU needs a GPU, but --device cpu was given'
    occurs 2 verified

    follow 'Use the pipeline' 'Remove the FFT' 'Remove the add' 'Rename the program'
    buildProgram
    assertBlurs
    exits 0 "$BUILD/blurrer" --help
    has 'Usage: blurrer [blur|info]' 'blur an image'
    exits 2 "$APP" add
    has 'blurrer: "add" is not a command'
    [ "$(grep -rliE 'addVectors|fftGPU|fftCPU' --include='*.[ch]' --include='*.c[pu]*' . | grep -v tests/)" = '' ]

    cp -R "$ROOT/scripts" .
    exits 0 env QMAKEFLAGS=CONFIG+=no_cuda BUILD_DIR="$SCRATCH/scripted" scripts/run info
    has 'built without CUDA'
    needGpu
}

@test "with no toolkit it needs no stub for a new kernel, and is clean under ASan and UBSan" {
    follow 'Add a kernel'
    hideToolkits
    buildProgram CONFIG+=debug 'CONFIG+=sanitizer sanitize_address sanitize_undefined'
    export UBSAN_OPTIONS=halt_on_error=1
    for size in 1 1000 1024; do
        exits 0 "$APP" add fft info --size $size
        has 'built without CUDA' 'Toolkit        none'
        occurs 2 verified
    done
    exits 3 "$APP" --device gpu
    exits 3 "$APP" blur
    has 'blurGPU needs a GPU, but this program was built without CUDA'
}

@test "make check passes without the FFT" {
    follow 'Remove the FFT' 'Rename the program'
    PROJECT=CudaConsole.pro configure
    checkPasses 'unit program first_kernel'
    has addOnCpu
    lacks fftOnCpu
}

@test "make check passes without the add" {
    follow 'Remove the add'
    PROJECT=CudaConsole.pro configure
    checkPasses unit
    has fftOnCpu
    lacks addOnCpu
}
