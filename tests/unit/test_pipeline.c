/* addVectorsGPU() and fftGPU(), by every route through the pipeline. */

#include "app/verify.h"
#include "faults.h"
#include "support.h"

#include <pthread.h>
#include <string.h>

enum { Guard = 4 }; /* items on either side of an output that must stay untouched */

/* An array at a random offset in its block. Bit `which` of `pinned` says what kind. */
static void *offsetArray(unsigned pinned, int which, size_t count)
{
    double *block = testMemory(pinned >> which & 1 ? Pinned : Pageable, (count + 3 * Guard) * 8);
    return block + Guard + randomBelow(Guard);
}

static void assertGuarded(const void *array, size_t count)
{
    const double *items = array;
    assert_true(untouched(items - Guard, Guard * sizeof *items));
    assert_true(untouched(items + count, Guard * sizeof *items));
}

static void checkAdd(size_t count, unsigned pinned)
{
    double *a = offsetArray(pinned, 0, count), *b = offsetArray(pinned, 1, count);
    double *sum = offsetArray(pinned, 2, count);
    fillDoubles(a, count);
    fillDoubles(b, count);
    ASSERT_OK(addVectorsGPU(a, b, sum, count, NULL));
    assert_int_equal(countWrongSums(a, b, sum, count), 0);
    assertGuarded(sum, count);

    ASSERT_OK(addVectorsGPU(a, b, b, count, NULL));
    assert_true(memcmp(b, sum, count * sizeof *b) == 0);
    freeTestMemory();
}

static void checkFft(size_t length, size_t batch, unsigned pinned)
{
    const size_t points = length * batch;
    Complex *input = offsetArray(pinned, 0, points), *output = offsetArray(pinned, 1, points);
    fillComplex(input, points);
    ASSERT_OK(fftGPU(input, output, length, batch, FftForward, NULL));
    assertMatchesFftw(input, output, length, batch, FftForward);

    memcpy(output, input, points * sizeof *input);
    ASSERT_OK(fftGPU(output, output, length, batch, FftInverse, NULL));
    assertMatchesFftw(input, output, length, batch, FftInverse);
    assertGuarded(output, points);
    freeTestMemory();
}

static void checkRandomJobs(void)
{
    for (unsigned trial = 0; trial < 16; ++trial) {
        checkAdd(1 + randomBelow((size_t)1 << (trial < 8 ? 23 : 12)), trial % 8);
        checkFft(1 + randomBelow(3000), 1 + randomBelow(trial < 8 ? 2000 : 20), trial % 4);
    }
}

TEST(gpuAddIsExactAroundChunkEdges)
{
    needGpu();
    /* Chunks are from 2^15 to 2^21 doubles. */
    const int powers[] = {0, 1, 8, 15, 16, 19, 22, 23};
    for (size_t i = 0; i < COUNT_OF(powers); ++i) {
        const size_t edge = (size_t)1 << powers[i];
        for (size_t count = edge - 1; count <= edge + 1; ++count) {
            checkAdd(count, 0);
            checkAdd(count, 7);
        }
    }
}

TEST(gpuFftMatchesFftwAtPowersOfTwoMixedAndPrimeLengths)
{
    needGpu();
    const size_t lengths[] = {1, 2, 32, 1024, 1 << 20, 6, 1000, 360360, 3, 1009, 65537, 1000003};
    for (size_t i = 0; i < COUNT_OF(lengths); ++i) {
        checkFft(lengths[i], 1, 0);
        checkFft(lengths[i], 3 + 1000000 / lengths[i], i % 2 ? 3 : 0);
    }
}

TEST(gpuHandlesRandomSizesOffsetsAndKindsOfMemory)
{
    needGpu();
    checkRandomJobs();
}

TEST(gpuThatSharesHostMemoryCopiesNothing)
{
    needGpu();
    needFaults();
    pretendSharedMemory();
    checkRandomJobs();
    assert_int_equal(gpuCopies(), 0);
}

TEST(gpuAddsPinnedArraysInPlace)
{
    needGpu();
    needFaults();
    const size_t count = 1 << 22;
    double *a = testMemory(Pinned, count * sizeof *a), *sum = testMemory(Pinned, count * sizeof *a);
    fillDoubles(a, count);
    clearFaults();
    ASSERT_OK(addVectorsGPU(a, a, sum, count, NULL));
    assert_int_equal(countWrongSums(a, a, sum, count), 0);
    assert_int_equal(gpuCopies(), 0);
    assert_int_equal(largestGpuAllocation(), 0);
}

TEST(gpuReusesBoundedBuffersAndItsPlans)
{
    needGpu();
    needFaults();
    const size_t count = 1 << 26;
    double *a = testMemory(Pageable, count * sizeof *a);
    GpuTimes times;
    ASSERT_OK(addVectorsGPU(a, a, a, count, &times));
    ASSERT_OK(fftGPU((Complex *)a, (Complex *)a, 1000, count / 1000, FftForward, NULL));
    assert_in_range(largestGpuAllocation(), 1, 128 << 20);
    assert_true(times.kernel > 0 && times.kernel < times.total && times.upload < times.total);

    clearFaults();
    failCall("cufftCreate", 1);
    ASSERT_OK(fftGPU((Complex *)a, (Complex *)a, 1000, count / 1000, FftForward, NULL));
    assert_int_equal(largestGpuAllocation(), 0);
}

TEST(largeGpuJobsGoPast2To31Items)
{
    needGpu();
    const size_t count = ((size_t)1 << 31) + 4096;
    needMemory(8.0 * (double)count);
    double *values = testMemory(Pageable, count * sizeof *values);
    for (size_t i = 0; i < count; ++i)
        values[i] = (double)i;
    ASSERT_OK(addVectorsGPU(values, values, values, count, NULL));
    size_t wrong = 0;
    for (size_t i = 0; i < count; ++i)
        wrong += values[i] != 2 * (double)i;
    assert_int_equal(wrong, 0);

    /* The transform of x, 0 is x, x. */
    Complex *points = (Complex *)values;
    for (size_t i = 0; i < count; ++i)
        points[i] = (Complex){i % 2 ? 0 : (float)(i % 1000003), 0};
    ASSERT_OK(fftGPU(points, points, 2, count / 2, FftForward, NULL));
    for (size_t i = 0; i < count; ++i)
        wrong += points[i].re != (float)(i / 2 * 2 % 1000003);
    assert_int_equal(wrong, 0);
}

enum { Callers = 6, CallerPoints = 300000 };

typedef struct {
    size_t length;
    Complex *input, *output;
    double *a, *sum;
    Status status;
} Caller;

static void *callRepeatedly(void *context)
{
    Caller *c = context;
    for (int round = 0; round < 10 && c->status.code == StatusOk; ++round) {
        const size_t batch = CallerPoints / c->length;
        c->status = firstFailure(fftGPU(c->input, c->output, c->length, batch, FftForward, NULL),
                                 addVectorsGPU(c->a, c->a, c->sum, CallerPoints, NULL));
        if (round == 5)
            c->status = firstFailure(c->status, gpuRelease());
    }
    return NULL;
}

TEST(gpuServesSeveralThreadsAtOnce)
{
    needGpu();
    const size_t bytes = CallerPoints * sizeof(double);
    Caller callers[Callers];
    pthread_t threads[Callers];
    for (size_t i = 0; i < Callers; ++i) {
        const MemoryKind kind = i % 2 ? Pinned : Pageable;
        callers[i] = (Caller){100 << i % 4,
                              testMemory(kind, bytes),
                              testMemory(kind, bytes),
                              testMemory(kind, bytes),
                              testMemory(kind, bytes),
                              success()};
        fillComplex(callers[i].input, CallerPoints);
        fillDoubles(callers[i].a, CallerPoints);
    }
    for (size_t i = 0; i < Callers; ++i)
        assert_int_equal(pthread_create(&threads[i], NULL, callRepeatedly, &callers[i]), 0);
    for (size_t i = 0; i < Callers; ++i)
        pthread_join(threads[i], NULL);

    for (const Caller *c = callers; c < callers + Callers; ++c) {
        ASSERT_OK(c->status);
        assertMatchesFftw(c->input, c->output, c->length, CallerPoints / c->length, FftForward);
        assert_int_equal(countWrongSums(c->a, c->a, c->sum, CallerPoints), 0);
    }
}
