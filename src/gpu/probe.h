/* Queries about this program's GPU code. They are in probe.cu because they need a CUDA compiler. */
#ifndef PROBE_H
#define PROBE_H

#include <cuda_runtime_api.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fails if the program has no code that the current GPU can run. */
cudaError_t loadProbeKernel(void);

/* The architectures built in, such as "sm_62+compute_62". Empty if NVCCFLAGS chose them. */
const char *kernelArchitectures(void);

#ifdef __cplusplus
}
#endif

#endif
