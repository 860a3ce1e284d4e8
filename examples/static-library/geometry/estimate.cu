#include "circle.cuh"
#include "geometry.h"

static const unsigned side = 4096;

// Each thread takes one row of a grid over a quarter of the circle.
static __global__ void countInside(unsigned *total)
{
    const unsigned row = blockIdx.x * blockDim.x + threadIdx.x;
    unsigned inside = 0;
    for (unsigned column = 0; column < side; ++column)
        inside += inUnitCircle((column + 0.5) / side, (row + 0.5) / side);
    atomicAdd(total, inside);
}

const char *estimatePi(double *pi)
{
    unsigned inside = 0, *total = NULL;
    cudaError_t error = cudaMalloc(&total, sizeof inside);
    if (!error)
        error = cudaMemset(total, 0, sizeof inside);
    if (!error) {
        countInside<<<side / 128, 128>>>(total);
        error = cudaGetLastError();
    }
    if (!error)
        error = cudaMemcpy(&inside, total, sizeof inside, cudaMemcpyDeviceToHost);
    cudaFree(total);
    *pi = 4.0 * inside / side / side;
    return error ? cudaGetErrorString(error) : NULL;
}
