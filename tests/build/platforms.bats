#!/usr/bin/env bats
# Systems and toolkits that cannot be had here. A stand-in nvcc answers as theirs would. For a Mac
# and for Windows the Makefile is generated and read, and never run.

load helpers

# oldToolkit VERSION
oldToolkit() {
    project 'CONFIG += c++17' 'QMAKE_CXXFLAGS += -std=c++1z -Werror' 'CUDA_ARCH = 53 tx2' 'CUDA_STD = 14'
    standInOldToolkit "$SCRATCH/old" "$1" 30 53 62
    export CUDACXX=$SCRATCH/old/bin/nvcc
}

assertTracksHeaders() {
    write 'my value.h' '#define VALUE 1'
    kernel kernel.cu answer VALUE '#include "my value.h"'
    build
    has -std=c++14 code=sm_62
    later && write 'my value.h' '#include "new.h"' && write new.h '#define VALUE 2'
    makes
    later && write new.h '#define VALUE 3'
    makes
    prints 3
    makes
    has 'Nothing to be done'

    later && write new.h '#include "missing.h"'
    fails inBuild make
    fails inBuild make
    rm 'my value.h' new.h
    kernel kernel.cu answer 4
    makes
    prints 4
}

@test "CUDA 9.0, which has no -MD, tracks headers all the same" {
    oldToolkit 9.0
    assertTracksHeaders
}

@test "CUDA 10.2, which has -MD and no -MP, does too, and refuses cuda_lto" {
    oldToolkit 10.2
    assertTracksHeaders
    addLines app.pro 'CONFIG += cuda_lto'
    refused 'cuda_lto needs CUDA 11.2'
}

@test "the old toolkit's stand-in refuses what that version refused" {
    oldToolkit 9.0
    fails "$CUDACXX" --generate-code=arch=compute_75,code=sm_75 -c kernel.cu
    has "Unsupported gpu architecture"
    for options in '-O2 -O3' '-std=c++11 -std=c++14' -std=c++17 '-MD -MF x' '--threads 2' -allow-unsupported-compiler; do
        read -ra options <<<"$options"
        fails "$CUDACXX" "${options[@]}" -c kernel.cu
        has 'nvcc fatal'
    done
    oldToolkit 8.0
    fails "$CUDACXX" -std=c++14 -c kernel.cu
}

@test "a standard that the toolkit lacks draws a warning, with the line that accepts it" {
    oldToolkit 9.0
    configure -after CUDA_STD=
    has 'WARNING: cuda.pri: CUDA sources get C++14' 'CUDA_STD = 14'
}

@test "the pass that lists headers does not get conda's -ccbin as well as ours" {
    oldToolkit 9.0
    onPath conda-c++ "exec '$(chosenCompiler)' \"\$@\""
    NVCC_PREPEND_FLAGS=-ccbin=conda-c++ build
    prints 42
}

needCxx11() {
    [ "$(c++ -dumpversion | cut -d. -f1)" -lt 14 ] || skip "nvcc cannot read this compiler's headers as C++11"
}

templateOnTx2() {
    needToolkit
    standInOldToolkit "$SCRATCH/places/cuda-$1" "$1" 30 53 62
    hideToolkits
    standInJetson tegra186
    SOURCE=$ROOT PROJECT=CudaConsole.pro build
    assertProgramWorks "$BUILD/$NAME" cpu
    has 'sm_62 compute_62'
}

@test "the template builds for a TX2 with CUDA 9.0 and no settings" {
    templateOnTx2 9.0
}

@test "the template builds for a TX2 with CUDA 8.0, which stops at C++11" {
    needCxx11
    [[ $("$QMAKE" -query QT_VERSION) == 5.* ]] || skip "this Qt needs more than C++11"
    templateOnTx2 8.0
}

@test "CUDA 8.0 and 10.2 build debug, relocatable code and PTX with the user's own -O and -std" {
    needCxx11
    for version in 8.0 10.2; do
        oldToolkit $version
        later && configure -after CUDA_STD= 'CONFIG+=debug cuda_rdc' 'NVCCFLAGS=-O3 -std=c++11' CUDA_PTX_SOURCES=kernel.cu QMAKE_CXXFLAGS+=-O1
        makes
        prints 42
    done
}

@test "the real libraries of an old CUDA link unasked, and the program starts" {
    [ -n "${OLD_LIBRARIES:-}" ] || skip "no OLD_LIBRARIES"
    version=$(cd "$OLD_LIBRARIES" && echo libcudart.so.*.*.*) && version=${version#*.so.} && version=${version%.*}
    standInLayout "$SCRATCH/old" "$version" nvcc lib64 lib64/empty
    ln -s "$OLD_LIBRARIES"/lib{cu,nv}* "$SCRATCH/old/lib64"
    write main.c '#include <stdio.h>' 'int cufftGetProperty(int, int *), cublasGetProperty(int, int *), cudaGetDeviceCount(int *);' \
        'int nvrtcCreateProgram(void **, const char *, void *, int, void *, void *), nvrtcCompileProgram(void *, int, void *);' \
        'int main(void) { int fft = 0, blas = 0, count; void *program; cudaGetDeviceCount(&count); cufftGetProperty(0, &fft);' \
        'cublasGetProperty(0, &blas); nvrtcCreateProgram(&program, "__global__ void k() {}", 0, 0, 0, 0);' \
        'printf("%d %d %d\n", fft, blas, nvrtcCompileProgram(program, 0, 0)); return 0; }'
    bareProject INCLUDE 'SOURCES += main.c' 'CONFIG += cuda_shared_runtime' "CUDA_DIR = $SCRATCH/old" 'CUDA_ARCH = 53'
    build
    startsWithoutCache
    [ "$output" = "${version%.*} ${version%.*} 0" ]
    dynamicSection
    lacks libcurand libnvblas
}

@test "pip's toolkit is found in the active environment, and -lcufft finds its versioned file" {
    project 'LIBS += -lcufft'
    hideToolkits
    export VIRTUAL_ENV=$SCRATCH/venv
    wheel=$VIRTUAL_ENV/lib/python3.12/site-packages/nvidia/cu13
    standInLayout "$wheel" 13.0 nvcc lib64 lib/{libcufft.so.12,libcudart_static.a}
    linkCommand
    has -l:libcufft.so.12 "-L$wheel/lib " "-rpath,$wheel/lib"
}

@test "another toolkit's headers or libraries are refused" {
    write "$SCRATCH/other/include/cuda_runtime_api.h" '#define CUDART_VERSION  10020'
    write "$SCRATCH/other/lib64/libcudart.so" ''
    project "INCLUDEPATH += $SCRATCH/other/include"
    refused "INCLUDEPATH has $SCRATCH/other/include, which belongs to CUDA 10.2"
    project "LIBS += -L$SCRATCH/other/lib64"
    refused 'LIBS has' 'CUDA 10.2' 'set CUDA_DIR'
}

@test "a cross build takes the target's libraries from the sysroot, and the board's run path" {
    project "QMAKE_CXXFLAGS += --sysroot=$SCRATCH/board" 'CUDA_HOST_COMPILER = board-g++' 'CUDA_LIBS = cublas cudnn'
    standInCrossCompiler board-g++
    standInLayout "$SCRATCH/sdk" 10.2 nvcc lib64 lib64/libcudart_static.a
    export CUDACXX=$SCRATCH/sdk/bin/nvcc
    refused 'no libraries for riscv64' cuda-cross

    toolkit=/usr/local/cuda-10.2/targets/riscv64-linux/lib system=/usr/lib/riscv64-linux-gnu
    for file in $toolkit/{libcudart_static.a,libcufft.so} $system/{libcublas,libcudnn}.so; do write "$SCRATCH/board$file" ''; done
    linkCommand
    has "board$toolkit/libcudart_static.a" "board$system/libcublas.so" "board$system/libcudnn.so" "-rpath,$toolkit"
    occurs 1 -rpath,
    lacks sdk/lib64
}

# onSystem SPEC has qmake generate for another system, with what it would have learnt there.
onSystem() {
    [[ $("$QMAKE" -query QT_VERSION) == 5.15.* ]] || skip "the recorded answers are for qmake 5.15"
    cp "$BATS_TEST_DIRNAME/stashes/$1" "$BUILD/.qmake.stash"
    hideToolkits
    unset NVCC_PREPEND_FLAGS
    export QMAKEFLAGS="$QMAKEFLAGS -spec $1"
}

makefile() {
    configure "${@:2}"
    exits 0 cat "$BUILD/$1"
}

@test "Mac: CUDA 7.5 to 10.2 get the SDK's flags, dylibs and a run path" {
    project 'CUDA_LIBS += cufft' 'CONFIG += c++11' 'QMAKE_FRAMEWORKPATH += /opt/Qt/lib'
    onSystem macx-clang
    onPath clang++ '[ "$1" != -dumpmachine ] || echo "$(uname -m)-apple-darwin17"'
    for version in 7.5 10.2; do
        standInLayout "$PLACES/cuda-$version" $version nvcc lib lib/{libcufft.dylib,libcublas.dylib,libcudart_static.a}
        makefile Makefile
        grep -qx '.linker_option "-lcublas"' "$BUILD/.app.pro.cuda-hints.s"
        has "cuda-$version/bin/nvcc -ccbin $SCRATCH/bin/clang++" "cuda-$version/lib/libcufft.dylib" \
            "-Wl,-rpath,$PLACES/cuda-$version/lib" -Wl,-rpath,/usr/local/cuda/lib
        lacks -lrt as-needed libcublas -MMD exclude-libs link.sh
        output=$(grep -e -ccbin <<<"$output") has -stdlib=libc++ -isysroot -mmacosx-version-min -F/opt/Qt/lib -std=c++11
    done
}

@test "Mac: with no toolkit the template is a plain program for the CPU" {
    onSystem macx-clang
    SOURCE=$ROOT PROJECT=CudaConsole.pro makefile Makefile
    has no_cuda.o
    lacks _cuda.o.cuda.d -ccbin HAVE_CUDA "$NAME.app"
}

windowsToolkit() {
    project 'CONFIG += debug_and_release c++17' 'DEFINES += NAME=\\\"x\\\"' "$@"
    onSystem win32-msvc
    # qmake takes these two from the system that it runs on.
    write app.pro 'QMAKE_EXT_OBJ = .obj' "QMAKE_DIR_SEP = \\\\" "$(cat app.pro)"
    onPath cl.exe true
    export CUDA_PATH="$SCRATCH/Program Files/CUDA/v13.0"
    standInLayout "$CUDA_PATH" 13.0 nvcc.exe lib/x64 lib/x64/{cudart_static,cudadevrt,cufft,cuda}.lib bin/x64/cufft64_12.dll
}

@test "Windows: .obj files, the matching C runtime, .lib files, and no Unix tools" {
    windowsToolkit 'CONFIG += cuda_rdc'
    makefile Makefile.Release
    has kernel_cuda.obj app_cuda_dlink.obj cudart_static.lib cufft.lib 'bin\x64' 'type '
    lacks -fPIC -isystem -rpath -include -MMD as-needed /dev/null 'cat ' 'sed '
    output=$(grep -e '-x cu' <<<"$output") has '\Program Files\CUDA\v13.0\bin\nvcc.exe" ' ' -MD ' -EHsc -std=c++17 ' -O2 ' '-Xcompiler @<<'
    exits 0 grep -e '-x cu' "$BUILD/Makefile.Debug"
    has -MDd ' -G '
}

@test "Windows: CUDA 9, whose --use-local-env needs --cl-version, goes without" {
    windowsToolkit
    makefile Makefile.Release
    has --use-local-env
    addLines "$CUDA_PATH/help" '' '--cl-version <cl-version-number>'
    makefile Makefile.Release
    lacks --use-local-env
}

@test "Windows: a Visual Studio that nvcc refuses is named" {
    windowsToolkit
    onPath cl.exe 'echo "host_config.h(160): fatal error C1189: #error:  -- unsupported Microsoft Visual Studio version!"' false
    refused '    unsupported Microsoft Visual Studio version' 'Visual Studio Installer'
}

@test "Windows: MinGW is refused, or builds without CUDA if it may" {
    project
    onSystem win32-g++
    refused MinGW 'MSVC kit'
    configure CONFIG+=cuda_optional
    has 'building without CUDA' MinGW
}

@test "Windows: the hook is put on the drive that Qt is on" {
    bareProject 'CONFIG += no_cuda' INCLUDE 'message(<$$cudaPriOnSameDrive(C:/Qt/6.8, D:/src D:/build c:/Temp)>)'
    configure
    has '<c:/Temp>'
}

@test "Windows: modules are embedded and DLLs are shipped without Unix tools" {
    windowsToolkit 'CONFIG += cuda_embed' 'CUDA_PTX_SOURCES += kernel.cu' 'target.path = /app' 'cuda_libraries.path = /app' \
        'INSTALLS += target cuda_libraries'
    write "$CUDA_PATH/bin/bin2c.exe" ''
    makefile Makefile.Release
    has 'bin2c.exe" --static' 'link_shipping.cmd copy $(DESTDIR_TARGET) $(INSTALL_ROOT)' 'link_shipping.cmd remove' 'v13.0\bin\x64;'
    lacks '.sh ' ORIGIN SHELLFLAGS
}
