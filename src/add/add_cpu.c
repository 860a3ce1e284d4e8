/* Adds vectors on the CPU. Also has stubs of the GPU functions, for a build without CUDA. */

#include "arguments.h"
#include "gpu/no_cuda.h"
#include "samples.h"

Status addVectorsCPU(const double *a, const double *b, double *sum, size_t count)
{
    TRY(checkArrays(a, sum, count, sizeof(double)));
    TRY(checkArrays(b, sum, count, sizeof(double)));
    for (size_t i = 0; i < count; ++i)
        sum[i] = a[i] + b[i];
    return success();
}

#ifndef HAVE_CUDA
Status addVectorsGPU(const double *a, const double *b, double *sum, size_t count, GpuTimes *times)
{
    (void)a, (void)b, (void)sum, (void)count, (void)times;
    return builtWithoutCuda();
}

Status addVectorsOnDevice(const double *a, const double *b, double *sum, size_t count,
                          GpuStream stream)
{
    (void)a, (void)b, (void)sum, (void)count, (void)stream;
    return builtWithoutCuda();
}
#endif
