#!/usr/bin/env bats
# Same meaning: a setting means in a .cu what it means in a .cpp, or qmake says that it does not.

load helpers

# What Debian, Ubuntu, Fedora, Arch and conda-forge build their packages with, less their own files.
HARDENING=(''
    '-g -O2 -fstack-protector-strong -Wformat -Werror=format-security -Wdate-time -D_FORTIFY_SOURCE=2'
    '-O2 -flto=auto -ffat-lto-objects -fcf-protection -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=3'
    '-fexceptions -grecord-gcc-switches -Wp,-U_FORTIFY_SOURCE,-D_FORTIFY_SOURCE=2 -Wp,-D_GLIBCXX_ASSERTIONS -fPIE'
    '-march=x86-64 -mtune=generic -fno-plt -fstack-clash-protection -fno-omit-frame-pointer'
    '-fvisibility-inlines-hidden -fmessage-length=0 -march=nocona -ftree-vectorize -ffunction-sections -DNDEBUG')
DIALECTS=('' -std=gnu++11 -std=c++11 -std=gnu++14 -std=c++14 -std=gnu++1z -std=c++17 --std=gnu++17 -std=gnu++2a -std=c++2b)
WARNINGS=(-pedantic-errors -Wshadow -Wconversion -Wold-style-cast -Wzero-as-null-pointer-constant -Wuseless-cast -Wundef
    -Wredundant-decls -Wcast-qual -Wmissing-declarations -Weffc++ -Wfloat-equal -Wswitch-default -Wsign-conversion -Wlong-long)
OTHERS=(-Os -Og -O0 -Ofast -ffast-math -fno-exceptions -fno-rtti -fopenmp -pthread -msse4.2 -fno-pie -fsigned-char
    -D_GLIBCXX_USE_CXX11_ABI=0 -D_GLIBCXX_DEBUG -D_FILE_OFFSET_BITS=64 '-DNDEBUG -UNDEBUG' "-UNDEBUG -DNDEBUG='1,2'" -Ulinux)
LAYOUTS=(-funsigned-char -fshort-enums -fshort-wchar -fpack-struct=4 -mms-bitfields -mlong-double-64 -fsingle-precision-constant)
MACROS=(linux unix __STRICT_ANSI__ _FORTIFY_SOURCE __OPTIMIZE__ __OPTIMIZE_SIZE__ NDEBUG __PIC__ __PIE__ __EXCEPTIONS __GXX_RTTI
    _GLIBCXX_ASSERTIONS __SSP_STRONG__ __CET__ __FAST_MATH__ _OPENMP _REENTRANT __SSE4_2__ _GNU_SOURCE HAVE_CUDA)

# FACTS is a list of small numbers, none of them zero, which PTX would leave out.
writeProbe() {
    local macro list=
    write probe.h '#include <stdio.h>' '#include <string>' '#include <vector>' 'enum Small { one };' \
        'struct Mixed { char a; double b; };' 'struct Bits { char a : 2; int b : 2; };' 'void fromCuda();'
    for macro in "${MACROS[@]}"; do
        addLines probe.h "#ifdef $macro" "#define HAS$macro 2" '#else' "#define HAS$macro 1" '#endif'
        list+="HAS$macro, "
    done
    addLines probe.h "#define FACTS {$list __cplusplus > 202002 ? 23 : __cplusplus / 100 % 100, \\" \
        "1 + (static_cast<char>(-1) > 0), sizeof(Small), sizeof(wchar_t), \\" \
        'sizeof(Mixed), alignof(Mixed), sizeof(Bits), sizeof(long double), sizeof(1.0), sizeof(std::string), sizeof(std::vector<int>)}' \
        'static void show() { const unsigned char facts[] = FACTS; for (int fact : facts) printf("%d ", fact); puts(""); }'
    write host.cpp '#include "probe.h"' 'int main() { show(); fromCuda(); }'
    write kernel.cu '#include "probe.h"' '__device__ unsigned char deviceFacts[] = FACTS;' \
        'static __global__ void copy(unsigned char *out) { if (out) *out = deviceFacts[*out]++; }' \
        'void fromCuda() { copy<<<1, 1>>>(nullptr); show(); }'
}

meaningCase() {
    local flags choice config
    pick flags "${HARDENING[@]}"
    pick choice "${DIALECTS[@]}" && flags+=" $choice"
    while chance 60; do pick choice "${OTHERS[@]}" && flags+=" $choice"; done
    while chance 65; do pick choice "${WARNINGS[@]}" && flags+=" -Werror $choice"; done
    if chance 20; then pick choice "${LAYOUTS[@]}" && flags+=" $choice"; fi
    pick config release 'release cuda_rdc' debug
    CASE+=": $config, $flags"

    rm -rf "$BUILD" && mkdir "$BUILD"
    write flags "$flags"
    bareProject INCLUDE 'SOURCES += host.cpp' 'CUDA_SOURCES += kernel.cu' 'NVCCFLAGS += -keep' "CONFIG += $config" \
        'CUDA_ARCH = 80' 'QMAKE_CXXFLAGS_WARN_ON += $$cat(flags, lines)'
    [ -z "${TEST_CLANG:-}" ] || addLines app.pro 'NVCCFLAGS ='
    configure
    [[ $output != *'WARNING: cuda.pri'* ]] || return 0
    # A set that this C++ compiler itself refuses says nothing.
    inBuild make host.o >/dev/null 2>&1 || return 0
    makes
    exits 0 "$BUILD/app"
    local facts=${output%%$'\n'*}
    [ "$output" = "$facts"$'\n'"$facts" ]
    # clang's device code has a long double and an optimisation level of its own.
    [ -n "${TEST_CLANG:-}" ] || [ "$(sed -n 's/.*deviceFacts\[.*{\(.*\)};/\1 /p' "$BUILD/kernel.ptx" | tr -d ,)" = "$facts" ]
    COMPARED=$((COMPARED + 1))
}

@test "generated: a .cpp, a .cu and its device code agree on macros, sizes and alignments, or qmake warned" {
    needUnix
    needToolkit
    writeProbe
    COMPARED=0
    forEachCase 10 meaningCase
    [ $((3 * COMPARED)) -ge $((CASE_NUMBER - 1)) ] || fail "only $COMPARED cases were compared"
}

@test "a flag that changes types, and that nvcc ignores, draws a warning" {
    needNvcc
    needUnix
    project 'QMAKE_CXXFLAGS += -fshort-enums -funsigned-char -fsigned-char'
    configure
    has 'nvcc ignores -fshort-enums'
    occurs 2 WARNING
}

@test "host files use the default stream that NVCCFLAGS choose" {
    project 'NVCCFLAGS += --default-stream per-thread'
    addLines main.c '#include <cuda_runtime_api.h>' 'void wait(void) { cudaStreamSynchronize(0); }'
    build
    grep -q cudaStreamSynchronize_ptsz "$BUILD/main.$OBJ"
}

@test "Thrust in a C++11 project builds, or the failure names CUDA_STD" {
    needUnix
    project 'QMAKE_CXXFLAGS_WARN_ON += -std=c++11'
    kernel kernel.cu answer 42 '#include <thrust/pair.h>'
    configure
    run inBuild make
    [ "$status" -eq 0 ] || has 'CUDA_STD = 17'
}

@test "a precompiled header that CUDA sources lack is named, with a line that works" {
    project 'CONFIG += precompile_header' 'PRECOMPILED_HEADER = stable.h'
    write stable.h '#define STABLE 7'
    kernel kernel.cu answer STABLE
    configure
    has 'WARNING: cuda.pri: kernel.cu does not get the PRECOMPILED_HEADER'
    addLines app.pro "$(grep -o 'NVCCFLAGS += -include .*' <<<"$output")"
    build
    prints 7
}

@test "Q_OBJECT works in a .cuh in HEADERS" {
    write gpu/thing.cuh '#include <QObject>' '__global__ void fill();' 'class Thing : public QObject { Q_OBJECT };'
    write main.cu '#include "gpu/thing.cuh"' '#include <stdio.h>' 'int main() { puts(Thing().metaObject()->className()); }'
    qtProject 'MOC_DIR = moc' INCLUDE 'CUDA_SOURCES += main.cu' 'HEADERS += gpu/thing.cuh'
    configure
    makes
    prints Thing
}

@test "-Werror spares nvcc's warnings in an -isystem folder, and only there" {
    needNvcc
    needUnix
    project
    # As in glm and Eigen.
    write 'third party/vector.h' 'struct Vector { __host__ __device__ Vector() = default; };' \
        'constexpr int real(int x) { return x; }' 'inline __host__ __device__ int size(int x) { return real(x); }'
    kernel kernel.cu answer 42 '#include <vector.h>'
    configure 'QMAKE_CXXFLAGS+=-Werror -isystem $$shell_quote($$PWD/third party)'
    makes
    prints 42
    later && configure QMAKE_CXXFLAGS+=-Werror 'INCLUDEPATH+="third party"'
    fails inBuild make
    fails inBuild make
    has 'the project has -Werror'
}

@test "what NVCCFLAGS hand to another tool arrives as written" {
    needNvcc
    project 'NVCCFLAGS += -Xcompiler -isystem -Xcompiler a -Xcompiler -isystem -Xcompiler b'
    nvccCommands
    has '-Xcompiler -isystem -Xcompiler a -Xcompiler -isystem -Xcompiler b'
}

@test "a make variable in a setting is expanded, or explained" {
    needNvcc
    needUnix
    project
    compiler=$(chosenCompiler)
    project 'CUDA_DIR = $(MY_CUDA)' 'NVCCFLAGS += -ccbin $(MY_HOST)'
    if haveQmake55; then refused '${MY_CUDA}' '$$getenv(MY_CUDA)'; else refused 'make'"'"'s $(MY_CUDA)' '$$(MY_CUDA)'; fi
    export MY_CUDA=${TEST_NVCC%/bin/*}
    refused '(MY_HOST).'
    MY_HOST=$compiler nvccCommands
    occurs 1 -ccbin
    nvccCommands -after 'NVCCFLAGS=-ccbin $(CXX)' "QMAKE_CXX=$compiler"
    occurs 1 -ccbin
}

@test "an option that nvcc refuses is named by qmake, with the fix" {
    needNvcc
    project 'NVCCFLAGS += --use_fast_math -pthread -lineinfo'
    refused 'NVCCFLAGS have -pthread, which' QMAKE_CXXFLAGS
    project 'NVCCFLAGS += -lineinfo -gencode arch=compute_30,code=sm_30'
    refused 'NVCCFLAGS have -gencode arch=compute_30,code=sm_30, which' CUDA_ARCH
    project 'NVCCFLAGS += -ccbin $$NOTHING -O3'
    refused '-ccbin with no value'
}

@test "flags under another name draw a warning, unless the project passes them on" {
    for name in NVCC_FLAGS CUDA_NVCC_FLAGS CUDAFLAGS; do
        project "$name = --use_fast_math"
        configure
        has "WARNING: cuda.pri: $name is set, and nothing uses it" "NVCCFLAGS += \$\$$name"
        addLines app.pro "NVCCFLAGS += \$\$$name"
        configure
        lacks WARNING
    done
}

@test "an old rule that is ignored has its options named, with the lines that keep them" {
    project 'DEFINES += KEPT' 'QMAKE_EXTRA_COMPILERS += cu link' 'cu.input = CUDA_SOURCES' 'cu.output = ${QMAKE_FILE_BASE}.o' \
        'cu.commands = nvcc -dc -DWIDTH=64 -DKEPT -I$$shell_quote($$PWD) ${QMAKE_FILE_IN} -o ${QMAKE_FILE_OUT} 2>&1 | sed -r s/a/b/' \
        'cu.variable_out = PARTS' 'link.input = PARTS' 'link.output = link.o' 'link.commands = nvcc -dlink ${QMAKE_FILE_IN} -o link.o'
    configure
    has $'NVCCFLAGS += -DWIDTH=64\n' 'CONFIG += cuda_rdc'
    configure NVCCFLAGS+=-DWIDTH=64 CONFIG+=cuda_rdc
    lacks 'To keep'
}

@test "another CUDA's headers in one of the compiler's own folders are no obstacle" {
    needUnix
    write "$SCRATCH/system/cuda_runtime_api.h" '#define CUDART_VERSION  10020'
    project "INCLUDEPATH += $SCRATCH/system"
    CPLUS_INCLUDE_PATH=$SCRATCH/system build -after "QMAKE_DEFAULT_INCDIRS+=$SCRATCH/system"
    prints 42
}
