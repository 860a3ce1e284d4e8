// Takes Fourier transforms on the GPU. There is no kernel here, because NVIDIA's cuFFT library
// brings its own. samples.h declares the two functions that C calls.

#include "arguments.h"
#include "fft/fft.h"
#include "fft/plan_cache.h"
#include "gpu/check.h"
#include "gpu/pipeline.h"

#include <cufft.h>

// A plan is cuFFT's choice of kernels for one shape: batch rows of length points, one row after
// another. C2C is complex to complex, in single precision.
static Status makePlan(cufftHandle plan, size_t length, size_t batch, size_t *workBytes)
{
    long long points = (long long)length;
    return CHECK_CUFFT(cufftMakePlanMany64(plan, 1, &points, NULL, 1, points, NULL, 1, points,
                                           CUFFT_C2C, (long long)batch, workBytes));
}

// The arrays are in the GPU's memory. Executing a plan only queues its kernels on a stream, and
// returns before the result exists.
Status fftOnDevice(const Complex *input, Complex *output, size_t length, size_t batch,
                   FftDirection direction, GpuStream stream)
{
    TRY(checkTransform(length, direction));
    TRY(checkDeviceArrays(input, output, batch, length * sizeof(Complex)));
    if (batch == 0)
        return success();

    // Planning takes far longer than transforming, so borrowPlan() caches plans for later calls.
    Loan plan;
    TRY(borrowPlan(&plan, length, batch, stream, makePlan));
    // The cast is safe: cufftExecC2C() writes only to the output, though its input is not const.
    const Status status =
        CHECK_CUFFT(cufftExecC2C(plan.handle, (cufftComplex *)input, (cufftComplex *)output,
                                 direction == FftForward ? CUFFT_FORWARD : CUFFT_INVERSE));
    return firstFailure(status, returnPlan(&plan));
}

struct Transform {
    size_t length;
    FftDirection direction;
};

static Status transformChunk(const Arrays *chunk, GpuStream stream, const void *settings)
{
    const Transform *transform = (const Transform *)settings;
    return fftOnDevice((const Complex *)chunk->inputs[0], (Complex *)chunk->output,
                       transform->length, chunk->count, transform->direction, stream);
}

// The arrays are in host memory, and runPipeline() copies them in chunks of whole rows. An FFT
// reads each point many times, so ManyPasses asks for a copy in the GPU's own, faster memory.
Status fftGPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction, GpuTimes *times)
{
    const size_t rowBytes = length * sizeof(Complex);
    TRY(checkTransform(length, direction));
    TRY(checkArrays(input, output, batch, rowBytes));
    const Transform transform = {length, direction};
    const Job job = {{{input}, output, batch}, rowBytes, ManyPasses, transformChunk, &transform};
    return runPipeline(&job, times);
}
