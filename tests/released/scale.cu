#include "gpu/check.h"
#include "gpu/pipeline.h"

static __global__ void scaleKernel(const double *values, double *scaled, size_t count, double by)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count)
        scaled[i] = values[i] * by;
}

extern "C" Status scaleChunk(const Arrays *chunk, GpuStream stream, const void *by)
{
    forgetCudaError();
    scaleKernel<<<unsigned(chunk->count / 64 + 1), 64, 0, stream>>>(
        (const double *)chunk->inputs[0], (double *)chunk->output, chunk->count,
        *(const double *)by);
    return checkCuda(cudaGetLastError(), "scaleKernel");
}
