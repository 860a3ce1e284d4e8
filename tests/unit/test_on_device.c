/* The entry points for data that is already on the GPU. */

#include "app/verify.h"
#include "support.h"

#ifndef HAVE_CUDA

TEST(onDeviceEntryPointsNeedCuda)
{
    needGpu();
}

#else

static void copy(void *to, const void *from, size_t bytes)
{
    ASSERT_CUDA(cudaMemcpy(to, from, bytes, cudaMemcpyDefault));
    ASSERT_CUDA(cudaDeviceSynchronize());
}

static cudaStream_t newStream(void)
{
    cudaStream_t stream = NULL;
    ASSERT_CUDA(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    return stream;
}

static void finish(cudaStream_t stream)
{
    ASSERT_CUDA(cudaStreamSynchronize(stream));
    ASSERT_CUDA(cudaStreamDestroy(stream));
}

/* Each bit of `odd` moves one array 8 bytes off a 16-byte boundary. */
static void checkAddOnDevice(size_t count, unsigned odd)
{
    const size_t bytes = (count + 4) * sizeof(double);
    const size_t atA = odd & 1, atB = odd >> 1 & 1, atSum = 2 - (odd >> 2);
    double *host[3], *device[3];
    for (int i = 0; i < 3; ++i) {
        host[i] = testMemory(Pageable, bytes);
        device[i] = testMemory(OnDevice, bytes);
        if (i < 2)
            fillDoubles(host[i], count + 4);
        copy(device[i], host[i], bytes);
    }

    cudaStream_t stream = newStream();
    ASSERT_OK(
        addVectorsOnDevice(device[0] + atA, device[1] + atB, device[2] + atSum, count, stream));
    finish(stream);

    copy(host[2], device[2], bytes);
    assert_int_equal(countWrongSums(host[0] + atA, host[1] + atB, host[2] + atSum, count), 0);
    assert_true(untouched(host[2], atSum * sizeof(double)));
    assert_true(untouched(host[2] + atSum + count, 2 * sizeof(double)));
    freeTestMemory();
}

TEST(onDeviceAddHandlesEveryAlignmentAndTail)
{
    needGpu();
    const size_t counts[] = {0, 1, 2, 3, 4, 511, 512, 513, 514, 100001};
    for (unsigned odd = 0; odd < 8; ++odd) {
        for (size_t i = 0; i < COUNT_OF(counts); ++i)
            checkAddOnDevice(counts[i], odd);
    }
}

TEST(onDeviceAddHandlesMoreElementsThanThreads)
{
    needGpu();
    checkAddOnDevice((1 << 25) + 3, 7);
}

TEST(largeOnDeviceAddGoesPast2To31Items)
{
    needGpu();
    const size_t count = ((size_t)1 << 31) + 5, bytes = (count + 1) * sizeof(double);
    size_t available = 0, total = 0;
    ASSERT_CUDA(cudaMemGetInfo(&available, &total));
    if (available < 5 * bytes / 2)
        skip();

    double *a = testMemory(OnDevice, bytes), *sum = testMemory(OnDevice, bytes);
    const double last[] = {1, 2, 3, 4, 5, 6}, doubled[] = {2, 4, 6, 8, 10, 12};
    copy(a + count - COUNT_OF(last), last, sizeof last);
    for (size_t odd = 0; odd < 2; ++odd) {
        double got[COUNT_OF(last)];
        ASSERT_OK(addVectorsOnDevice(a, a, sum + odd, count, NULL));
        copy(got, sum + odd + count - COUNT_OF(got), sizeof got);
        assert_memory_equal(got, doubled, sizeof got);
    }
}

TEST(onDeviceFftsOnDifferentStreamsShareAPlanSafely)
{
    needGpu();
    /* A prime length, so that the plan has a work area to fight over. */
    enum { Streams = 4, Length = 100003, Batch = 4, Points = Length * Batch };
    const size_t bytes = sizeof(Complex) * Streams * Points;
    Complex *input = testMemory(Pageable, bytes), *output = testMemory(Pageable, bytes);
    Complex *device = testMemory(OnDevice, bytes);
    fillComplex(input, bytes / sizeof *input);
    copy(device, input, bytes);

    cudaStream_t streams[Streams];
    for (size_t i = 0; i < Streams; ++i)
        streams[i] = newStream();
    for (size_t i = 0; i < Streams; ++i) {
        Complex *rows = device + i * Points;
        ASSERT_OK(fftOnDevice(rows, rows, Length, Batch, FftForward, streams[i]));
    }
    for (size_t i = 0; i < Streams; ++i)
        finish(streams[i]);

    copy(output, device, bytes);
    assertMatchesFftw(input, output, Length, (size_t)Streams * Batch, FftForward);
}

TEST(onDeviceArraysInTheWrongPlaceAreRefused)
{
    needGpu();
    double *device = testMemory(OnDevice, 64), host[4] = {0};
    void *misaligned = (char *)device + 4;
    ASSERT_FAILS(addVectorsGPU(host, device, host, 4, NULL), StatusBadArgument, "OnDevice");
    ASSERT_FAILS(addVectorsOnDevice(misaligned, misaligned, misaligned, 4, NULL), StatusBadArgument,
                 "aligned");
    ASSERT_FAILS(fftOnDevice(misaligned, misaligned, 4, 1, FftForward, NULL), StatusBadArgument,
                 "aligned");
}

TEST(failureOfTheCallersOwnIsNotBlamedOnTheKernel)
{
    needGpu();
    double *device = testMemory(OnDevice, 64);
    void *tooMuch = NULL;
    assert_int_equal(cudaMalloc(&tooMuch, SIZE_MAX / 4), cudaErrorMemoryAllocation);
    ASSERT_OK(addVectorsOnDevice(device, device, device, 8, NULL));
    assert_int_equal(cudaMalloc(&tooMuch, SIZE_MAX / 4), cudaErrorMemoryAllocation);
    ASSERT_OK(fftOnDevice((Complex *)device, (Complex *)device, 8, 1, FftForward, NULL));
    ASSERT_CUDA(cudaDeviceSynchronize());
}

#endif
