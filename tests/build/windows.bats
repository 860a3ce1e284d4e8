#!/usr/bin/env bats
# What is particular to Windows, on its real tools under Wine. `scripts/matrix windows` runs these.

load helpers

setup() {
    startTest
    needWindows
}

@test "each example builds in debug and release without a warning, and starts" {
    for name in minimal cufft driver-api; do
        BUILD=$SCRATCH/$name && mkdir "$BUILD"
        WINDOWS_DEFAULTS=1 SOURCE=$ROOT/examples/$name PROJECT=$name.pro build CONFIG+=build_all
        for half in debug release; do
            [ -e "$BUILD/$half/$name.exe" ]
            # That one cannot start without a driver.
            [ $name = driver-api ] || { exits 1 "$BUILD/$half/$name" && has 'CUDA failed: '; }
        done
    done
    for half in debug release; do
        BUILD=$SCRATCH/$half && mkdir "$BUILD"
        WINDOWS_DEFAULTS=1 SOURCE=$ROOT/examples/static-library PROJECT=static-library.pro build CONFIG+=$half
        exits 1 "$BUILD/app/app"
        has 'CUDA failed: '
    done
}

# templateIn HALF LIBRARY
templateIn() {
    qmakeHas "exists(\$\$[QT_INSTALL_LIBS]/Qt?$2.lib)" || skip "this Qt has no $1 QtCore"
    WINDOWS_DEFAULTS=1 SOURCE=$ROOT PROJECT=CudaConsole.pro build "CONFIG+=$1"
    assertProgramWorks "$BUILD/$1/${NAME:?}"
}

@test "the template builds in release without a warning, and verifies" {
    templateIn release Core
}

@test "the template builds in debug without a warning, and verifies" {
    templateIn debug Cored
}

@test "a device link passes -W4 -WX, beside the system's libraries" {
    project 'CONFIG += cuda_rdc' 'QMAKE_CXXFLAGS_WARN_ON = /W4 /WX' 'LIBS += ws2_32.lib -luser32'
    build
    prints 42
}

@test "each C runtime links without a warning" {
    project 'CONFIG += cuda_rdc' 'QMAKE_CXXFLAGS_RELEASE = $$RUNTIME' 'QMAKE_CFLAGS_RELEASE = $$RUNTIME'
    kernel kernel.cu answer 'int(std::to_string(1234).size())' '#include <string>'
    for runtime in -MT -MTd /MD; do
        later && build "RUNTIME+=$runtime"
        prints 4
    done
}

@test "a debug build writes no vc140.pdb, and distclean leaves nothing of CUDA's" {
    project 'CONFIG += debug cuda_rdc' 'NVCCFLAGS += -g'
    build
    [ ! -e "$BUILD/vc140.pdb" ]
    makes distclean
    [ -z "$(find "$BUILD" -type f ! -name 'app.*db')" ] || fail "$(ls -A "$BUILD")"
}

@test "CUDA_HOST_COMPILER may be another toolset's cl, which gets its own headers" {
    project 'CONFIG += cuda_rdc'
    toolset=$SCRATCH/VC/Tools/MSVC/14.29.0
    mkdir -p "$toolset/bin/Hostx64"
    for name in vcvars64 vcvarsall; do write "$SCRATCH/VC/Auxiliary/Build/$name.bat" ''; done # nvcc looks for them
    cp -rs "$(dirname "$(find "$WINDOWS_KIT/" -ipath '*/Hostx64/x64/cl.exe' | head -n 1)")" "$toolset/bin/Hostx64/x64"
    write "$toolset/include/mine.h" '#define MINE 7'
    kernel kernel.cu answer MINE '#include <mine.h>'
    addLines main.c '#if __has_include(<mine.h>)' '#error' '#endif'
    build "CUDA_HOST_COMPILER=Z:$toolset/bin/Hostx64/x64/cl.exe"
    prints 7
}

@test "an edited project file takes effect by the second make, or with debug_and_release by the first" {
    project 'DEFINES += VALUE=1'
    kernel kernel.cu answer VALUE
    build
    sleep 1 && addLines app.pro 'DEFINES = VALUE=2'
    run inBuild make
    [ "$status" -eq 0 ] || has 'Run it again' # jom may find nothing to do instead
    makes
    prints 2

    BUILD=$SCRATCH/halves && mkdir "$BUILD"
    WINDOWS_DEFAULTS=1 build
    later && addLines app.pro 'DEFINES = VALUE=3'
    makes
    PROGRAM=release/app prints 3
}

# Recipes that jom runs side by side read it at the same time.
@test "the build passes while another program reads the Makefile" {
    project
    kernel kernel.cu answer 42
    configure
    write "$BUILD/reading.cmd" "@${WINDOWS_MAKE:-nmake.exe} -nologo <Makefile"
    exits 0 inBuild windows cmd /c reading.cmd
    prints 42
}

@test "an installed program starts with the DLLs that were shipped, and uninstall removes them" {
    project 'CONFIG += cuda_shared_runtime' 'target.path = $$PWD/out' 'cuda_libraries.path = $$PWD/out' 'INSTALLS += target cuda_libraries'
    kernel kernel.cu answer 'cufftGetVersion(&version)' '#include <cufft.h>' 'int version;'
    build
    write alone.cmd '@path %SystemRoot%\system32' '@%1'
    fails windows cmd /c alone.cmd "Z:$BUILD/app.exe"
    makes install
    exits 0 windows cmd /c alone.cmd 'out\app.exe'
    [ "$output" = 0 ]
    makes uninstall
    [ -z "$(ls -A out 2>/dev/null)" ]
}

@test "a DLL stays while another installed program needs it" {
    project 'target.path = $$PWD/out' 'cuda_libraries.path = $$PWD/out' 'INSTALLS += target cuda_libraries'
    kernel kernel.cu answer 'cufftGetVersion(&version)' '#include <cufft.h>' 'int version;'
    for name in one two; do
        BUILD=$SCRATCH/$name && mkdir "$BUILD"
        build TARGET=$name
        makes install
    done
    makes uninstall
    compgen -G 'out/cufft64_*.dll'
    BUILD=$SCRATCH/one makes uninstall
    [ -z "$(ls -A out 2>/dev/null)" ]
}

@test "a header that is saved during a compile, and an object that a failure left half written, are made again" {
    project 'CUDA_LAUNCHER = call after.cmd'
    write value.h '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "value.h"'
    write "$BUILD/after.cmd" '@%*' '@if exist then.cmd call then.cmd'
    write "$BUILD/then.cmd" '@echo #define VALUE 2 >"..\my project\value.h"' '@echo.>>kernel_cuda.obj'
    build
    rm "$BUILD/then.cmd"
    makes
    prints 2
    write "$BUILD/then.cmd" '@echo half >kernel_cuda.obj' '@exit 1'
    later && touch "$BUILD/.kernel_cuda.obj.cuda-command"
    fails inBuild make
    rm "$BUILD/then.cmd"
    makes
    prints 2
}

@test "a build in another environment than qmake's stops, and after qmake has the new flags" {
    project
    kernel kernel.cu answer VALUE
    NVCC_APPEND_FLAGS='-DVALUE=1 -DTEXT="a"' build
    export NVCC_APPEND_FLAGS=-DVALUE=2
    fails inBuild make
    has 'NVCC_APPEND_FLAGS has changed since qmake ran'
    later && build
    prints 2
}

@test "make cuda-info explains the choices, and its run path has the DLLs" {
    project
    WINDOWS_DEFAULTS=1 configure
    makes cuda-info
    has 'Host compiler' 'GPUs and driver'
    exits 0 windows cmd /c dir "$(sed -n 's/^Run path  *//p' <<<"$output" | tr / '\134')"
    has cudart64_
}
