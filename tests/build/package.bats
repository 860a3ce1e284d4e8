#!/usr/bin/env bats
# The ways that the project reaches a user: an archive, a submodule, one file, and make install.

load helpers

# Makes a release in $RELEASE, once for this file.
release() {
    git -C "$ROOT" ls-files --error-unmatch cuda.pri >/dev/null 2>&1 || skip "this is not a git checkout"
    RELEASE="$SHARED/my release"
    [ -d "$RELEASE" ] || exits 0 "$ROOT/scripts/package" "$RELEASE"
}

oneFileProject() {
    release
    cp "$RELEASE/cuda.pri" .
    CUDA_PRI=cuda.pri project "$@"
}

@test "the archive builds and runs, shows its version, and installs under PREFIX" {
    release
    tar -xzf "$RELEASE"/CudaConsole-*.tar.gz
    [ "$(ls)" = CudaConsole ]
    [ -x CudaConsole/scripts/run ]
    BUILD=$SOURCE/CudaConsole
    exits 0 inBuild "$QMAKE" "PREFIX=$SCRATCH/first prefix"
    makes install
    assertProgramWorks "$SCRATCH/first prefix/bin/$NAME"
    makes install "PREFIX=/second prefix" "INSTALL_ROOT=$SCRATCH"
    [ -x "$SCRATCH/second prefix/bin/$NAME" ]
    makes uninstall
    [ ! -e "$SCRATCH/first prefix/bin/$NAME" ]

    makes cuda-info
    [ -f "$RELEASE/CudaConsole-$(sed -n 's/^cuda.pri *\(.*\), in .*/\1/p' <<<"$output").tar.gz" ]
}

@test "a submodule works for the project around it, and builds the template" {
    release
    tar -xzf "$RELEASE"/CudaConsole-*.tar.gz -C "$SCRATCH"
    (cd "$SCRATCH/CudaConsole" && git init -q && git add . && git -c user.name=test -c user.email= commit -qm release)
    git init -q
    git -c protocol.file.allow=always submodule -q add "$SCRATCH/CudaConsole" third-party/cuda
    CUDA_PRI=third-party/cuda/cuda.pri project
    build
    prints 42

    rm "$BUILD"/*
    PROJECT=third-party/cuda/CudaConsole.pro build
    assertProgramWorks "$BUILD/$NAME"
    [ -z "$(git -C third-party/cuda status --porcelain --ignored)" ]
}

@test "the one-file edition builds, sees later settings, and leaves nothing behind" {
    oneFileProject 'DEFINES += LATE=5' 'CONFIG += cuda_rdc' 'more.files = more.cu' 'more.defines = MORE' 'CUDA_SOURCES += more'
    kernel kernel.cu answer LATE
    kernel more.cu more MORE
    before=$(ls -A)
    build
    prints 5
    configure
    makes
    has 'Nothing to be done'
    makes distclean
    [ -z "$(ls -A "$BUILD")" ]
    [ "$(ls -A)" = "$before" ]
}

@test "packaging refuses to overwrite a cuda.pri that has its folder" {
    release
    cp -R "$ROOT"/{cuda.pri,cuda-pri} .
    fails "$ROOT/scripts/package" .
    has 'Choose another'
    cmp cuda.pri "$ROOT/cuda.pri"
}

@test "a PREFIX that starts with a tilde is in the home folder" {
    export HOME=$SCRATCH
    SOURCE=$ROOT PROJECT=CudaConsole.pro configure CONFIG+=no_cuda 'PREFIX=~/first'
    makes install
    makes install 'PREFIX=~/second'
    [ -x "$HOME/first/bin/$NAME" ]
    [ -x "$HOME/second/bin/$NAME" ]
}
