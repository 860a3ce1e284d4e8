#include "add.h"

static __global__ void addKernel(const float *a, const float *b, float *sum, size_t count)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count)
        sum[i] = a[i] + b[i];
}

// Allocate, copy in, launch, copy out. Each step runs only if the one before it worked.
const char *addOnGpu(const float *a, const float *b, float *sum, size_t count)
{
    const size_t bytes = count * sizeof(float);
    const unsigned threads = 256, blocks = unsigned(count / threads + 1);

    float *device = NULL; // holds a, then b; the sum overwrites a
    cudaError_t error = cudaMalloc(&device, 2 * bytes);
    if (!error)
        error = cudaMemcpy(device, a, bytes, cudaMemcpyHostToDevice);
    if (!error)
        error = cudaMemcpy(device + count, b, bytes, cudaMemcpyHostToDevice);
    if (!error) {
        addKernel<<<blocks, threads>>>(device, device + count, device, count);
        error = cudaGetLastError();
    }
    if (!error)
        error = cudaMemcpy(sum, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return error ? cudaGetErrorString(error) : NULL;
}
