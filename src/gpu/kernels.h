/* What only a CUDA source can say about the kernels in this program. See vectorAdd.cu. */
#ifndef KERNELS_H
#define KERNELS_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if the program has no code that the current GPU can run. */
cudaError_t loadKernels(void);

/* Such as "sm_62+compute_62". Empty if NVCCFLAGS chose them. */
const char *kernelArchitectures(void);

#ifdef __cplusplus
}
#endif

#endif
