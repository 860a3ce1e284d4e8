// Takes Fourier transforms on the GPU with cuFFT.

#include "arguments.h"
#include "gpu/check.h"
#include "gpu/pipeline.h"
#include "gpu/plan_cache.h"

#include <cufft.h>

namespace {

struct Transform {
    size_t length;
    FftDirection direction;
};

// Plans batch transforms that lie one after another. The 64-bit call takes any length.
Status makePlan(cufftHandle plan, size_t length, size_t batch, size_t *workBytes)
{
    long long points = static_cast<long long>(length);
    return CHECK_CUFFT(cufftMakePlanMany64(plan, 1, &points, NULL, 1, points, NULL, 1, points,
                                           CUFFT_C2C, static_cast<long long>(batch), workBytes));
}

Status execute(cufftHandle plan, const Complex *input, Complex *output, FftDirection direction)
{
    // A complex-to-complex transform leaves its input alone, although cuFFT does not say const.
    cufftComplex *from = reinterpret_cast<cufftComplex *>(const_cast<Complex *>(input));
    cufftComplex *to = reinterpret_cast<cufftComplex *>(output);
    const int sign = direction == FftForward ? CUFFT_FORWARD : CUFFT_INVERSE;
    return CHECK_CUFFT(cufftExecC2C(plan, from, to, sign));
}

Status transformChunk(const Arrays *chunk, GpuStream stream, const void *settings)
{
    const Transform *transform = static_cast<const Transform *>(settings);
    return fftOnDevice(static_cast<const Complex *>(chunk->inputs[0]),
                       static_cast<Complex *>(chunk->output), transform->length, chunk->count,
                       transform->direction, stream);
}

} // namespace

Status fftOnDevice(const Complex *input, Complex *output, size_t length, size_t batch,
                   FftDirection direction, GpuStream stream)
{
    TRY(checkFftArguments(input, output, length, batch, direction));
    if (!alignedForGpu(input) || !alignedForGpu(output))
        return failure(StatusBadArgument, "an array on the GPU is not aligned to 8 bytes");
    if (batch == 0)
        return success();

    // Planning takes far longer than transforming, so plans are kept.
    Plan *plan = NULL;
    TRY(borrowPlan(&plan, length, batch, stream, makePlan));
    const Status status = execute(plan->handle, input, output, direction);
    return firstFailure(status, returnPlan(plan, stream));
}

Status fftGPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction, GpuTimes *times)
{
    TRY(checkFftArguments(input, output, length, batch, direction));
    const Transform transform = {length, direction};
    const size_t rowBytes = length * sizeof(Complex);
    const Job job = {{{input}, output, batch}, rowBytes, ManyPasses, transformChunk, &transform};
    return runPipeline(&job, times);
}
