/* Decides how a job's data reaches the GPU, and in what pieces. */
#ifndef ROUTE_H
#define ROUTE_H

#include "pipeline.h"

enum { SlotsPerLane = 2 };

typedef struct {
    /* The GPU's address for each of the caller's arrays that is pinned. The rest, NULL here, are
     * copied through the pipeline's own pinned buffer. */
    Arrays pinned;
    size_t inputCount;
    bool staged;       /* some array is not pinned */
    bool mapped;       /* kernels work on pinned memory, and nothing is uploaded or downloaded */
    size_t chunkItems; /* items in every chunk but the last */
    size_t chunkBytes; /* the room for one array's chunk in a buffer */
    size_t lanes;      /* host threads */
    size_t laneSlots;  /* the chunks that each has under way */
} Route;

Status chooseRoute(Route *route, const Job *job, bool sharesHostMemory);

size_t routeSlots(const Route *route);

#endif
