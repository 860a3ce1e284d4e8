#include "fft.h"

#include <cufft.h>

// Transforms in place: the bins overwrite the samples.
static const char *transform(cufftComplex *data, int count)
{
    cufftHandle plan = 0;
    if (cufftPlan1d(&plan, count, CUFFT_R2C, 1) != CUFFT_SUCCESS)
        return "cufftPlan1d could not plan the transform";
    const cufftResult result = cufftExecR2C(plan, &data->x, data);
    cufftDestroy(plan);
    return result == CUFFT_SUCCESS ? NULL : "cufftExecR2C could not run the transform";
}

const char *fftOnGpu(const float *samples, Bin *bins, int count)
{
    const size_t binBytes = (count / 2 + 1) * sizeof(Bin);
    const char *problem = NULL;

    cufftComplex *device = NULL;
    cudaError_t error = cudaMalloc(&device, binBytes);
    if (!error)
        error = cudaMemcpy(device, samples, count * sizeof(float), cudaMemcpyHostToDevice);
    if (!error)
        problem = transform(device, count);
    if (!error && !problem)
        error = cudaMemcpy(bins, device, binBytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return error ? cudaGetErrorString(error) : problem;
}
