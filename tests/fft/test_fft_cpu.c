#include "faults.h"
#include "rows.h"

#include <string.h>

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

TEST(fftRefusesBadArguments)
{
    Complex z[8] = {{0, 0}};
    ASSERT_FAILS(fftCPU(z, z, 0, 1, FftForward), StatusBadArgument, "length");
    ASSERT_FAILS(fftCPU(z, z, SIZE_MAX, 1, FftForward), StatusBadArgument, "length");
    ASSERT_FAILS(fftCPU(z, z, 1ull << 32, 1ull << 32, FftForward), StatusBadArgument, "more than");
    ASSERT_FAILS(fftCPU(z, z + 1, 2, 2, FftForward), StatusBadArgument, "overlaps");
    ASSERT_FAILS(fftCPU(z, z, 8, 1, (FftDirection)0), StatusBadArgument, "direction");
    ASSERT_FAILS(fftCPU(z, z, SIZE_MAX / 16, 1, FftForward), StatusNoMemory, "malloc");
    ASSERT_OK(fftCPU(NULL, NULL, 8, 0, FftForward));
}

TEST(fftOnCpuSurvivesAFailedMalloc)
{
    needFaults();
    Complex z[3] = {{1, 0}};
    failCall("malloc", 1);
    ASSERT_FAILS(fftCPU(z, z, 3, 1, FftForward), StatusNoMemory, "malloc failed");
    checkFftOnCpu(3, 1);
}
