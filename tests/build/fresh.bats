#!/usr/bin/env bats
# Fresh: after any change, make gives what a clean build would, and compiles nothing else.

load helpers

# Each edit says in STALE which sources it may have compiled again.
EDITS=(editSource editHeader includeNewHeader editSystemHeader toggleSource moveSource moveModule changeDefine
    changeNvccFlag changeEnvironment renameTarget toggleRdc toggleUnity switchToolkit loseDepfiles loseRecords)

flip() {
    if [ "${!1}" = "$2" ]; then printf -v "$1" %s "$3"; else printf -v "$1" %s "$2"; fi
}

writeProject() {
    bareProject INCLUDE "TARGET = $PROGRAM" 'SOURCES += main.c' "CUDA_DIR = $SCRATCH/toolkit" "CONFIG += $RDC $UNITY" \
        "CUDA_SOURCES += $FOLDER/kernel.cu $EXTRA" "CUDA_PTX_SOURCES += $MODULE/module.cu" \
        "DEFINES += DEFINED=$DEFINED" "NVCCFLAGS += -DFLAG=$FLAG" 'QMAKE_CXXFLAGS += -isystem $$shell_quote($$PWD/vendor)'
}

writeKernel() {
    kernel "$1/kernel.cu" answer "printf(\"$1 $2 %d %d %d %d %d %d\\n\", HEADER, VENDOR, DEFINED, FLAG, TOOLKIT, ENVIRONMENT)" \
        '#include <stdio.h>' '#include <vendor.h>' '#include "header.h"'
}

editSource() { writeKernel "$FOLDER" "$CASE_NUMBER" && STALE=kernel; }
editHeader() { write "$HEADER" "#define HEADER $CASE_NUMBER" && STALE='kernel|module'; }
includeNewHeader() { rm -f new*.h && HEADER=new$CASE_NUMBER.h && write header.h "#include \"$HEADER\"" && editHeader; }
editSystemHeader() { write vendor/vendor.h "#define VENDOR $CASE_NUMBER" && STALE=kernel; }
toggleSource() { flip EXTRA extra.cu '' && writeProject && STALE=extra; }
moveSource() { flip FOLDER a b && writeProject && STALE=kernel; }
moveModule() { flip MODULE a b && writeProject && STALE=module; }
changeDefine() { DEFINED=$CASE_NUMBER && writeProject; }
changeNvccFlag() { FLAG=$CASE_NUMBER && writeProject && STALE='kernel|module|extra'; }
changeEnvironment() { export NVCC_APPEND_FLAGS=-DENVIRONMENT=$CASE_NUMBER && STALE='kernel|module|extra'; }
renameTarget() { flip PROGRAM one two && writeProject && STALE=nothing; }
toggleRdc() { flip RDC cuda_rdc '' && writeProject && STALE='kernel|extra'; }
toggleUnity() { flip UNITY cuda_unity '' && writeProject && STALE='kernel|extra'; }
switchToolkit() { flip TOOLKIT 1 2 && ln -sfn "toolkit$TOOLKIT" "$SCRATCH/toolkit"; }
loseDepfiles() { rm "$BUILD"/*.d && editHeader && STALE='kernel|module|extra'; }
loseRecords() { rm "$BUILD"/.*.cuda-*; }

startProject() {
    needToolkit
    PROGRAM=one RDC=cuda_rdc UNITY='' FOLDER=a MODULE=a EXTRA=extra.cu HEADER=header.h DEFINED=0 FLAG=0 TOOLKIT=2 CASE_NUMBER=0
    for name in 1 2; do script "$SCRATCH/toolkit$name/bin/nvcc" "exec '$TEST_NVCC' -DTOOLKIT=$name \"\$@\""; done
    for name in a b; do
        writeKernel $name 0
        write $name/module.cu '#include "header.h"' "__device__ int ${name}[] = {HEADER, DEFINED, FLAG, TOOLKIT, ENVIRONMENT};"
    done
    write main.c '#include <stdio.h>' 'int answer(void), extra(void) __attribute__((weak));' \
        'int main(void) { answer(); printf("%d %d\n", DEFINED, extra ? extra() : 0); return 0; }'
    kernel extra.cu extra 'DEFINED + 100 * FLAG + 10000 * TOOLKIT'
    editHeader && editSystemHeader && changeEnvironment && switchToolkit && writeProject
    build
}

result() {
    "$BUILD/$PROGRAM" && cat "$BUILD/module.ptx"
}

# Every edit comes once before any comes again.
freshCase() {
    [ ${#LEFT[@]} -gt 0 ] || LEFT=("${EDITS[@]}")
    roll ${#LEFT[@]}
    local edit=${LEFT[ROLL]}
    LEFT=("${LEFT[@]:0:ROLL}" "${LEFT[@]:ROLL+1}")
    HISTORY+=" $edit" CASE+=", after:$HISTORY" STALE='.*'
    later && "$edit"
    # Some edits pile up before a build.
    if [ ${#LEFT[@]} -gt 0 ] && chance 30; then
        PILED+="$STALE|"
        return
    fi

    # The two share a batch, which goes by kernel's name.
    [[ -z $UNITY || ! $PILED$STALE =~ kernel|extra ]] || STALE+='|kernel'
    makes
    exits 1 grep -vE "^($PILED$STALE)\.cu?\$" <(grep -oE '\w+\.cu?( -o |$)' <<<"$output" | sed 's/ .*//')
    PILED=
    makes
    has 'Nothing to be done'
    mkdir "$SCRATCH/clean"
    BUILD=$SCRATCH/clean build
    diff <(result) <(BUILD=$SCRATCH/clean result)
    rm -r "$SCRATCH/clean"
}

@test "generated: after each edit make gives what a clean build gives, and then does nothing" {
    startProject
    LEFT=() HISTORY='' PILED=''
    forEachCase ${#EDITS[@]} freshCase
}

@test "two Makefiles that share an object each get their own" {
    project
    kernel kernel.cu answer X
    for name in 1 2; do configure -o "Makefile.$name" -after "TARGET=app$name" "DEFINES+=X=$name"; done
    for name in 1 2 1; do
        later && makes -f "Makefile.$name"
        PROGRAM=app$name prints "$name"
    done
}

@test "a patch release in the toolkit's place recompiles, even if its files are older" {
    project "CUDA_DIR = $SCRATCH/toolkit" 'CONFIG += debug_and_release'
    kernel kernel.cu answer PATCH
    for patch in 1 2; do
        script new "[ \$1 != --version ] || exec echo 'release 12.0, V12.0.$patch'" "exec '$TEST_NVCC' -DPATCH=$patch \"\$@\""
        touch -t 202001010000 new
        mkdir -p ../toolkit/bin && mv new ../toolkit/bin/nvcc
        [ "$patch" = 2 ] || configure
        later && makes
        prints "$patch"
    done
    rm "$BUILD"/*/.*.cuda-*
    makes
    lacks warning
    prints 2
}

@test "make install in another environment, as under sudo, compiles nothing" {
    project 'target.path = $$OUT_PWD/installed' 'INSTALLS += target'
    NVCC_APPEND_FLAGS=-DMINE build
    makes install
    lacks kernel.cu
}

@test "a header that a target names by its full path is made first, and followed" {
    project 'v.target = $$OUT_PWD/v.h' 'v.depends = $$PWD/v.in' 'v.commands = sleep 1 && cp $$shell_quote($$PWD/v.in) v.h' \
        'QMAKE_EXTRA_TARGETS += v'
    kernel kernel.cu answer V '#include "v.h"'
    configure
    for value in 1 2; do
        later && write v.in "#define V $value"
        makes
        prints "$value"
    done
}

@test "a rule of the project's own can generate CUDA_SOURCES" {
    project 'CUDA_SOURCES =' 'TEMPLATES = made.in' 'copy.input = TEMPLATES' 'copy.output = ${QMAKE_FILE_BASE}.cu' \
        'copy.commands = cp ${QMAKE_FILE_IN} ${QMAKE_FILE_OUT}' 'copy.variable_out = CUDA_SOURCES' 'QMAKE_EXTRA_COMPILERS += copy'
    kernel made.in answer 7
    build
    prints 7
}

@test "a wildcard that matches nothing draws a warning" {
    project 'CUDA_SOURCES += kernel/*.cu'
    configure
    has 'WARNING: cuda.pri: CUDA_SOURCES has kernel/*.cu, which matches no file'
}

@test "a changed define reaches host code, moc and the precompiled header" {
    needToolkit
    write stable.h '#ifndef STABLE_H' '#define STABLE_H' 'enum { stable = MODE };' '#endif'
    write thing.h '#include <QObject>' 'class Thing : public QObject { Q_OBJECT' '#if MODE == 1' 'Q_INVOKABLE void one() {}' '#endif' '};'
    write main.cpp '#include "stable.h"' '#include "thing.h"' '#include <stdio.h>' \
        'int main() { printf("%d %d\n", stable, Thing::staticMetaObject.indexOfMethod("one()") >= 0); }'
    addLines app.pro 'QT = core' 'CONFIG += precompile_header' 'CONFIG -= app_bundle' INCLUDE 'SOURCES += main.cpp' \
        'HEADERS += thing.h' 'PRECOMPILED_HEADER = stable.h'
    for expected in '1 1' '2 0'; do
        later && configure "DEFINES+=MODE=${expected% *}"
        makes
        prints "$expected"
    done
}

@test "make recovers when the folders of objects and modules are deleted" {
    project 'OBJECTS_DIR = objects' 'DESTDIR = bin' 'CUDA_PTX_SOURCES += kernel.cu'
    build
    for folder in objects bin; do
        rm -r "${BUILD:?}/$folder"
        makes
        [ -s "$BUILD/bin/kernel.ptx" ]
        PROGRAM=bin/app prints 42
    done
}
