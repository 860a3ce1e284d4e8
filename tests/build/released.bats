#!/usr/bin/env bats
# Projects that were written for a release build with today's cuda.pri.

load helpers

COMMITS=(31addc0)

@test "the examples and the template of each release" {
    needToolkit
    for commit in "${COMMITS[@]}"; do
        unpackRelease "$commit"
        rm -r "$RELEASE"/cuda[.-]pri
        cp -R "$(dirname "$CUDA_PRI")"/cuda[.-]pri "$RELEASE"
        for file in "$RELEASE"/examples/*/*.pro "$RELEASE/CudaConsole.pro"; do
            case $file in
            */cudnn.pro) haveLibrary cudnn ;;
            */widgets.pro) haveWidgets ;;
            esac || { MISSING+=" ${file##*/}" && continue; }
            SOURCE=${file%/*} PROJECT=${file##*/} BUILD=$(mktemp -d "$SCRATCH/build.XXXXXX")
            configure
            makes
        done
        exits 0 "$BUILD/CudaConsole" --size 1000
        occurs 2 verified
    done
    [ -z "${MISSING:-}" ] || skip "the rest built, but a library is missing for$MISSING"
}

@test "a build folder of each release is brought up to date by make" {
    for commit in "${COMMITS[@]}"; do
        unpackRelease "$commit"
        cp -R "$RELEASE"/cuda[.-]pri .
        CUDA_PRI=cuda.pri project
        build
        later && rm -r cuda[.-]pri && cp -R "$(dirname "$CUDA_PRI")"/cuda[.-]pri . && kernel kernel.cu answer 7
        makes
        prints 7
        makes
        has 'Nothing to be done'
    done
}
