#!/usr/bin/env bats
# What a project can ask about its toolkit.

load helpers

@test "the toolkit's own folders and programs build and run a program without cuda.pri's rule" {
    needToolkit
    write main.c '#include <cuda_runtime_api.h>' '#include <stdio.h>' \
        'int main(void) { int v = CUDART_VERSION; cudaFree(0); printf("%d.%d\n", v / 1000, v % 1000 / 10); return 0; }'
    bareProject 'TEMPLATE = aux' INCLUDE 'includes = $$cudaInfo(includedirs)' 'libs = $$cudaInfo(LibDirs)' \
        'tool.commands = cc $$shell_quote($$PWD/main.c) $$join(includes, " -I", -I) $$join(libs, " -L", -L) -lcudart_static -lrt -lpthread -ldl -o version' \
        'facts.commands = @echo $$cudaInfo(version) && test $$cudaInfo(nvcc) -ef $$cudaInfo(dir)/bin/nvcc && $$cudaTool(ptxas) --version' \
        'QMAKE_EXTRA_TARGETS += tool facts'
    configure
    makes tool
    lacks stubs
    exits 0 "$BUILD/version"
    version=$output
    makes facts
    has "$version" ptxas "release $version"
    [ "${lines[0]}" = "$version" ]
}

@test "cudaAtLeast compares numbers" {
    project 'versions = 9 12 12.4 12.10 12.10.1 12.11 13' 'for(v, versions): cudaAtLeast($$v): met += $$v' 'message(<$$met>)'
    standInToolkit "$SCRATCH/cuda" 12.10 75
    CUDACXX=$SCRATCH/cuda/bin/nvcc configure
    has '<9 12 12.4 12.10 12.10.1>'
}

@test "without CUDA the answers are empty and false" {
    bareProject 'CONFIG += no_cuda' INCLUDE '!cudaAtLeast(1): message(<$$cudaInfo(dir)$$cudaInfo(libdirs)$$cudaInfo(version)$$cudaTool(ptxas)>)'
    configure
    has '<>'
}

@test "each question fixes the choice of toolkit" {
    for question in 'x = $$cudaInfo(dir)' 'x = $$cudaTool(ptxas)' 'cudaAtLeast(7): x = 1'; do
        project "$question" 'CONFIG += no_cuda'
        refused 'cudaAtLeast(), cudaInfo() or cudaTool() changes nvcc'
    done
}

@test "a bad question is named" {
    project 'x = $$cudaInfo(libdir)'
    refused 'cudaInfo(libdir) is not known' 'dir nvcc version includedirs libdirs'
    project 'cudaAtLeast(12,4): x = 1'
    refused 'cudaAtLeast(12, 4) needs a version'
    project 'x = $$cudaTool()'
    refused "cudaTool() needs a program's name"
    project 'message(<$$cudaTool(nonesuch)>)'
    configure
    has '<>' 'cudaTool(nonesuch) is empty'
}

@test "a path made from an empty CUDA_DIR is named, with its replacement" {
    project 'LIBS += -L$$CUDA_DIR/lib64'
    configure
    has 'WARNING: cuda.pri: app.pro uses $$CUDA_DIR, which is empty, and so names -L/lib64' '$$cudaInfo(dir)'
    project 'LIBS += -L/lib64 # and not $$CUDA_DIR/lib64'
    configure
    lacks WARNING
}
