#include "fft.h"

#include <cufft.h>

// A real tone is split between bins i and count - i. CUFFT_R2C omits the second, so double the
// amplitude. Bin 0 and the bin at half the sampling rate have no such partner.
static __global__ void amplitudeKernel(const cufftComplex *bins, float *amplitudes, int count)
{
    const int i = int(blockIdx.x * blockDim.x + threadIdx.x);
    if (i <= count / 2)
        amplitudes[i] = cuCabsf(bins[i]) * (i == 0 || 2 * i == count ? 1.0f : 2.0f) / float(count);
}

static const char *transform(float *samples, cufftComplex *bins, int count)
{
    cufftHandle plan = 0;
    if (cufftPlan1d(&plan, count, CUFFT_R2C, 1) != CUFFT_SUCCESS)
        return "cufftPlan1d could not plan the transform";
    const cufftResult result = cufftExecR2C(plan, samples, bins);
    cufftDestroy(plan);
    return result == CUFFT_SUCCESS ? NULL : "cufftExecR2C could not run the transform";
}

const char *spectrumOnGpu(const float *samples, float *amplitudes, int count)
{
    const unsigned binCount = count / 2 + 1, threads = 256;
    const char *problem = NULL;

    float *reals = NULL; // the samples, and later the amplitudes
    cufftComplex *bins = NULL;
    cudaError_t error = cudaMalloc(&reals, count * sizeof(float));
    if (!error)
        error = cudaMalloc(&bins, binCount * sizeof(cufftComplex));
    if (!error)
        error = cudaMemcpy(reals, samples, count * sizeof(float), cudaMemcpyHostToDevice);
    if (!error)
        problem = transform(reals, bins, count);
    if (!error && !problem) {
        amplitudeKernel<<<binCount / threads + 1, threads>>>(bins, reals, count);
        error = cudaGetLastError();
    }
    if (!error && !problem)
        error = cudaMemcpy(amplitudes, reals, binCount * sizeof(float), cudaMemcpyDeviceToHost);
    cudaFree(bins);
    cudaFree(reals);
    return error ? cudaGetErrorString(error) : problem;
}
