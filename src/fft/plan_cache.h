/* Keeps each GPU's recent cuFFT plans, and lends them to one caller at a time. */
#ifndef PLAN_CACHE_H
#define PLAN_CACHE_H

#include "samples.h"

#include <cufft.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    cufftHandle handle; /* ready to run on the stream; the other members are private */
    GpuStream stream;
    bool captured;
    struct Plan *plan;
    struct GpuCache *cache;
} Loan;

typedef Status (*MakePlan)(cufftHandle plan, size_t length, size_t batch, size_t *workBytes);

/* Finds a cached plan or calls make(), and locks the cache. On success, queue the transform and
 * then call returnPlan(), which unlocks the cache. */
Status borrowPlan(Loan *loan, size_t length, size_t batch, GpuStream stream, MakePlan make);
Status returnPlan(const Loan *loan);

#ifdef __cplusplus
}
#endif

#endif
