/* Decides how a job's data reaches the GPU, and in what pieces. */
#ifndef ROUTE_H
#define ROUTE_H

#include "pipeline.h"

enum { Output = MaxInputs, MaxSlots = 6 };

typedef struct {
    char *host;  /* NULL for an input that is not used */
    char *onGpu; /* the GPU's address for it, if it is pinned */
    bool staged; /* the CPU copies it through the pipeline's own pinned buffer */
} Array;

typedef struct {
    Array arrays[Output + 1]; /* the inputs, then the output */
    size_t inputCount;
    bool staged;       /* some array is */
    bool mapped;       /* kernels work on pinned memory, and nothing is copied to the GPU's own */
    size_t chunkItems; /* in every chunk but the last */
    size_t chunkBytes; /* the room for one array's chunk in a buffer */
    size_t chunks;
    size_t slots; /* the chunks that are under way at once */
} Route;

Status chooseRoute(Route *route, const Job *job);

/* Whether one allocation or registration holds all of these bytes, given the GPU's address. */
bool inOneAllocation(const char *onGpu, size_t bytes);

#endif
