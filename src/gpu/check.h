/* Turns the result of a CUDA or cuFFT call into a Status that names the call and the error. */
#ifndef CHECK_H
#define CHECK_H

#include "status.h"

#include <cuda_runtime_api.h>
#include <cufft.h>

#ifdef __cplusplus
extern "C" {
#endif

#define CHECK_CUDA(call) checkCuda((call), #call)
#define CHECK_CUFFT(call) checkCufft((call), #call)

Status checkCuda(cudaError_t error, const char *call);
Status checkCufft(cufftResult result, const char *call);

/* Clears this thread's last CUDA error, so that a later cudaGetLastError() does not report it. */
void forgetCudaError(void);

#ifdef __cplusplus
}
#endif

#endif
