/* The streams, events and buffers that the pipeline keeps for a GPU. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "route.h"

#include <cuda_runtime_api.h>

typedef enum { Upload, Compute, Download, StageCount } Stage;

/* Carries one chunk at a time. */
typedef struct {
    cudaStream_t stream;
    cudaEvent_t marks[StageCount + 1]; /* before each stage, and after the last */
} Slot;

/* All zero when it holds nothing. */
typedef struct {
    Slot slots[MaxSlots];
    char *pinned, *pinnedOnGpu, *device;
    size_t pinnedBytes, deviceBytes;
} Workspace;

/* Adds what a route needs and the workspace lacks. */
Status reserveWorkspace(Workspace *space, const Route *route);
Status releaseWorkspace(void *space);

#endif
