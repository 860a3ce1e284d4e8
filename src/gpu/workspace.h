/* The streams, events and buffers that the pipeline keeps for a GPU. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "route.h"

#include <cuda_runtime_api.h>

typedef enum { Upload, Compute, Download, StageCount } Stage;

/* The stream and events for one chunk in progress. */
typedef struct {
    cudaStream_t stream;
    cudaEvent_t events[StageCount + 1]; /* before each stage, and after the last */
} Slot;

/* A zero-initialised Workspace is valid and empty. */
typedef struct {
    Slot slots[MaxSlots];
    char *pinned, *pinnedOnGpu, *device;
    size_t pinnedBytes, deviceBytes;
} Workspace;

/* Creates any streams and events that the route needs, and enlarges the buffers if necessary. */
Status reserveWorkspace(Workspace *space, const Route *route);
Status releaseWorkspace(void *space);

#endif
