#include "kernels.h"

#include "gpu/check.h"

static __global__ void subtract(const double *a, const double *b, double *result, size_t count)
{
    const size_t step = size_t(gridDim.x) * blockDim.x;
    for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += step)
        result[i] = a[i] - (b ? b[i] : 1);
}

Status subtractChunk(const Arrays *chunk, GpuStream stream, const void *)
{
    subtract<<<1024, 256, 0, stream>>>((const double *)chunk->inputs[0],
                                       (const double *)chunk->inputs[1], (double *)chunk->output,
                                       chunk->count);
    return CHECK_CUDA(cudaGetLastError());
}

static __global__ void waitAndFill(double *values, size_t count, double value)
{
    for (const long long start = clock64(); clock64() - start < 500000000;) {
    }
    for (size_t i = threadIdx.x; i < count; i += blockDim.x)
        values[i] = value;
}

void fillLate(double *values, size_t count, double value, GpuStream stream)
{
    waitAndFill<<<1, 256, 0, stream>>>(values, count, value);
}
