#include "app/add_sample.h"
#include "app/fft_sample.h"
#include "app/memory_limit.h"
#include "faults.h"
#include "platform.h"
#include "support.h"

#include <string.h>

TEST(addOnCpuStopsAtTheCount)
{
    const double a[] = {1, -2.5, 1e300, 4}, b[] = {2, 0.25, 1e300, 4};
    double sum[] = {0, 0, 0, 99};
    ASSERT_OK(addVectorsCPU(a, b, sum, 3));
    assert_memory_equal(sum, ((double[]){3, -2.25, 2e300, 99}), sizeof sum);
    ASSERT_OK(addVectorsCPU(NULL, NULL, NULL, 0));
}

static void checkFftOnCpu(size_t length, size_t batch)
{
    const size_t bytes = length * batch * sizeof(Complex);
    Complex *input = testMemory(Pageable, bytes), *output = testMemory(Pageable, bytes);
    fillComplex(input, length * batch);
    ASSERT_OK(fftCPU(input, output, length, batch, FftForward));
    assertMatchesFftw(input, output, length, batch, FftForward);

    memcpy(output, input, bytes);
    ASSERT_OK(fftCPU(output, output, length, batch, FftInverse));
    assertMatchesFftw(input, output, length, batch, FftInverse);
    freeTestMemory();
}

TEST(fftOnCpuMatchesFftwAtEveryShortLength)
{
    for (size_t length = 1; length <= 130; ++length)
        checkFftOnCpu(length, 3);
}

TEST(fftOnCpuMatchesFftwAtPowersOfTwoMixedAndPrimeLengths)
{
    /* The last prime would take an hour in O(n^2). */
    const size_t lengths[] = {1024, 1 << 18, 1000, 2310, 360360, 1009, 65537, 1000003};
    for (size_t i = 0; i < COUNT_OF(lengths); ++i)
        checkFftOnCpu(lengths[i], 1 + 100000 / lengths[i]);
}

TEST(fftOnCpuMatchesFftwAtRandomShapes)
{
    for (int trial = 0; trial < 30; ++trial)
        checkFftOnCpu(1 + randomBelow(5000), 1 + randomBelow(40));
}

TEST(badArgumentsAreRefused)
{
    double v[8] = {0};
    ASSERT_FAILS(addVectorsCPU(v, NULL, v, 4), StatusBadArgument, "NULL");
    ASSERT_FAILS(addVectorsCPU(v, v, v + 3, 4), StatusBadArgument, "overlaps");
    ASSERT_FAILS(addVectorsCPU(v + 4, v + 1, v, 4), StatusBadArgument, "overlaps");
    ASSERT_FAILS(addVectorsCPU(v, v, v, SIZE_MAX / 8 + 2), StatusBadArgument, "more than");
    ASSERT_OK(addVectorsCPU(v, v + 4, v + 4, 4));

    Complex z[8] = {{0, 0}};
    ASSERT_FAILS(fftCPU(z, z, 0, 1, FftForward), StatusBadArgument, "length");
    ASSERT_FAILS(fftCPU(z, z, SIZE_MAX, 1, FftForward), StatusBadArgument, "length");
    ASSERT_FAILS(fftCPU(z, z, 1ull << 32, 1ull << 32, FftForward), StatusBadArgument, "more than");
    ASSERT_FAILS(fftCPU(z, z + 1, 2, 2, FftForward), StatusBadArgument, "overlaps");
    ASSERT_FAILS(fftCPU(z, z, 8, 1, (FftDirection)0), StatusBadArgument, "direction");
    ASSERT_FAILS(fftCPU(z, z, SIZE_MAX / 16, 1, FftForward), StatusNoMemory, "malloc");
    ASSERT_OK(fftCPU(NULL, NULL, 8, 0, FftForward));
}

TEST(samplesSurviveEachFailedMalloc)
{
    needFaults();
    const Options options = {.size = 100, .batch = 3};
    Status (*const samples[])(const Options *, Report *) = {runAdd, runFft};
    for (size_t i = 0; i < COUNT_OF(samples); ++i) {
        int nth = 1;
        for (;; ++nth) {
            Report report = {.onGpu = false};
            failCall("malloc", nth);
            const Status status = samples[i](&options, &report);
            if (!faultHappened()) {
                ASSERT_OK(status);
                assert_false(report.wrong);
                break;
            }
            ASSERT_FAILS(status, StatusNoMemory, "malloc failed");
            assert_false(report.add.verified || report.fft.verified);
        }
        assert_true(nth > 1);
    }
}

static double tenBytesEach(size_t size, size_t batch)
{
    return 10.0 * (double)size * (double)batch;
}

TEST(aSizeThatCannotFitIsToldTheLimit)
{
    ASSERT_OK(checkFits("x", tenBytesEach, 100, 1, 1000));
    ASSERT_FAILS(checkFits("x", tenBytesEach, 101, 1, 1000), StatusNoMemory, "--size 100.");
    ASSERT_FAILS(checkFits("x", tenBytesEach, 30, SIZE_MAX, 1000), StatusNoMemory, "--batch 3.");
    ASSERT_FAILS(checkFits("x", tenBytesEach, SIZE_MAX, 2, 1000), StatusNoMemory,
                 "--size 100 with --batch 1.");
}

static void visit(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    for (size_t i = begin; i < end; ++i)
        ++((unsigned char *)context)[i];
}

static void visitNested(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    parallelFor(end - begin, 3, visit, (unsigned char *)context + begin);
}

TEST(parallelForVisitsEachItemOnceEvenWhenNested)
{
    for (int trial = 0; trial < 500; ++trial) {
        unsigned char visits[2000] = {0};
        const size_t count = randomBelow(sizeof visits);
        parallelFor(count, 1 + randomBelow(100), trial % 2 ? visit : visitNested, visits);
        for (size_t i = 0; i < sizeof visits; ++i)
            assert_int_equal(visits[i], i < count);
    }
}
