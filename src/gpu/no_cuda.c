/* The GPU entry points of a build without CUDA. Callers then need no #ifdef. */

#include "samples.h"

static Status noCuda(void)
{
    return failure(StatusNoGpu, "this program was built without CUDA. To use an NVIDIA GPU, "
                                "install the CUDA toolkit, then run qmake and make again.");
}

Status addVectorsGPU(const double *a, const double *b, double *sum, size_t count, GpuTimes *times)
{
    (void)a, (void)b, (void)sum, (void)count, (void)times;
    return noCuda();
}

Status addVectorsOnDevice(const double *a, const double *b, double *sum, size_t count,
                          GpuStream stream)
{
    (void)a, (void)b, (void)sum, (void)count, (void)stream;
    return noCuda();
}

Status fftGPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction, GpuTimes *times)
{
    (void)input, (void)output, (void)length, (void)batch, (void)direction, (void)times;
    return noCuda();
}

Status fftOnDevice(const Complex *input, Complex *output, size_t length, size_t batch,
                   FftDirection direction, GpuStream stream)
{
    (void)input, (void)output, (void)length, (void)batch, (void)direction, (void)stream;
    return noCuda();
}

Status gpuDescribeSystem(GpuSystem *system)
{
    *system = (GpuSystem){.gpuCount = 0};
    return success();
}

Status gpuStart(Gpu *gpu)
{
    (void)gpu;
    return noCuda();
}

Status gpuRelease(void)
{
    return success();
}

Status gpuAllocatePinned(void **memory, size_t bytes)
{
    (void)bytes;
    *memory = NULL;
    return noCuda();
}

Status gpuFreePinned(void *memory)
{
    return memory ? noCuda() : success();
}
