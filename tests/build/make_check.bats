#!/usr/bin/env bats
# However `make check` is started, it runs the tests and fails when one does.

load helpers

# A copy of the project whose only unit test and only build test each fail on request.
copyWithTinyTests() {
    SOURCE=$SCRATCH/CudaConsole
    mkdir "$SOURCE" && cd "$SOURCE" || return
    copyTemplate
    rm tests/*/test_*.c tests/*/*.bats
    write tests/unit/test_tiny.c '#include "support.h"' '#include <stdlib.h>' \
        'TEST(tiny) { assert_null(getenv("FAIL_UNIT")); if (getenv("QUIT")) exit(0); }' \
        'TEST(skipped) { skip(); }'
    write tests/build/tiny.bats '@test "tiny" { [ -z "$FAIL_BUILD" ]; }'
    export QMAKEFLAGS="${QMAKEFLAGS:-} CONFIG+=no_cuda" # it compiles faster
    allowInnerBats
}

assertCheckTellsTheTruth() {
    makes check
    has '2 passed, 0 failed, 1 skipped'
    for variable in FAIL_UNIT FAIL_BUILD QUIT; do
        fails inBuild env "$variable=1" make check
        has '1 passed, 1 failed'
    done
}

@test "after bare qmake in a clone named CudaConsole, then after qmake on tests.pro there" {
    copyWithTinyTests
    BUILD=$SOURCE
    exits 0 "$QMAKE"
    makes
    assertProgramWorks "./$NAME"
    assertCheckTellsTheTruth
    PROJECT=tests.pro configure
    assertCheckTellsTheTruth
}

@test "in a shadow build of the program" {
    copyWithTinyTests
    PROJECT=CudaConsole.pro configure
    assertCheckTellsTheTruth
    makes distclean
    [ -z "$(ls -A "$BUILD")" ]
}

@test "a skip counts as a skip in the spelling of cmocka 1.1, cmocka 2 and bats" {
    for skip in 'not ok 2 # SKIP gpu' 'ok 2 # SKIP gpu' 'ok 2 - gpu # SKIP' 'ok 2 gpu # skip no GPU'; do
        script "$SCRATCH/stand-in" "printf '%s\\n' 1..2 'ok 1 - cpu' '$skip'"
        exits 0 env SUITES=unit "$ROOT/tests/run" "$SCRATCH/stand-in"
        has '1 passed, 0 failed, 1 skipped'
    done
}
