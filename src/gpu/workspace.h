/* The streams, events and buffers that the pipeline keeps from one call to the next. */
#ifndef WORKSPACE_H
#define WORKSPACE_H

#include "status.h"

#include <cuda_runtime_api.h>
#include <stdbool.h>

typedef enum { Upload, Compute, Download, StageCount } Stage;

/* The most chunks that are under way at once. */
enum { MaxSlots = 32 };

typedef struct {
    cudaStream_t stream;
    cudaEvent_t marks[StageCount + 1]; /* before each stage, and after the last */
} Slot;

typedef struct {
    char *start;
    size_t bytes;
} Buffer;

/* All zero when it holds nothing. */
typedef struct {
    bool ready;
    int gpu;
    bool sharesHostMemory;
    Slot slots[MaxSlots];
    Buffer pinned, device;
    char *pinnedOnGpu; /* the GPU's address for pinned.start */
} Workspace;

/* Makes a workspace ready for the calling thread's current GPU. */
Status openWorkspace(Workspace *space);

/* Gives its first slots their streams and events. */
Status reserveSlots(Workspace *space, size_t count);

/* Makes its buffers at least this large. */
Status reserveBuffers(Workspace *space, size_t pinnedBytes, size_t deviceBytes);

Status closeWorkspace(Workspace *space);

#endif
