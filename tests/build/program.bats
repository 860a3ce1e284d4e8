#!/usr/bin/env bats
# CudaConsole, built by qmake and used from a shell.

load helpers

APP=$SHARED/program/CudaConsole

setup() {
    startTest
    [ -x "$APP" ] || (mkdir -p "${APP%/*}" && cd "${APP%/*}" && "$QMAKE" "$ROOT/CudaConsole.pro" && make -j4)
}

# json EXPRESSION checks the output, as j, with Python's strict parser.
json() {
    python3 -c "import json, sys; j = json.loads(sys.argv[1], parse_constant=sys.exit); assert $1, j" "$output"
}

buildTemplate() {
    PROJECT=CudaConsole.pro SOURCE=$ROOT build "$@"
    APP=$BUILD/CudaConsole
}

@test "with no command, both samples run and are verified" {
    exits 0 "$APP"
    has 'add: 1048576 doubles' 'fft: 1024 x 1024 points' '0 dB |        #' 'peak at bin 128' \
        'peak at bin 307' 'peak at bin 716'
    occurs 2 verified
    lacks $'\r'
}

@test "on a GPU, both samples run there and show each stage's time" {
    needGpu
    exits 0 "$APP" --device gpu
    has 'doubles on the GPU' 'points on the GPU' start-up upload kernel download 'GPU total' 'CPU total'
    exits 0 "$APP" add fft info --size 1009 --json
    json 'j["device"] == "gpu" and "reason" not in j and j["add"]["verified"] and j["fft"]["verified"]'
    json 'j["info"]["gpus"][0]["name"] == j["gpu"] and j["info"]["driver"]'
}

@test "with no GPU in sight it runs on the CPU and says why, or stops if the GPU was required" {
    export CUDA_VISIBLE_DEVICES=
    exits 0 "$APP" --size 100
    has 'Running on the CPU: '
    lacks 'on the GPU' 'GPU total' upload
    exits 0 "$APP" --size 100 --json
    json 'j["device"] == "cpu" and j["reason"] and j["add"]["verified"] and j["fft"]["seconds"] > 0'
    exits 3 "$APP" --device gpu
    has 'no usable GPU: '
}

@test "with no code for this GPU it says how to build some" {
    needGpu
    exits 0 "$APP" info --json
    here=$(sed -n 's/.*"architecture": \([0-9]*\).*/\1/p' <<<"$output" | head -n 1)
    buildTemplate "CUDA_ARCH=$(toolkitSms | grep -v "^${here%?}.$" | tail -n 1)-real"
    exits 0 "$APP" add
    has 'Running on the CPU: this program has no code for' "CUDA_ARCH=$here"
    exits 3 "$APP" add --device gpu
}

@test "JSON has a member for each command, and none for the rest" {
    exits 0 "$APP" FFT --size 1k --batch=2^3 --device CPU --json
    json 'set(j) == {"device", "fft"} and (j["fft"]["size"], j["fft"]["batch"]) == (1024, 8)'
    json '[peak["bin"] for peak in j["fft"]["peaks"]] == [128, 307, 716]'
    exits 0 "$APP" --json add --size $' 1e3\r'
    json 'j["add"]["size"] == 1000 and "fft" not in j'
}

@test "info names the toolkit and the architectures built in" {
    needToolkit
    exits 0 "$APP" info
    has "CUDA $("$TEST_NVCC" --version | sed -n 's/.*release \([0-9.]*\),.*/\1/p')" 'Architectures  sm_' Driver
}

@test "the shortest lengths and a long prime are verified" {
    for size in 1 2 3 1000003; do
        exits 0 "$APP" --size $size --batch 2
        occurs 2 verified
    done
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
    exits 0 "$APP" --help
    has Usage:
}

@test "a size beyond memory is refused at once with the limit, before any sample runs" {
    exits 2 timeout 5 "$APP" add --size 100T
    has 'GiB is available' 'The limit is --size '
    exits 2 timeout 5 "$APP" --size 1M --batch 2^50
    has 'The limit is --batch '
    lacks add:
}

@test "memory that runs out all the same is an exit status, not a crash" {
    exits 2 bash -c 'ulimit -v 3000000; "$@"' - "$APP" add --size 128M --device cpu
    has 'CudaConsole: '
}

@test "output that cannot be written exits with 1" {
    exits 1 bash -c '"$@" >/dev/full' - "$APP" add --size 10
    has 'the output was not written'
    exits 1 python3 -c 'import os, subprocess, sys
reader, writer = os.pipe(); os.close(reader); sys.exit(subprocess.call(sys.argv[1:], stdout=writer))' "$APP" info
}

@test "a long run shows progress on a terminal, and then clears it" {
    for size in 1000003 4000037 16000057; do
        exits 0 python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$APP" fft --size $size --device cpu
        [[ $output != *$'\r1 s  '* ]] || break
    done
    has $'\r1 s  ' 'checking against' $'   \r\r\nfft: ' verified
}

@test "with no toolkit the template builds, is clean under ASan and UBSan, and says what it lacks" {
    hideToolkits
    buildTemplate 'CONFIG+=sanitizer sanitize_address sanitize_undefined'
    export UBSAN_OPTIONS=halt_on_error=1
    for size in 1 1000 1024; do
        exits 0 "$APP" add fft info --size $size
        has 'built without CUDA' 'Toolkit        none'
        occurs 2 verified
    done
    exits 3 "$APP" --device gpu
}
