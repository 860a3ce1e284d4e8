#!/usr/bin/env bats
# No harm: cuda.pri deletes only what it made, never hangs, and builds where a C++ project builds.

load helpers

# under FOLDER moves the test's project and build folders there.
under() {
    SOURCE=$SCRATCH/$1/src BUILD=$SCRATCH/$1/b
    mkdir -p "$SOURCE" "$BUILD"
    cd "$SOURCE" || return
}

@test "distclean under R&D leaves the file R alone" {
    under 'R&D'
    write "$SCRATCH/R" mine
    project
    build
    makes distclean
    [ -f "$SCRATCH/R" ]
    [ -z "$(ls -A "$BUILD")" ]
}

@test "distclean in a copy of a built tree leaves the original alone" {
    under original
    project
    build
    before=$(ls -A "$BUILD")
    cp -a "$SCRATCH/original" "$SCRATCH/copy"
    BUILD=$SCRATCH/copy/b makes distclean
    [ "$(ls -A "$BUILD")" = "$before" ]
}
