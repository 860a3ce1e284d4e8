#include "probe.h"

static __global__ void probeKernel()
{
}

cudaError_t loadProbeKernel(void)
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, probeKernel);
}

#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE(macro)

const char *kernelArchitectures(void)
{
    return QUOTE_VALUE(CUDA_PRI_ARCHITECTURES);
}
