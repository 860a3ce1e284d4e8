#include "squares_ptx.h"

#include <cuda.h>
#include <stdio.h>

enum { Count = 5 };

#define TRY(call)                                                                                  \
    do {                                                                                           \
        const CUresult tried = (call);                                                             \
        if (tried)                                                                                 \
            return tried;                                                                          \
    } while (0)

/* The module and the memory belong to the context, so cuDevicePrimaryCtxRelease() frees them. */
static CUresult launch(CUcontext context, unsigned *values)
{
    CUmodule module;
    CUfunction kernel;
    CUdeviceptr device;
    void *arguments[] = {&device};

    TRY(cuCtxSetCurrent(context));
    TRY(cuModuleLoadData(&module, squares_ptx));
    TRY(cuModuleGetFunction(&kernel, module, "squares"));
    TRY(cuMemAlloc(&device, Count * sizeof *values));
    TRY(cuLaunchKernel(kernel, 1, 1, 1, Count, 1, 1, 0, NULL, arguments, NULL));
    return cuMemcpyDtoH(values, device, Count * sizeof *values);
}

static CUresult runOnFirstGpu(unsigned *values)
{
    CUdevice gpu;
    CUcontext context;
    TRY(cuInit(0));
    TRY(cuDeviceGet(&gpu, 0));
    TRY(cuDevicePrimaryCtxRetain(&context, gpu));
    const CUresult result = launch(context, values);
    cuDevicePrimaryCtxRelease(gpu);
    return result;
}

int main(void)
{
    unsigned values[Count] = {0};
    const CUresult result = runOnFirstGpu(values);
    if (result) {
        const char *why = NULL;
        cuGetErrorString(result, &why);
        fprintf(stderr, "CUDA failed: %s\n", why ? why : "unknown error");
        return 1;
    }
    printf("%u %u %u %u %u\n", values[0], values[1], values[2], values[3], values[4]);
    return 0;
}
