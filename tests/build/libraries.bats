#!/usr/bin/env bats
# Libraries and plugins with kernels in them, and device code across files.

load helpers

@test "a shared library's user needs to know nothing of CUDA" {
    tree gpu user
    part gpu 'TEMPLATE = lib' INCLUDE 'CUDA_SOURCES += *.cu' 'CONFIG += cuda_rdc' 'msvc: QMAKE_LFLAGS += -EXPORT:answer' 'DLLDESTDIR = ../user'
    caller gpu/a.cu 'six() * 7' '__device__ int six();'
    write gpu/b.cu '__device__ int six() { return 6; }'
    part user 'SOURCES += main.c' 'LIBS += -L../gpu -lgpu' 'QMAKE_RPATHDIR += $$OUT_PWD/../gpu'
    build
    computes 42
}

@test "a plugin loads" {
    needUnix
    tree gpu user
    part gpu 'TEMPLATE = lib' 'CONFIG += plugin' INCLUDE 'CUDA_SOURCES += a.cu'
    caller gpu/a.cu 42 ''
    write user/load.c '#include <dlfcn.h>' \
        'int answer(void) { return ((int (*)(void))dlsym(dlopen(PLUGIN, RTLD_NOW), "answer"))(); }'
    part user 'SOURCES += *.c' 'LIBS += -ldl' 'DEFINES += PLUGIN=\\\"gpu/libgpu.so\\\"'
    build
    cd "$BUILD"
    computes 42
}

@test "static libraries pass their needs on to a C program that knows nothing of CUDA" {
    tree one two user
    staticLibrary one 'CONFIG += cuda_rdc'
    staticLibrary two 'CONFIG += cuda_rdc'
    caller one/a.cu 'six() * 7' '__device__ int six();'
    write one/b.cu '__device__ int six() { return 6; }'
    kernel two/a.cu other 'cufftGetVersion(&version)' '#include <cufft.h>' 'int version;'
    write user/other.c 'int other(void);' 'int (*keep)(void) = other;'
    part user 'CONFIG += use_c_linker' 'SOURCES += *.c' 'LIBS += -L../one -lone -L../two -ltwo' \
        'linux: QMAKE_LFLAGS += -Wl,--no-as-needed'
    build
    if ! onWindows; then
        assertRunPathHas 'libcufft.so*' user/user
        has libcufft
        lacks libcublas libcuda.
    fi
    computes 42
}

@test "a static library to be shipped names its needs, not this machine's files" {
    tree gpu user
    staticLibrary gpu 'CONFIG += cuda_no_autolink' 'CUDA_LIBS += cufft'
    kernel gpu/a.cu answer 'cufftGetVersion(&version)' '#include <cufft.h>' 'int version;'
    part user 'SOURCES += main.c' 'LIBS += -L../gpu -lgpu'
    build
    prints 0
    exits 0 grep '^QMAKE_PRL_LIBS ' "$BUILD"/gpu/*gpu.prl
    has cufft "$(either -l '')cudart_static"
    lacks cublas /libcu
}

@test "device calls reach through several static libraries, and follow their changes" {
    tree inner outer user
    staticLibrary inner 'CONFIG += cuda_rdc cuda_no_dlink'
    staticLibrary outer 'CONFIG += cuda_rdc cuda_no_dlink' 'LIBS += -L$$OUT_PWD/../inner -linner'
    write inner/a.cu '__device__ int six() { return 6; }'
    write outer/a.cu '__device__ int six();' '__device__ int product() { return six() * 7; }'
    caller user/a.cu 'product()' '__device__ int product();'
    part user INCLUDE 'CONFIG += cuda_rdc' 'SOURCES += main.c' 'CUDA_SOURCES += a.cu' 'LIBS += -L../outer -louter'
    build
    ! haveGpu || prints 42
    cp "$BUILD/user/user_cuda_dlink.$OBJ" before.o
    later && write inner/a.cu '__device__ int six() { return 60; }'
    makes
    exits 1 cmp before.o "$BUILD/user/user_cuda_dlink.$OBJ"
    computes 420
}

@test "a project with no CUDA sources can do a library's device link, also after qmake -r" {
    tree gpu user
    staticLibrary gpu 'CONFIG += cuda_rdc cuda_no_dlink'
    caller gpu/a.cu 'six() * 7' '__device__ int six();'
    write gpu/b.cu '__device__ int six() { return 6; }'
    part user INCLUDE 'CONFIG += cuda_rdc' 'SOURCES += main.c' 'LIBS += -L../gpu -lgpu'
    build -r
    later && write gpu/b.cu '__device__ int six() { return 60; }'
    makes
    has -dlink
    computes 420
}

@test "a project with a device link of its own can use a library that has one" {
    tree gpu user
    staticLibrary gpu 'CONFIG += cuda_rdc'
    caller gpu/a.cu 'six() * 7' '__device__ int six();'
    write gpu/b.cu '__device__ int six() { return 6; }'
    kernel gpu/unused.cu unused 0
    kernel user/own.cu own 0
    part user INCLUDE 'CONFIG += cuda_rdc' 'SOURCES += main.c' 'CUDA_SOURCES += own.cu' 'LIBS += -L../gpu -lgpu'
    build
    computes 42
}

acrossFiles() {
    project 'CUDA_SOURCES += six.cu' "$@"
    caller kernel.cu 'six() * 7' '__device__ int six();'
    write six.cu '__device__ int six() { return 6; }'
}

@test "-rdc in NVCCFLAGS is the same as cuda_rdc, and overrides it" {
    acrossFiles
    configure CONFIG+=cuda_rdc 'NVCCFLAGS=--relocatable-device-code false'
    fails inBuild make
    has six
    later && build NVCCFLAGS=-rdc=true
    [ -n "${TEST_CLANG:-}" ] || occurs 2 -rdc
    computes 42
}

@test "a kernel launches a kernel" {
    project 'CONFIG += cuda_rdc'
    haveGpu || addLines app.pro 'CUDA_ARCH = 75' # the emulated Jetson's device runtime is a server's, with no sm_62
    caller kernel.cu '0; child<<<1, 1>>>(out)' '__global__ void child(int *out) { *out = 42; }'
    build
    computes 42
}

@test "a debug build goes without device link-time optimisation" {
    acrossFiles 'CONFIG += cuda_lto debug'
    build
    lacks lto
    computes 42
}

@test "device link-time optimisation" {
    acrossFiles 'CONFIG += cuda_lto'
    needDeviceLto
    build
    has code=lto_ -dlto
    computes 42
}

# sharedDeviceCode LINE... is a shared library that exports a __device__ function and has a kernel
# that calls the program's, and that program with some lines.
sharedDeviceCode() {
    needLinux
    tree gpu user
    part gpu 'TEMPLATE = lib' INCLUDE 'CUDA_SOURCES += *.cu' 'CONFIG += cuda_rdc cuda_no_dlink'
    caller gpu/a.cu 'seven() + count' '__device__ int count = 0, seven(); __device__ int six() { count = 30; return 5; }' library
    caller user/a.cu 'six()' '__device__ int six(); __device__ int seven() { return 7; }' program
    write user/sum.c 'int program(void), library(void);' 'int answer(void) { int a = program(); return a < 0 ? -1 : a + library(); }'
    part user INCLUDE 'SOURCES += *.c' 'CUDA_SOURCES += a.cu' 'LIBS += -L../gpu -lgpu' 'QMAKE_RPATHDIR += $$OUT_PWD/../gpu' 'CONFIG += cuda_rdc' "$@"
}

@test "a shared library with cuda_no_dlink shares its device functions and variables with its program" {
    sharedDeviceCode
    build
    lacks gpu_cuda_dlink
    exits 0 nm "$BUILD/user/user"
    has 'U library'
    computes 42
}

@test "cuda_no_dlink on a shared library names what it cannot do" {
    sharedDeviceCode 'CUDA_LIBS += cudart_static'
    run inBuild "$QMAKE" -r "$SOURCE/app.pro"
    has 'must share one runtime' 'CUDA_LIBS has cudart_static'
    [ "$status" -ne 0 ] || { haveQmake55 && fails inBuild make && has 'qmake reported an error'; }
    project 'TEMPLATE = lib' 'CONFIG += plugin cuda_rdc cuda_no_dlink'
    configure
    has 'cuda_no_dlink is ignored: a plugin'
    project 'TEMPLATE = lib' 'CONFIG += hide_symbols cuda_rdc cuda_no_dlink'
    configure
    has 'cuda_no_dlink is ignored: a shared library with hide_symbols'
}
