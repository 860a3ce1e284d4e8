/* Keeps each GPU's recent cuFFT plans, and lends them to one caller at a time. */
#ifndef PLAN_CACHE_H
#define PLAN_CACHE_H

#include "samples.h"

#include <cufft.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    cufftHandle handle; /* set to run on the stream; the rest is the cache's own */
    GpuStream stream;
    bool captured;
    struct Plan *plan;
    struct Kept *kept;
} Loan;

typedef Status (*MakePlan)(cufftHandle plan, size_t length, size_t batch, size_t *workBytes);

/* On success, returnPlan() must follow once the transform is queued. */
Status borrowPlan(Loan *loan, size_t length, size_t batch, GpuStream stream, MakePlan make);
Status returnPlan(const Loan *loan);

#ifdef __cplusplus
}
#endif

#endif
