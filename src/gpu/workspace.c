#include "workspace.h"

#include "check.h"

#include <string.h>

Status openWorkspace(Workspace *space)
{
    int gpu = 0, integrated = 0;
    TRY(CHECK_CUDA(cudaGetDevice(&gpu)));
    if (space->ready && space->gpu == gpu)
        return success();

    TRY(closeWorkspace(space));
    TRY(CHECK_CUDA(cudaDeviceGetAttribute(&integrated, cudaDevAttrIntegrated, gpu)));
    *space = (Workspace){.ready = true, .gpu = gpu, .sharesHostMemory = integrated != 0};
    return success();
}

Status reserveSlots(Workspace *space, size_t count)
{
    for (Slot *slot = space->slots; slot < space->slots + count; ++slot) {
        if (!slot->stream)
            TRY(CHECK_CUDA(cudaStreamCreateWithFlags(&slot->stream, cudaStreamNonBlocking)));
        for (int mark = 0; mark <= StageCount; ++mark) {
            if (!slot->marks[mark])
                TRY(CHECK_CUDA(cudaEventCreate(&slot->marks[mark])));
        }
    }
    return success();
}

/* Empties a buffer, and gives the memory that it held. */
static void *takeFrom(Buffer *buffer)
{
    void *memory = buffer->start;
    *buffer = (Buffer){NULL, 0};
    return memory;
}

Status reserveBuffers(Workspace *space, size_t pinnedBytes, size_t deviceBytes)
{
    void *memory = NULL;
    if (deviceBytes > space->device.bytes) {
        TRY(CHECK_CUDA(cudaFree(takeFrom(&space->device))));
        TRY(CHECK_CUDA(cudaMalloc(&memory, deviceBytes)));
        space->device = (Buffer){memory, deviceBytes};
    }
    if (pinnedBytes > space->pinned.bytes) {
        TRY(CHECK_CUDA(cudaFreeHost(takeFrom(&space->pinned))));
        TRY(CHECK_CUDA(cudaHostAlloc(&memory, pinnedBytes, cudaHostAllocMapped)));
        space->pinned = (Buffer){memory, pinnedBytes};
    }
    if (pinnedBytes > 0) {
        TRY(CHECK_CUDA(cudaHostGetDevicePointer(&memory, space->pinned.start, 0)));
        space->pinnedOnGpu = memory;
    }
    return success();
}

Status closeWorkspace(Workspace *space)
{
    Status status = success();
    for (const Slot *slot = space->slots; slot < space->slots + MaxSlots; ++slot) {
        for (int mark = 0; mark <= StageCount; ++mark) {
            if (slot->marks[mark])
                status = firstFailure(status, CHECK_CUDA(cudaEventDestroy(slot->marks[mark])));
        }
        if (slot->stream)
            status = firstFailure(status, CHECK_CUDA(cudaStreamDestroy(slot->stream)));
    }
    if (space->device.start)
        status = firstFailure(status, CHECK_CUDA(cudaFree(space->device.start)));
    if (space->pinned.start)
        status = firstFailure(status, CHECK_CUDA(cudaFreeHost(space->pinned.start)));
    memset(space, 0, sizeof *space);
    return status;
}
