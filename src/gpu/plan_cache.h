/* Keeps recent cuFFT plans, and lends them to one caller at a time. */
#ifndef PLAN_CACHE_H
#define PLAN_CACHE_H

#include "samples.h"

#include <cuda_runtime_api.h>
#include <cufft.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    cufftHandle handle;
    int gpu;
    size_t length, batch, workBytes;
    cudaEvent_t idle; /* follows the plan's latest transform, whatever its stream */
} Plan;

typedef Status (*MakePlan)(cufftHandle plan, size_t length, size_t batch, size_t *workBytes);

/* Gives a plan that is set to run on the stream. On success, returnPlan() must follow. */
Status borrowPlan(Plan **plan, size_t length, size_t batch, GpuStream stream, MakePlan make);
Status returnPlan(Plan *plan, GpuStream stream);

Status releasePlans(void);

#ifdef __cplusplus
}
#endif

#endif
