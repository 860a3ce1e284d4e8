/* Decides how a job's data reaches the GPU, and in what pieces. */
#ifndef ROUTE_H
#define ROUTE_H

#include "pipeline.h"

enum { Output = MaxInputs, MaxSlots = 6 };

typedef struct {
    char *host;  /* NULL for an input that is not used */
    char *onGpu; /* the GPU's address for the array, if the array is pinned */
    bool staged; /* the CPU copies the array through the pipeline's own pinned buffer */
} Array;

typedef struct {
    Array arrays[Output + 1]; /* the inputs, then the output */
    size_t inputCount;
    bool staged;       /* at least one array is staged */
    bool mapped;       /* kernels use pinned host memory; nothing is copied to GPU memory */
    size_t chunkItems; /* items per chunk; the last chunk may have fewer */
    size_t chunkBytes; /* the room for one array's chunk in a buffer */
    size_t chunks;
    size_t slots; /* how many chunks are in progress at once */
} Route;

Status chooseRoute(Route *route, const Job *job);

/* Whether the bytes at the GPU address onGpu lie in one allocation or cudaHostRegister() range. */
bool inOneAllocation(const char *onGpu, size_t bytes);

#endif
