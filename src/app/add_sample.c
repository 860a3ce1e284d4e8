#include "add_sample.h"

#include "memory_limit.h"
#include "progress.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    double *a, *b, *sum;
    size_t count;
} Vectors;

static size_t countOf(const Options *options)
{
    return options->size ? options->size : 1 << 20;
}

static double bytesNeeded(size_t count, size_t batch)
{
    (void)batch;
    return 3.0 * sizeof(double) * (double)count;
}

Status checkAddFits(const Options *options)
{
    return checkFits("add", bytesNeeded, countOf(options), 1, availableMemory());
}

/* So that a sum that is never written cannot pass for a right one. */
static void spoilSums(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    const Vectors *vectors = context;
    for (size_t i = begin; i < end; ++i)
        vectors->sum[i] = NAN;
}

static void fillVectors(void *context, size_t begin, size_t end, size_t worker)
{
    const Vectors *vectors = context;
    for (size_t i = begin; i < end; ++i) {
        vectors->a[i] = randomAt(2 * (uint64_t)i);
        vectors->b[i] = randomAt(2 * (uint64_t)i + 1);
    }
    spoilSums(context, begin, end, worker);
}

static Status addOnGpu(Vectors *v, Timings *timings)
{
    beginStep("adding on the GPU");
    TRY(addVectorsGPU(v->a, v->b, v->sum, v->count, &timings->gpu));
    timings->firstCall = timings->gpu.total;

    parallelFor(v->count, ItemGrain, spoilSums, v);
    return addVectorsGPU(v->a, v->b, v->sum, v->count, &timings->gpu);
}

static Status addAndCheck(Vectors *v, bool onGpu, AddResult *result)
{
    runStep("filling the vectors", v->count, ItemGrain, fillVectors, v);

    beginStep("adding on the CPU");
    const double start = now();
    TRY(addVectorsCPU(v->a, v->b, v->sum, v->count));
    result->timings.cpu = now() - start;
    if (onGpu)
        TRY(addOnGpu(v, &result->timings));

    result->wrongSums = countWrongSums(v->a, v->b, v->sum, v->count);
    result->verified = result->wrongSums == 0;
    return success();
}

Status runAdd(const Options *options, Report *report)
{
    const size_t count = countOf(options);
    void *memory = NULL;
    TRY(allocateArray(&memory, count, 3 * sizeof(double)));
    double *a = memory;
    Vectors vectors = {a, a + count, a + 2 * count, count};

    report->add.size = count;
    const Status status = addAndCheck(&vectors, report->onGpu, &report->add);
    report->wrong = report->wrong || !report->add.verified;
    free(memory);
    return status;
}
