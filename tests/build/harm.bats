#!/usr/bin/env bats
# No harm: cuda.pri deletes only what it made, never hangs, and builds where a C++ project builds.

load helpers

# under FOLDER moves the test's project and build folders there.
under() {
    SOURCE=$SCRATCH/$1/src BUILD=$SCRATCH/$1/b
    mkdir -p "$SOURCE" "$BUILD"
    cd "$SOURCE" || return
}

# awkwardName VARIABLE STEM gives two letters, perhaps an awkward character or two, and the stem.
# Files named like each piece are put wherever a careless rm would look.
awkwardName() {
    local character name=qa
    while chance 45; do
        pick character ' ' '!' '"' '#' '$' % '&' "'" '(' ')' '*' + , - : ';' '<' '=' '>' '?' @ '[' "\\" ']' ^ '`' '{' '|' '}' '~' é
        name+=${character}z
    done
    printf -v "$1" %s "$name$2"
    BYSTANDERS+=(qa qaz "z$2" "qa_z$2")
}

# awkwardProject EXTENSION LIST writes the project of one case, with C++ or with CUDA.
awkwardProject() {
    local folder name
    under "$CASE_NUMBER$1/$parent"
    [ "$place" = beside ] || BUILD=$SOURCE
    answerPrinter main.c
    write "$header" '#define VALUE 1'
    write "$source.$1" "#include <$header>" 'extern "C" int answer(void) { return VALUE; }'
    write list "$SOURCE/$source.$1"
    cp -R "$(dirname "$CUDA_PRI")"/cuda[.-]pri .
    bareProject 'SOURCES += main.c' "$2 += \$\$cat(list, lines)" "CONFIG += $config"
    [ "$1" = cpp ] || addLines app.pro 'include(cuda.pri)'
    for folder in "$SCRATCH/$CASE_NUMBER$1" "$SOURCE" "$BUILD"; do
        for name in "${BYSTANDERS[@]}"; do [ -e "$folder/$name" ] || touch "$folder/$name"; done
    done
}

buildsInTime() {
    run inBuild "$QMAKE" "$SOURCE/app.pro"
    [ "$status" -eq 0 ] && run inBuild timeout 60 make
    [ "$status" -eq 0 ]
}

listFiles() {
    find "$SCRATCH/${CASE_NUMBER}cu" -type f ! -name .qmake.stash ! -name cuda_pri_configure.prf | sort
}

harmCase() {
    local parent folder source headers header place config before BYSTANDERS=()
    awkwardName parent top
    awkwardName folder gpu
    awkwardName source kernel
    awkwardName headers include
    awkwardName header value
    # No #include <> can name a >, and nvcc cannot list the other two.
    source=$folder/$source header=$headers/$header.h
    header=${header//[>\"\\]/_}
    pick place beside inside
    pick config release cuda_rdc debug_and_release
    CASE+=": $parent, $source, $header, built $place, with $config"

    awkwardProject cu CUDA_SOURCES
    before=$(listFiles)
    if buildsInTime; then
        later && write "$header" '#define VALUE 2'
        makes
        prints 2
        makes
        lacks ' -o '
        makes clean
        makes distclean
    elif [[ $output != *'cuda.pri: '*' has the character '* ]]; then
        [ "$status" -ne 124 ] || fail "make did not end"
        local ours=$output
        awkwardProject cpp SOURCES
        ! buildsInTime || fail "C++ builds here, and CUDA does not:" "$ours"
        return
    fi
    diff <(echo "$before") <(listFiles)
}

@test "generated: awkward names build or are named, and cleaning removes only what was made" {
    needToolkit
    forEachCase 10 harmCase
}

@test "a project under a\$b builds, with a header in lib:2" {
    under 'a$b'
    cp -R "$(dirname "$CUDA_PRI")"/cuda[.-]pri .
    CUDA_PRI=cuda.pri project 'CONFIG += debug_and_release'
    write lib:2/value.h '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "lib:2/value.h"'
    buildsInTime
    later && write lib:2/value.h '#define VALUE 2'
    makes
    prints 2
    makes clean
}

@test "a folder whose name nvcc would run, or that make clean would misread, is refused" {
    under '`touch ran`'
    project
    refused 'has the character ` in it' 'Rename'
    under plain
    project 'CUDA_OBJECTS_DIR = R&D'
    refused 'R&D has the character &'
}

@test "an nvidia-smi that fails is quoted, one that hangs is given up on, and CUDA_ARCH is offered" {
    project
    export CUDA_VISIBLE_DEVICES=
    onPath nvidia-smi 'echo "Failed to initialize NVML: Driver/library version mismatch"' 'exit 18'
    configure
    has WARNING 'Driver/library version mismatch' 'CUDA_ARCH = '
    onPath nvidia-smi 'sleep 100'
    exits 0 inBuild timeout 30 "$QMAKE" "$SOURCE/app.pro"
    has WARNING 'no answer in' 'CUDA_ARCH = '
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
