#include "support.h"

#include "app/memory_limit.h"
#include "app/random.h"
#include "faults.h"

#include <fftw3.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static uint64_t draws;

static struct {
    MemoryKind kind;
    void *memory;
} blocks[64];
static size_t blockCount;

int tidyUp(void **state)
{
    (void)state;
    clearFaults();
    draws = 0;
    freeTestMemory();
    return gpuRelease().code != StatusOk;
}

void needGpu(void)
{
    Gpu gpu;
    const Status status = gpuStart(&gpu);
    if (status.code == StatusOk)
        return;
    const char *required = getenv("REQUIRE_GPU");
    if (required && strcmp(required, "1") == 0)
        fail_msg("REQUIRE_GPU=1, but %s", status.message);
    skip();
}

void needMemory(double bytes)
{
    if (availableMemory() < 1.25 * bytes)
        skip();
}

void expectStatus(Status status, StatusCode code, const char *words, const char *file, int line)
{
    if (status.code != code || !strstr(status.message, words)) {
        print_error("expected status %d with \"%s\", but got %d with \"%s\"\n", code, words,
                    status.code, status.message);
        _fail(file, line);
    }
}

static double draw(void)
{
    static uint64_t seed;
    if (draws == 0) {
        const char *text = getenv("SEED");
        seed = text ? strtoull(text, NULL, 10) << 40 : 0;
    }
    return randomAt(seed + draws++);
}

size_t randomBelow(size_t limit)
{
    return (size_t)((draw() + 1) / 2 * (double)limit);
}

void fillDoubles(double *values, size_t count)
{
    for (size_t i = 0; i < count; ++i)
        values[i] = draw();
}

void fillComplex(Complex *values, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        values[i].re = (float)draw();
        values[i].im = (float)draw();
    }
}

void *testMemory(MemoryKind kind, size_t bytes)
{
    void *memory = NULL;
    if (kind == Pageable)
        ASSERT_OK(allocateArray(&memory, bytes, 1));
    if (kind == Pinned)
        ASSERT_OK(gpuAllocatePinned(&memory, bytes));
    if (memory)
        memset(memory, 0xff, bytes);
#ifdef HAVE_CUDA
    if (kind == OnDevice) {
        ASSERT_CUDA(cudaMalloc(&memory, bytes));
        ASSERT_CUDA(cudaMemset(memory, 0xff, bytes));
    }
#endif
    assert_true(blockCount < COUNT_OF(blocks));
    blocks[blockCount].kind = kind;
    blocks[blockCount++].memory = memory;
    return memory;
}

void freeTestMemory(void)
{
    while (blockCount > 0) {
        void *memory = blocks[--blockCount].memory;
        if (blocks[blockCount].kind == Pageable)
            free(memory);
        else if (blocks[blockCount].kind == Pinned)
            ASSERT_OK(gpuFreePinned(memory));
#ifdef HAVE_CUDA
        else
            ASSERT_CUDA(cudaFree(memory));
#endif
    }
}

bool untouched(const void *memory, size_t bytes)
{
    const unsigned char *byte = memory;
    while (bytes > 0 && byte[bytes - 1] == 0xff)
        --bytes;
    return bytes == 0;
}

void assertMatchesFftw(const Complex *input, const Complex *output, size_t length, size_t batch,
                       FftDirection direction)
{
    fftw_complex *row = fftw_alloc_complex(length);
    const int sign = direction == FftForward ? FFTW_FORWARD : FFTW_BACKWARD;
    fftw_plan plan = fftw_plan_dft_1d((int)length, row, row, sign, FFTW_ESTIMATE);

    size_t done = 0;
    for (; done < batch; ++done, input += length, output += length) {
        for (size_t i = 0; i < length; ++i) {
            row[i][0] = input[i].re;
            row[i][1] = input[i].im;
        }
        fftw_execute(plan);
        double error = 0, size = 0;
        for (size_t i = 0; i < length; ++i) {
            error += pow(output[i].re - row[i][0], 2) + pow(output[i].im - row[i][1], 2);
            size += pow(row[i][0], 2) + pow(row[i][1], 2);
        }
        if (!(sqrt(error / size) < 3e-6))
            break;
    }
    fftw_destroy_plan(plan);
    fftw_free(row);
    if (done < batch)
        fail_msg("row %zu of %zu differs from FFTW at length %zu", done, batch, length);
}
