# What the build tests share. Each test starts in an empty project folder with a space in its name,
# and builds in another. QMAKE and TEST_NVCC name the tools under test.
# They use only what bats 0.4 has, because that is what a Jetson's Ubuntu installs.

SHARED=${BATS_RUN_TMPDIR:-$BATS_TMPDIR} # lasts from one test to the next
ROOT=$(cd "$BATS_TEST_DIRNAME/../.." && pwd)
QMAKE=$(command -v "${QMAKE:-qmake}")
TEST_NVCC=${TEST_NVCC-$(command -v nvcc || true)}
CUDA_PRI=${CUDA_PRI:-$ROOT/cuda.pri}

# shellcheck source=tests/build/stand_ins.bash
source "$ROOT/tests/build/stand_ins.bash"

setup() {
    startTest
}

startTest() {
    cleanEnvironment
    SCRATCH=$(cd "$(mktemp -d "$SHARED/test.XXXXXX")" && pwd -P)
    SOURCE="$SCRATCH/my project"
    BUILD="$SCRATCH/my build"
    mkdir -p "$SOURCE" "$BUILD"
    cd "$SOURCE" || return
}

# bats shows this only for a test that failed.
teardown() {
    printf 'Last output:\n%s\n' "${output:-}"
    rm -rf "$SCRATCH"
}

# A toolkit on PATH or in the linker's and loader's variables would hide faults.
cleanEnvironment() {
    # conda's pkg-config loses its way when it is started through one of the links below.
    [ -z "${CONDA_PREFIX:-}" ] || export PKG_CONFIG_PATH=$CONDA_PREFIX/lib/pkgconfig
    unset CUDA_HOME CUDA_PATH CUDAARCHS CONDA_PREFIX VIRTUAL_ENV
    unset MAKEFLAGS MAKELEVEL MFLAGS
    export LC_ALL=C.UTF-8
    LIBRARY_PATH=$(withoutFolders 'libcuda*' "${LIBRARY_PATH:-}")
    LD_LIBRARY_PATH=$(withoutFolders 'libcudart*' "${LD_LIBRARY_PATH:-}")
    [ -n "$LIBRARY_PATH" ] || unset LIBRARY_PATH
    PATH=$(pathWithoutNvcc)
    export CUDACXX=$TEST_NVCC
}

# withoutFolders WILDCARD LIST drops the folders of a list that hold a matching file.
withoutFolders() {
    local dir dirs kept=
    IFS=: read -ra dirs <<<"$2"
    for dir in "${dirs[@]}"; do
        compgen -G "$dir/$1" >/dev/null || kept=${kept:+$kept:}$dir
    done
    echo "$kept"
}

# nvcc may share its folder with everything else, so that folder is replaced by links to the rest.
pathWithoutNvcc() {
    local dir dirs links kept=
    IFS=: read -ra dirs <<<"$PATH"
    for dir in "${dirs[@]}"; do
        if [ -e "$dir/nvcc" ]; then
            links=$SHARED/path${dir//\//-}/bin # conda's scripts look for their programs in ../bin
            [ -d "$links" ] || { mkdir -p "$links" && ln -s "$dir"/* "$links" && rm "$links/nvcc"; }
            dir=$links
        fi
        kept=${kept:+$kept:}$dir
    done
    echo "$kept"
}

needToolkit() {
    [ -n "$TEST_NVCC" ] || skip "no CUDA toolkit"
}

haveGpu() {
    nvidia-smi -L 2>/dev/null | grep -q '^GPU' || [ -e /etc/nv_tegra_release ]
}

needGpu() {
    [ -n "$TEST_NVCC" ] && haveGpu && return
    [ "${REQUIRE_GPU:-}" != 1 ] || fail "REQUIRE_GPU=1, but there is no GPU"
    skip "no GPU"
}

fail() {
    printf '%s\n' "$@" >&2
    return 1
}

# exits STATUS COMMAND... and fails COMMAND... leave what it printed in $output.
exits() {
    run "${@:2}"
    [ "${status:?}" -eq "$1" ] || fail "status $status, not $1, from: ${*:2}"
}

fails() {
    run "$@"
    [ "$status" -ne 0 ] || fail "no failure from: $*"
}

# has TEXT... and lacks TEXT... look in the last command's output.
has() {
    local text
    for text; do [[ $output == *"$text"* ]] || fail "missing from the output: $text" || return; done
}

lacks() {
    local text
    for text; do [[ $output != *"$text"* ]] || fail "unwanted in the output: $text" || return; done
}

# occurs N TEXT
occurs() {
    local found
    found=$(grep -oF -- "$2" <<<"$output" | wc -l)
    [ "$found" -eq "$1" ] || fail "found $found times, not $1: $2"
}

# write FILE LINE...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# bareProject LINE... writes app.pro, a console program without Qt. INCLUDE is the include line.
bareProject() {
    write app.pro 'CONFIG += console' 'CONFIG -= qt app_bundle'
    addLines app.pro "$@"
}

addLines() {
    local line
    for line in "${@:2}"; do
        [ "$line" != INCLUDE ] || line="include(\"$CUDA_PRI\")"
        printf '%s\n' "$line" >>"$1"
    done
}

# project LINE... writes a C program that prints what answer() in kernel.cu returns, and its
# project with some more lines.
project() {
    needToolkit
    write main.c '#include <stdio.h>' 'int answer(void);' \
        'int main(void) { printf("%d\n", answer()); return 0; }'
    kernel kernel.cu answer 42
    bareProject INCLUDE 'SOURCES += main.c' 'CUDA_SOURCES += kernel.cu' "$@"
}

# kernel FILE FUNCTION EXPRESSION [FIRST LINE...] writes a function that launches a kernel, whether
# or not there is a GPU to run it, and returns the expression.
kernel() {
    write "$1" "${@:4}" "__global__ void $2Kernel() {}" \
        "extern \"C\" int $2(void) { $2Kernel<<<1, 1>>>(); return $3; }"
}

inBuild() {
    (cd "$BUILD" && "$@")
}

configure() {
    exits 0 inBuild "$QMAKE" "$SOURCE/${PROJECT:-app.pro}" "$@"
    [[ ! $output =~ \.pr[if]:[0-9]+: ]] || fail "qmake found fault with cuda.pri itself"
}

# refused TEXT... expects qmake to stop, and to say so much.
refused() {
    fails inBuild "$QMAKE" "$SOURCE/${PROJECT:-app.pro}"
    has 'cuda.pri: ' "$@"
}

makes() {
    exits 0 inBuild make -j2 "$@"
}

# Builds a project that should draw no warning from qmake, make or a compiler.
build() {
    configure "$@"
    lacks WARNING
    makes
    # An old Qt's own headers draw warnings from a new compiler.
    output=$(grep -vF "$("$QMAKE" -query QT_INSTALL_HEADERS)/Qt" <<<"$output" || true) lacks 'warning:' 'warning :' 'warning #'
}

# prints TEXT runs the program.
prints() {
    exits 0 "$BUILD/${PROGRAM:-app}"
    [ "$output" = "$1" ] || fail "printed: $output" "expected: $1"
}

# Runs qmake, and leaves the commands that nvcc would be given in the output.
nvccCommands() {
    configure "$@"
    exits 0 inBuild make -n
    output=$(grep -e '-ccbin' <<<"$output")
}

linkCommand() {
    configure
    exits 0 inBuild make -n
    output=$(grep -e '-o app ' <<<"$output")
}

chosenCompiler() {
    nvccCommands
    sed -n 's/.* -ccbin \([^ ]*\) .*/\1/p' <<<"$output" | head -n 1
}

# The program's run path and the libraries that it needs, in the output.
dynamicSection() {
    exits 0 readelf -d "$BUILD/${1:-app}"
}

# assertRunPathHas WILDCARD [PROGRAM]: the run path leads to a library, unless the loader looks
# there anyway, and never to the stubs.
assertRunPathHas() {
    dynamicSection "${2:-}"
    lacks stubs
    local runPath
    runPath=$(sed -nE 's/.*R(UN)?PATH.*\[(.*)\]/\2/p' <<<"$output")
    [ "$(withoutFolders "$1" "$runPath")" != "$runPath" ] || compgen -G "/usr/lib/*/$1" >/dev/null ||
        fail "no $1 along the run path: $runPath"
}

# needLibrary NAME skips the test if cuda.pri cannot find a library.
needLibrary() {
    needToolkit
    mkdir -p "$SCRATCH/probe"
    addLines "$SCRATCH/probe/probe.pro" INCLUDE
    run bash -c 'cd "$0" && "$@"' "$SCRATCH/probe" "$QMAKE" "CUDA_LIBS=$1"
    [[ $output != *"the library $1 is not"* ]] || skip "$1 is not installed"
}

# Waits until a file written now is newer than any written before.
later() {
    touch "$SCRATCH/before"
    until touch "$SCRATCH/after" && [ -n "$(find "$SCRATCH/after" -newer "$SCRATCH/before")" ]; do :; done
}

# The toolkit's plain architectures, oldest first.
toolkitSms() {
    "$TEST_NVCC" --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$/\1/p' | sort -nu
}
