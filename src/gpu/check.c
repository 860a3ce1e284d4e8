#include "check.h"

#include <stdbool.h>
#include <string.h>

/* cuFFT has no equivalent of cudaGetErrorString(). The table uses numbers because some CUFFT_...
 * names exist only in some releases, whereas a number never changes its meaning. */
static const char *const cufftErrors[] = {
    [1] = "the plan is not valid",
    [2] = "out of memory",
    [3] = "the type is not valid",
    [4] = "a pointer or parameter is not valid",
    [5] = "internal error in cuFFT or the driver",
    [6] = "the transform could not be run on the GPU",
    [7] = "cuFFT could not start",
    [8] = "the size is not one that cuFFT can transform",
    [9] = "the data is not aligned",
    [10] = "a parameter is missing",
    [11] = "the plan was made for another GPU",
    [12] = "the plan database could not be read",
    [13] = "the plan has no work area",
    [14] = "cuFFT does not implement this",
    [15] = "licence error",
    [16] = "cuFFT does not support this",
    [17] = "a library that cuFFT needs is missing",
    [18] = "NVRTC could not compile a kernel",
    [19] = "nvJitLink could not link a kernel",
};

static Status callFailed(StatusCode code, const char *call, const char *why, int number)
{
    forgetCudaError();
    const int nameLength = (int)strcspn(call, "(");
    return failure(code, "%.*s failed: %s (error %d)", nameLength, call, why, number);
}

Status checkCuda(cudaError_t error, const char *call)
{
    StatusCode code = StatusFailed;
    switch (error) {
    case cudaSuccess:
        return success();
    case cudaErrorMemoryAllocation:
        code = StatusNoMemory;
        break;
    case cudaErrorInsufficientDriver:
    case cudaErrorNoDevice:
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorInvalidDeviceFunction: /* older toolkits' code for "no kernel image" */
#if CUDART_VERSION >= 11010
    case cudaErrorUnsupportedPtxVersion:
    case cudaErrorStubLibrary:
#endif
        code = StatusNoGpu;
        break;
    default:
        break;
    }
    return callFailed(code, call, cudaGetErrorString(error), (int)error);
}

Status checkCufft(cufftResult result, const char *call)
{
    if (result == CUFFT_SUCCESS)
        return success();
    const bool known = (size_t)result < sizeof cufftErrors / sizeof *cufftErrors;
    return callFailed(result == CUFFT_ALLOC_FAILED ? StatusNoMemory : StatusFailed, call,
                      known ? cufftErrors[result] : "unknown error", (int)result);
}

void forgetCudaError(void)
{
    (void)cudaGetLastError();
}
