#!/usr/bin/env bats
# CUDA_ARCH and its default. Most of these use a stand-in toolkit, so that one list of
# architectures works with whatever the real toolkit is.

load helpers

wideToolkit() {
    project
    standInToolkit "$SCRATCH/wide" 12.9 100 101 120 20 21 32 53 62 72 75 80 86 87 90 90a
    export CUDACXX=$SCRATCH/wide/bin/nvcc
}

# gives CODES [QMAKE ARGUMENT...] compares what nvcc would be told to generate.
gives() {
    nvccCommands "${@:2}"
    # An old nvcc's pass for the headers comes first.
    codes=$(grep -oE ',code=[a-z_0-9]+' <<<"${output##* -M }" | cut -d= -f2 | xargs)
    [ "$codes" = "$1" ] || fail "${*:2} gave: $codes" "expected: $1"
}

@test "every spelling of one architecture" {
    wideToolkit
    for arch in 62 6.2 sm_62 SM_62 sm62 6.2+PTX tx2 TX2 'Jetson TX2' jetson-tx2; do
        gives 'sm_62 compute_62' "CUDA_ARCH=$arch"
    done
    gives compute_62 CUDA_ARCH=compute_62
    gives compute_62 CUDA_ARCH=62-Virtual
    gives sm_62 CUDA_ARCH=6.2-real
    gives 'sm_90a compute_90a' CUDA_ARCH=90A
    gives 'sm_120 compute_120' CUDA_ARCH=12.0
    gives 'sm_21 compute_20' CUDA_ARCH=21
    has 'arch=compute_20,code=sm_21'
}

@test "an architecture with a letter does not take the place of the PTX that newer GPUs run" {
    wideToolkit
    gives 'sm_80 sm_90 sm_90a compute_90 compute_90a' 'CUDA_ARCH=80 90 90a'
    gives 'sm_80 sm_90a compute_80 compute_90a' 'CUDA_ARCH=90a 80'
    gives compute_90 -after 'CUDA_ARCH=90a 100' CUDA_SOURCES= CUDA_PTX_SOURCES=kernel.cu
}

@test "lists are sorted, and the highest gets PTX" {
    wideToolkit
    for list in '100 62 75' '100,62, 75' '75;100;62;62'; do
        gives 'sm_62 sm_75 sm_100 compute_100' "CUDA_ARCH=$list"
    done
    gives 'sm_75 sm_90 compute_75' 'CUDA_ARCH=75 90-real'
    gives 'sm_90 compute_75 compute_90' 'CUDA_ARCH=compute_75 sm_90'
    gives 'sm_20 sm_80 sm_90 sm_100 sm_120 compute_120' CUDA_ARCH=all-major
    gives 'sm_20 sm_21 sm_32 sm_53 sm_62 sm_72 sm_75 sm_80 sm_86 sm_87 sm_90 sm_100 sm_101 sm_120 compute_120' CUDA_ARCH=ALL
}

@test "boards" {
    wideToolkit
    gives 'sm_32 sm_53 sm_72 sm_87 sm_101 compute_101' 'CUDA_ARCH=tk1 nano tx1 xavier orin thor'
    gives 'sm_87 compute_87' 'CUDA_ARCH=Orin Nano'
    gives 'sm_72 compute_72' CUDA_ARCH=xavier-nx
    standInToolkit "$SCRATCH/wide" 13.0 75 110
    gives 'sm_110 compute_110' CUDA_ARCH=thor
}

@test "a family is those of its architectures that the toolkit builds" {
    wideToolkit
    gives 'sm_80 sm_86 sm_87 compute_87' CUDA_ARCH=Ampere
    gives 'sm_32 sm_53 sm_62 sm_72 sm_75 sm_90 sm_100 sm_101 sm_120 compute_120' 'CUDA_ARCH=kepler,maxwell pascal;volta turing hopper BLACKWELL'
    gives 'sm_90 compute_75' 'CUDA_ARCH=hopper-real turing-virtual'
    addLines app.pro 'CUDA_ARCH = Ada Lovelace' "CUDA_NVCC = $CUDACXX"
    refused 'CUDA_ARCH = Ada Lovelace needs sm_89'
    addLines app.pro 'CUDA_ARCH = amper'
    refused '"amper", which is not an architecture' 'a family: kepler'
}

@test "the default is CUDAARCHS, else the Jetson, else the GPUs, else the oldest" {
    wideToolkit
    standInGpus
    gives 'sm_20 compute_20'
    configure CUDA_ARCH=native
    has 'no GPU was found'
    standInGpus 8.6 7.5 8.6
    gives 'sm_75 sm_86 compute_86'
    gives 'sm_62 sm_75 sm_86 compute_86' 'CUDA_ARCH=native tx2'
    standInJetson tegra186
    gives 'sm_62 compute_62'
    export CUDAARCHS='80-real;90'
    gives 'sm_80 sm_90 compute_90' CUDA_ARCH=
    gives 'sm_53 compute_53' CUDA_ARCH=53
}

@test "a GPU newer than the toolkit gets PTX" {
    wideToolkit
    standInGpus 15.0
    gives compute_120
}

@test "a GPU older than the toolkit is an error, unless there is a newer one too" {
    project
    standInGpus 2.0
    refused "this machine's GPU needs sm_20" 'Install an older CUDA'
    standInGpus 2.0 8.0
    configure
    has 'WARNING' 'older GPU, sm_20' 'sm_80 compute_80'
}

@test "a cross build does not look at this machine's GPU" {
    project
    standInGpus 5.3
    standInCrossCompiler board-g++
    standInLayout "$SCRATCH/sdk" 10.2 nvcc targets/riscv64-linux/lib targets/riscv64-linux/lib/libcudart_static.a
    gives 'sm_30 compute_30' CUDA_HOST_COMPILER=board-g++ "CUDA_DIR=$SCRATCH/sdk"
}

@test "an architecture that the toolkit lacks is named, with the way out" {
    project 'CUDA_ARCH = tk1'
    hideToolkits
    export CUDACXX=$TEST_NVCC
    refused 'CUDA_ARCH = tk1 needs sm_32' "builds sm_$(toolkitSms | head -n 1) to" 'older CUDA'
    project 'CUDA_ARCH = 990'
    refused 'needs sm_990' 'newer CUDA'
    project 'CUDA_ARCH = 80 pascal.*'
    refused '"pascal.*", which is not an architecture' tx2
}

@test "an architecture in NVCCFLAGS replaces ours" {
    project 'CUDA_ARCH = 86'
    for flags in '-arch=sm_80' '-arch sm_80' '--gpu-architecture=sm_80' '-gencode arch=compute_80,code=sm_80'; do
        nvccCommands "NVCCFLAGS=$flags"
        occurs 1 sm_80
        lacks _86
    done
}

@test "the real nvcc compiles for exactly the architectures named" {
    project 'CUDA_ARCH = 8.0, sm_75'
    kernel kernel.cu answer 42 '#ifdef __CUDA_ARCH__' '#define TEXT(x) #x' '#define VALUE(x) TEXT(x)' \
        '#pragma message("device pass " VALUE(__CUDA_ARCH__))' '#endif'
    configure
    makes
    [ "$(grep -oE 'device pass [0-9]+' <<<"$output" | sort -u | xargs)" = 'device pass 750 device pass 800' ]
    prints 42
}

@test "CUDA_ARCH may hold nvcc's own options, as old rules wrote them" {
    wideToolkit
    gives sm_75 'CUDA_ARCH=-gencode arch=compute_75,code=sm_75'
    gives 'sm_62 sm_86 compute_86' \
        'CUDA_ARCH=-gencode=arch=compute_62,code=sm_62 --generate-code arch=compute_86,code=[sm_86,compute_86]'
    gives 'sm_80 compute_80' 'CUDA_ARCH=-arch=sm_80'
}
