/* Several callers send jobs through the pipeline at once, by every route, and check each sum. */

#include "runtime.h"

#include "gpu/plan_cache.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum { Callers = 3, MostItems = 1 << 20 };

static const size_t counts[] = {1, 32769, 100003, MostItems};

static void add(const Arrays *chunk)
{
    const double *a = chunk->inputs[0], *b = chunk->inputs[1];
    double *sum = chunk->output;
    for (size_t i = 0; i < chunk->count; ++i)
        sum[i] = a[i] + b[i];
}

static Status makePlan(cufftHandle plan, size_t length, size_t batch, size_t *workBytes)
{
    (void)plan;
    *workBytes = length * batch;
    return success();
}

/* Borrows a plan as the FFT does, so that every lock is taken. */
static Status launch(const Arrays *chunk, GpuStream stream, const void *settings)
{
    (void)settings;
    Plan *plan = NULL;
    TRY(borrowPlan(&plan, 1, chunk->count, stream, makePlan));
    queueWork(stream, add, *chunk);
    return returnPlan(plan, stream);
}

static Status release(void)
{
    TRY(releasePlans());
    return releasePipeline();
}

static Status checkJob(double *a, double *sum, size_t count, Access access)
{
    for (size_t i = 0; i < count; ++i) {
        a[i] = (double)(count + i);
        sum[i] = -1;
    }
    const Job job = {{{a, a}, sum, count}, sizeof *a, access, launch, NULL};
    GpuTimes times;
    TRY(runPipeline(&job, &times));
    for (size_t i = 0; i < count; ++i) {
        if (sum[i] != 2 * a[i])
            return failure(StatusFailed, "sum %zu of %zu is wrong", i, count);
    }
    return success();
}

static Status checkJobs(double *a, double *sum)
{
    for (size_t i = 0; i < sizeof counts / sizeof *counts; ++i) {
        TRY(checkJob(a, sum, counts[i], SinglePass));
        TRY(checkJob(a, sum, counts[i], ManyPasses));
    }
    return release();
}

static void *call(void *status)
{
    double *arrays = malloc(sizeof *arrays * 2 * MostItems);
    *(Status *)status =
        arrays ? checkJobs(arrays, arrays + MostItems) : failure(StatusNoMemory, "out of memory");
    free(arrays);
    return NULL;
}

static Status checkMachine(Machine which)
{
    machine = which;
    pthread_t threads[Callers];
    Status statuses[Callers], status = success();
    for (size_t i = 0; i < Callers; ++i) {
        if (pthread_create(&threads[i], NULL, call, &statuses[i]) != 0)
            abort();
    }
    for (size_t i = 0; i < Callers; ++i) {
        pthread_join(threads[i], NULL);
        status = firstFailure(status, statuses[i]);
    }
    return status;
}

int main(void)
{
    const Machine machines[] = {{false, false}, {false, true}, {true, false}, {true, true}};
    for (size_t i = 0; i < sizeof machines / sizeof *machines; ++i) {
        const Status status = checkMachine(machines[i]);
        puts(status.code == StatusOk ? "verified" : status.message);
    }
    return 0;
}
