/* The GPU entry points of a build without CUDA. Callers then need no #ifdef. */

#include "no_cuda.h"

#include "samples.h"

Status builtWithoutCuda(void)
{
    return failure(StatusNoGpu, "this program was built without CUDA. To use an NVIDIA GPU, "
                                "install the CUDA toolkit, then run qmake and make again.");
}

Status gpuDescribeSystem(GpuSystem *system)
{
    *system = (GpuSystem){.gpuCount = 0};
    return success();
}

Status gpuStart(Gpu *gpu)
{
    (void)gpu;
    return builtWithoutCuda();
}

Status gpuRelease(void)
{
    return success();
}

Status gpuAllocatePinned(void **memory, size_t bytes)
{
    (void)bytes;
    *memory = NULL;
    return builtWithoutCuda();
}

Status gpuFreePinned(void *memory)
{
    return memory ? builtWithoutCuda() : success();
}
