#!/usr/bin/env bats
# The project in the real Qt Creator. It is slow, so it runs only when named: scripts/test creator

load ../build/helpers
load driver

PICTURES=$PWD # a failed test leaves a screenshot in the build folder

setup() {
    startTest
    needToolkit
    copyTemplate
    startDisplay
}

teardown() {
    printf 'Last output:\n%s\n' "${output:-}"
    [ -n "${BATS_TEST_COMPLETED:-}" ] || import -window root "$PICTURES/creator-$BATS_TEST_NUMBER.png"
    stopCreator
    kill "$XVFB"
    waitFor rm -rf "$SCRATCH" # clangd may still be writing its index
}

# An empty pane leaves the focus in the editor, so editors are closed first.
assertNoIssues() {
    press ctrl+shift+w
    readPane "$ISSUES"
    [ "$output" = '(empty)' ]
}

# assertRan TEXT: the program printed it, or said that there is no GPU.
assertRan() {
    if haveGpu; then has "$1" 'exited with code 0'; else has 'CUDA failed: '; fi
}

@test "on first open the template parses, and has its .cu, .cuh and C files" {
    write helper.cuh '__device__ inline int lane() { return threadIdx.x % 32; }'
    openProject CudaConsole.pro
    assertNoIssues
    for file in vectorAdd.cu fft_demo.cu src/gpu/pipeline.c; do clangdAccepts "$SOURCE/$file"; done
    echo 'int wrong = blockIdx.w;' >>vectorAdd.cu
    fails clangdAccepts "$SOURCE/vectorAdd.cu"

    locate helper.cuh
    focus 'helper.cuh @ CudaConsole'
    locate fft_demo.cu
    focus 'fft_demo.cu @ CudaConsole'
}

@test "on first open tests.pro parses" {
    openProject tests.pro
    assertNoIssues
    for file in fft_demo.cu tests/fft/test_fft_on_device.c; do clangdAccepts "$SOURCE/$file"; done
}

@test "Build and Run work in Debug and in Release" {
    openProject CudaConsole.pro
    runInCreator Debug/CudaConsole
    has 'verified' 'exited with code 0'
    readPane "$COMPILE_OUTPUT"
    has nvcc ' -G '

    chooseRelease
    runInCreator Release/CudaConsole
    has 'verified' 'Release/CudaConsole exited with code 0'
    readPane "$COMPILE_OUTPUT"
    has nvcc ' -O2 '
    lacks ' -G '
    assertNoIssues
}

@test "nvcc's errors and numbered warnings are issues that open their lines, and the build fails" {
    sed -i -e '3i void f() { int unused; }' -e '12i int broken = missing;' fft_demo.cu
    openProject CudaConsole.pro
    buildInCreator
    has 'Error while building'
    readPane "$ISSUES"
    has "$SOURCE/fft_demo.cu:13: error: identifier \"missing\""

    press Home Return
    xdotool type '// '
    press ctrl+s
    [ "$(sed -n 13p fft_demo.cu)" = '// int broken = missing;' ]
    buildInCreator
    lacks 'Error while building'
    readPane "$ISSUES"
    has "$SOURCE/fft_demo.cu:3: warning: variable \"unused\""
}

@test "an error from ptxas, which names no line, is an issue too" {
    echo '__global__ void big(int *p) { __shared__ int s[99999]; s[*p] = 1; *p = s[p[1]]; }' >>fft_demo.cu
    openProject CudaConsole.pro
    buildInCreator
    readPane "$ISSUES"
    has 'too much shared data'
}

@test "a wrong setting shows as cuda.pri's message, and the project stays open" {
    echo 'CUDA_ARCH = pentium' >>CudaConsole.pro
    openProject CudaConsole.pro
    readPane "$ISSUES"
    has 'cuda.pri: CUDA_ARCH = pentium'
    grep -qF vectorAdd.cu "$(database)"

    locate CudaConsole.pro
    press ctrl+End Up shift+End Delete ctrl+s
    waitFor grep -q HAVE_CUDA "$(database)"
    assertNoIssues
}

@test "the wizard's project for this machine builds and runs" {
    "$ROOT/scripts/install"
    startCreator
    newProject Sum Home
    assertNoIssues
    runInCreator Sum
    assertRan '11 22 33'
    for file in main.c add.cu add.h; do cmp "$HOME/Sum/$file" "$ROOT/examples/minimal/$file"; done
    fails grep -e CUDA_ARCH -e cufft "$HOME/Sum/Sum.pro"
}

@test "the wizard's project with cuFFT and a list of architectures builds and runs" {
    "$ROOT/scripts/install"
    startCreator
    newProject Tones End Tab 7 5 comma 9 0 Tab space
    runInCreator Tones
    assertRan 'bin 40: amplitude 0.50'
    readPane "$COMPILE_OUTPUT"
    has code=sm_75 code=sm_90 fft.cu
}

@test "the wizard names a Jetson board" {
    "$ROOT/scripts/install"
    startCreator
    newProject Board Down
    grep -x 'CUDA_ARCH = tx2' "$HOME/Board/Board.pro"
}

@test "CONFIG += cuda works once it is installed" {
    "$ROOT/scripts/install"
    project
    bareProject 'CONFIG += cuda' 'SOURCES += main.c' 'CUDA_SOURCES += kernel.cu'
    openProject app.pro
    assertNoIssues
    clangdAccepts "$SOURCE/kernel.cu"
    runInCreator app
    has $'\n42\n'
}

@test "the one-file edition builds at once, and has its code model after a build and a reopening" {
    "$ROOT/scripts/package" "$SCRATCH/release"
    CUDA_PRI=$SCRATCH/release/cuda.pri project
    openProject app.pro
    assertNoIssues
    runInCreator app
    has $'\n42\n'
    press ctrl+q
    wait "$CREATOR"
    startCreator app.pro
    waitFor grep -q HAVE_CUDA "$(database)"
    clangdAccepts "$SOURCE/kernel.cu"
}
