# Stand-ins for toolkits, compilers and machines that a test cannot have for real.

# script FILE LINE...
script() {
    needUnix
    write "$1" '#!/bin/sh' "${@:2}"
    chmod +x "$1"
}

# onPath NAME LINE... puts a script first on PATH.
onPath() {
    script "$SCRATCH/bin/$1" "${@:2}"
    PATH=$SCRATCH/bin:$PATH
}

# standInToolkit DIR VERSION SM... answers as that version would, and leaves the rest to real nvcc.
standInToolkit() {
    needUnix
    local sms
    sms=$(printf "'sm_%s'," "${@:3}")
    script "$1/bin/nvcc" "case \$1 in" \
        "--version) echo 'Cuda compilation tools, release $2, V$2.0' ;;" \
        "--help) '$TEST_NVCC' --help | grep -v \"'sm_\"; echo \"$sms\" ;;" \
        "*) exec '$TEST_NVCC' \"\$@\" ;;" "esac"
}

# oldHelp VERSION STANDARDS SM... is the part of an old nvcc's --help that cuda.pri reads.
oldHelp() {
    echo '--Wno-deprecated-gpu-targets'
    [ "$1" != 10.2 ] || echo '--generate-dependencies-with-compile (-MD)'
    echo "Allowed values for this option:  $2."
    printf "'sm_%s'," "${@:3}"
}

# standInOldToolkit DIR VERSION STANDARDS SM... answers as CUDA 10.2 or older, and rejects the
# options and architectures that it lacked. The real nvcc then builds for its own oldest architecture.
standInOldToolkit() {
    needUnix
    local lacking='-MP|-no-err-no|all-warnings|-dlto|-std=c++17|-std=c++20|--list-gpu-code|--threads' sms
    sms=$(IFS='|' && echo "${*:4}")
    [ "$2" = 10.2 ] || lacking+='|-MD|-MMD|-MF|-MM'
    write "$1/help" "$(oldHelp "${@:2}")"
    write "$1/bin/nvcc" '#!/usr/bin/env bash' 'shopt -s extglob' 'kept=() codes=0' 'for argument; do case $argument in' \
        "--version) exec echo 'Cuda compilation tools, release $2, V$2.0' ;;" "--help) exec cat '$1/help' ;;" \
        "$lacking) echo \"nvcc fatal   : Unknown option '\$argument'\" >&2; exit 1 ;;" \
        "--generate-code=*_@($sms),code=*_@($sms)) codes=\$((codes + 1)) ;;" \
        '--generate-code=*) echo "nvcc fatal   : Unsupported gpu architecture in $argument" >&2; exit 1 ;;' \
        '*) kept+=("$argument") ;;' 'esac; done' \
        '[[ " $* " != *" -M "* || $codes -le 1 ]] || { echo "nvcc fatal   : -M with several architectures" >&2; exit 1; }' \
        "exec '$TEST_NVCC' \"\${kept[@]}\""
    chmod +x "$1/bin/nvcc"
}

# standInLayout DIR VERSION NVCC LIBRARY_DIR FILE... is a toolkit's folders, with empty files in
# them, and an nvcc that only answers questions.
standInLayout() {
    local file
    for file in include/host_config.h "${@:5}"; do write "$1/$file" ''; done
    write "$1/help" "$(oldHelp "$2" "'c++11','c++17'" 30 53)"
    script "$1/bin/$3" 'case $1 in' "--version) echo 'release $2,' ;;" "--help) cat '$1/help' ;;" \
        "*) echo '#\$ INCLUDES=\"-I$1/include\"'; echo '#\$ LIBRARIES= \"-L$1/$4\"' ;;" 'esac'
}

# standInCrossCompiler NAME says that it builds for another processor.
standInCrossCompiler() {
    onPath "$1" '[ "$1" != -dumpmachine ] || echo riscv64-linux-gnu'
}

# standInGpus CAPABILITY... is a machine with those GPUs, or with none.
standInGpus() {
    onPath nvidia-smi "[ $# -gt 0 ] && printf '%s\n' $*"
    export CUDA_VISIBLE_DEVICES=
}

# standInJetson CHIP
standInJetson() {
    printf 'nvidia,board\0nvidia,%s\0' "$1" >"$SCRATCH/compatible"
    export QMAKEFLAGS="${QMAKEFLAGS:-} CUDA_PRI_DEVICE_TREE=$SCRATCH/compatible"
}

# Leaves only what a test puts under $PLACES to be found.
hideToolkits() {
    unset CUDACXX
    PLACES=$SCRATCH/places
    export QMAKEFLAGS="${QMAKEFLAGS:-} CUDA_PRI_PLACES=$PLACES/cuda*"
}

# standInGcc NAME MAJOR is a compiler that says it is gcc MAJOR.
standInGcc() {
    onPath "$1" "exec '$(command -v g++)' -U__GNUC__ -D__GNUC__=$2 \"\$@\""
}
