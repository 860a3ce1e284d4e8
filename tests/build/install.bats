#!/usr/bin/env bats
# scripts/install and CONFIG += cuda, for a user whose home is a scratch folder.

load helpers

setup() {
    startTest
    [ "$(uname)" = Linux ] || skip "elsewhere, qmake keeps its settings outside HOME"
    unset XDG_CONFIG_HOME XDG_DATA_HOME QMAKEFEATURES
    export HOME="$SCRATCH/my hôme" QMAKE
    WIZARD=$HOME/.config/QtProject/qtcreator/templates/wizards/cuda-console
}

installs() {
    exits 0 "$ROOT/scripts/install" "$@"
}

# featureProject LINE... is the usual project with CONFIG += cuda in place of the include.
featureProject() {
    project
    installs
    bareProject 'CONFIG += cuda' 'SOURCES += main.c' "$@"
}

staysOut() {
    configure
    lacks cuda.pri
    exits 1 grep -e HAVE_CUDA -e cuda-info "$BUILD/Makefile"
}

@test "CONFIG += cuda builds, with Qt's paths, the project's settings and debug_and_release" {
    featureProject 'CUDA_SOURCES += kernel.cu' 'CONFIG += qt debug_and_release' 'QT = core' 'DEFINES += MINE=7'
    kernel kernel.cu answer 'MINE + (QT_VERSION < 0)' '#include <qglobal.h>'
    build
    prints 7
    makes cuda-info
    has "in $HOME/.local/share/cuda-pri"
}

@test "a .cu in SOURCES, or CUDA_LIBS alone, is work for the feature" {
    for line in 'SOURCES += kernel.cu' 'CUDA_LIBS += cufft'; do
        featureProject "$line"
        configure
        occurs 1 'cuda.pri: CUDA'
    done
}

@test "load(cuda) gives cudaAvailable()" {
    featureProject
    bareProject 'load(cuda)' 'SOURCES += main.c' 'cudaAvailable(): CUDA_SOURCES += kernel.cu'
    build
    prints 42
}

@test "a project's own copy wins" {
    featureProject INCLUDE 'CUDA_SOURCES += kernel.cu'
    configure
    occurs 1 'cuda.pri: '
    makes cuda-info
    has "in $(dirname "$CUDA_PRI")"
}

@test "it stays out of a project with its own rule, feature or private switch" {
    rule=('CUDA_SOURCES += kernel.cu' 'cu.input = CUDA_SOURCES' 'cu.output = ${QMAKE_FILE_BASE}.o'
        'cu.commands = clang -c ${QMAKE_FILE_IN}' 'QMAKE_EXTRA_COMPILERS += cu')
    featureProject "${rule[@]}"
    staysOut
    featureProject 'SOURCES += kernel.cu' 'QMAKE_CXX = nvcc'
    staysOut
    featureProject 'cuda { CUDA_LIBS = -lcudart' 'LIBS += $$CUDA_LIBS }'
    staysOut

    featureProject
    write .qmake.conf ''
    write features/cuda.prf "${rule[@]}"
    staysOut
    grep -q 'clang -c' "$BUILD/Makefile"
}

@test "installing twice and uninstalling keep the user's feature paths" {
    "$QMAKE" -set QMAKEFEATURES '/my features:/more'
    installs
    installs
    [ "$("$QMAKE" -query QMAKEFEATURES)" = "/my features:/more:$HOME/.local/share/cuda-pri/features" ]
    installs --uninstall
    [ "$("$QMAKE" -query QMAKEFEATURES)" = '/my features:/more' ]
}

@test "uninstalling leaves no file and no setting, even twice" {
    installs
    installs --uninstall
    installs --uninstall
    [ -z "$(find "$HOME" -type f ! -name QMake.conf)" ]
    output=$("$QMAKE" -query) lacks QMAKEFEATURES
    fails "$ROOT/scripts/install" --remove
    has usage
}

@test "the scripts find Qt 5 where the qmake on PATH is a chooser with nothing chosen" {
    [ -x /usr/lib/qt5/bin/qmake ] || skip "Debian's Qt 5 is not installed"
    unset QMAKE
    for name in qmake qmake6 qmake-qt5; do onPath "$name" 'echo "qmake: could not find a Qt installation" >&2' false; done
    installs
    /usr/lib/qt5/bin/qmake -query QMAKEFEATURES | grep cuda-pri/features
}

@test "the wizard lists every part of cuda.pri, and has every file that it lists" {
    installs
    python3 - "$WIZARD" "$ROOT" <<'PYTHON'
import json, os, sys
wizard, root = sys.argv[1:]
sources = [entry["source"] for entry in json.load(open(wizard + "/wizard.json"))["generators"][0]["data"]]
assert {"cuda-pri/" + name for name in os.listdir(root + "/cuda-pri")} <= set(sources)
for example in "minimal", "cufft":
    assert all(os.path.isfile(os.path.join(wizard, name.replace("%{Example}", example))) for name in sources)
    assert "../" not in open("{0}/{1}/{1}.pro".format(wizard, example)).read()
PYTHON
}

@test "a checkout in the folder that it installs to is refused, and outlives an uninstall" {
    checkout=$HOME/.local/share/cuda-pri
    mkdir -p "$checkout"
    cp -R "$ROOT"/{cuda.pri,cuda-pri,features,scripts,examples,qtcreator} "$checkout"
    before=$(find "$checkout" | sort)
    for installer in "$checkout/scripts/install" "$ROOT/scripts/install"; do
        fails "$installer"
        has "$checkout/" 'not installed by this script'
        exits 0 "$installer" --uninstall
        [ "$(find "$checkout" | sort)" = "$before" ]
    done
}

@test "installing again and uninstalling leave the user's own files" {
    installs
    write "$HOME/.local/share/cuda-pri/features/mine.prf" ''
    write "$WIZARD/notes.txt" ''
    installs
    installs --uninstall
    [ "$(find "$HOME" -type f ! -name QMake.conf -exec basename {} \; | sort | xargs)" = 'mine.prf notes.txt' ]
}

@test "what release 1.0.0 installed is updated, and removed" {
    unpackRelease 31addc0
    for first in '' --uninstall; do
        exits 0 "$RELEASE/scripts/install"
        installs $first
        installs --uninstall
        [ -z "$(find "$HOME" -type f ! -name QMake.conf)" ]
    done
}

@test "CDPATH and a relative XDG_DATA_HOME change nothing" {
    cd "$ROOT"
    exits 0 env CDPATH=.:/tmp XDG_DATA_HOME=data XDG_CONFIG_HOME=config scripts/install
    [ "$("$QMAKE" -query QMAKEFEATURES)" = "$HOME/.local/share/cuda-pri/features" ]
    [ -f "$WIZARD/wizard.json" ]
}
