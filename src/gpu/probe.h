/* What only a CUDA source can say about the code in this program. */
#ifndef PROBE_H
#define PROBE_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if the program has no code that the current GPU can run. */
cudaError_t loadProbeKernel(void);

/* Such as "sm_62+compute_62". Empty if NVCCFLAGS chose them. */
const char *kernelArchitectures(void);

#ifdef __cplusplus
}
#endif

#endif
