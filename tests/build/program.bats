#!/usr/bin/env bats
# The template's command line, whichever samples it has. Those have suites of their own.

load helpers

setup() {
    startTest
    sharedProgram
}

@test "on a GPU it says which, and info lists it" {
    needGpu
    exits 0 "$APP" info --device gpu
    has 'Running on the GPU: ' 'GPU 0 '
    exits 0 "$APP" info --json
    json 'j["device"] == "gpu" and "reason" not in j'
    json 'j["info"]["gpus"][0]["name"] == j["gpu"] and j["info"]["driver"]'
    json 'type(j["info"]["gpus"][0]["memoryBytes"]) is int'
}

@test "memcheck and racecheck finish, and find nothing" {
    needGpu
    sanitizer=$(command -v "${TEST_NVCC%/*}/compute-sanitizer") || skip "no compute-sanitizer"
    run timeout 120 "$sanitizer" --leak-check full "$APP" --device gpu
    [[ $output != *'Device not supported'* ]] || skip "compute-sanitizer does not support this machine"
    has 'ERROR SUMMARY: 0 errors' '0 bytes leaked'
    for _ in $(seq "${COUNT:-2}"); do
        exits 0 timeout 120 "$sanitizer" --tool racecheck "$APP" --device gpu
        has '0 hazards'
    done
}

@test "with no GPU in sight it runs on the CPU and says why, or stops if the GPU was required" {
    export CUDA_VISIBLE_DEVICES=
    exits 0 "$APP" info
    has 'Running on the CPU: '
    exits 0 "$APP" INFO --json
    json 'set(j) == {"device", "reason", "info"} and j["device"] == "cpu" and j["reason"]'
    exits 3 "$APP" --device gpu
    has "$NAME: no usable GPU: "
}

@test "with no code for this GPU it says how to build some" {
    needGpu
    exits 0 "$APP" info --json
    here=$(sed -n 's/.*"architecture": \([0-9]*\).*/\1/p' <<<"$output" | head -n 1)
    SOURCE=$ROOT buildProgram "CUDA_ARCH=$(toolkitSms | grep -v "^${here%?}.$" | tail -n 1)-real"
    exits 0 "$APP" info
    has 'Running on the CPU: this program has no code for' "CUDA_ARCH=$here"
    exits 3 "$APP" info --device gpu
}

@test "info names the toolkit and the architectures built in" {
    needToolkit
    exits 0 "$APP" info
    has "CUDA $("$TEST_NVCC" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')" 'Architectures  sm_' Driver
}

@test "bad usage exits with 2 and names the cause" {
    while IFS='|' read -r arguments cause; do
        # shellcheck disable=SC2086  # the words are to be split
        exits 2 bash -c '"$@" >stdout' - "$APP" --json $arguments
        has "$cause"
        [ ! -s stdout ]
    done <<'CASES'
sub|"sub" is not a command
--sise 5|sise
--size|--size
--size -5|from 1 to
--size 0|from 1 to
--size=|is not a count
--size 12x|"12x" is not a count
--batch 2^64|--batch 2^64
--device tpu|auto, gpu, cpu
CASES
    exits 0 "$APP" --help --json
    has "Usage: $NAME"
    lacks '{'
}

@test "output that cannot be written exits with 1" {
    exits 1 bash -c '"$@" >/dev/full' - "$APP" info
    has 'the output was not written'
    exits 1 python3 -c 'import os, subprocess, sys
reader, writer = os.pipe(); os.close(reader); sys.exit(subprocess.call(sys.argv[1:], stdout=writer))' "$APP" info
}
