#include "plan_cache.h"

#include "check.h"
#include "platform.h"

#include <string.h>

enum {
    MaxPlans = 8,
    /* The work areas that other plans may hold while a new one is made. */
    WorkBudget = 64 << 20
};

/* Most recently used first. Guarded by PlansLock. */
static Plan plans[MaxPlans];
static size_t planCount;

static Status destroy(const Plan *plan)
{
    Status status = success();
    if (plan->idle) {
        status = CHECK_CUDA(cudaEventSynchronize(plan->idle));
        status = firstFailure(status, CHECK_CUDA(cudaEventDestroy(plan->idle)));
    }
    return firstFailure(status, CHECK_CUFFT(cufftDestroy(plan->handle)));
}

/* Destroys the least recently used plans until the rest are within both limits. */
static Status trim(size_t mostPlans, size_t mostBytes)
{
    size_t kept = 0;
    for (size_t bytes = 0; kept < planCount && kept < mostPlans; ++kept) {
        bytes += plans[kept].workBytes;
        if (bytes > mostBytes)
            break;
    }
    Status status = success();
    while (planCount > kept)
        status = firstFailure(status, destroy(&plans[--planCount]));
    return status;
}

static Status create(Plan *plan, MakePlan make)
{
    TRY(CHECK_CUFFT(cufftCreate(&plan->handle)));
    Status status = make(plan->handle, plan->length, plan->batch, &plan->workBytes);
    if (status.code == StatusOk)
        status = CHECK_CUDA(cudaEventCreateWithFlags(&plan->idle, cudaEventDisableTiming));
    return status.code == StatusOk ? status : firstFailure(status, destroy(plan));
}

/* Puts the plan for this shape, old or new, in plans[0]. */
static Status bringToFront(size_t length, size_t batch, MakePlan make)
{
    Plan plan = {.length = length, .batch = batch};
    TRY(CHECK_CUDA(cudaGetDevice(&plan.gpu)));

    size_t at = 0;
    while (at < planCount
           && (plans[at].gpu != plan.gpu || plans[at].length != length || plans[at].batch != batch))
        ++at;

    if (at < planCount) {
        plan = plans[at];
    } else {
        TRY(trim(MaxPlans - 1, WorkBudget));
        TRY(create(&plan, make));
        at = planCount++;
    }
    memmove(&plans[1], &plans[0], at * sizeof *plans);
    plans[0] = plan;
    return success();
}

static Status prepare(size_t length, size_t batch, GpuStream stream, MakePlan make)
{
    TRY(bringToFront(length, batch, make));
    /* A plan has one work area, so its transforms must not overlap, even on different streams. */
    TRY(CHECK_CUDA(cudaStreamWaitEvent(stream, plans[0].idle, 0)));
    return CHECK_CUFFT(cufftSetStream(plans[0].handle, stream));
}

Status borrowPlan(Plan **plan, size_t length, size_t batch, GpuStream stream, MakePlan make)
{
    lock(PlansLock);
    const Status status = prepare(length, batch, stream, make);
    if (status.code == StatusOk)
        *plan = &plans[0];
    else
        unlock(PlansLock);
    return status;
}

Status returnPlan(Plan *plan, GpuStream stream)
{
    const Status status = CHECK_CUDA(cudaEventRecord(plan->idle, stream));
    unlock(PlansLock);
    return status;
}

Status releasePlans(void)
{
    lock(PlansLock);
    const Status status = trim(0, 0);
    unlock(PlansLock);
    return status;
}
