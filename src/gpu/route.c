#include "route.h"

#include "arguments.h"
#include "check.h"
#include "platform.h"
#include "workspace.h"

enum {
    /* Smaller chunks spend their time in CUDA calls; larger ones fall out of the CPU's cache. */
    SmallestChunk = 256 << 10,
    LargestStagedSlot = 2 << 20,
    LargestPinnedSlot = 16 << 20,
    /* What each of the two buffers may take, unless a single item needs more. */
    BufferBudget = 128 << 20,
    ChunkAlignment = 256,
    /* Pinned arrays need no copying, so lanes are there only to keep the queues full. */
    PinnedLanes = 2
};

static size_t clamp(size_t value, size_t least, size_t most)
{
    const size_t capped = value > most ? most : value;
    return capped < least ? least : capped;
}

static size_t divideUp(size_t value, size_t divisor)
{
    return (value + divisor - 1) / divisor;
}

/* Gives the GPU's address for a byte of pinned memory, or NULL for ordinary memory. */
static Status lookUp(const char *byte, char **onGpu)
{
    struct cudaPointerAttributes attributes;
    const cudaError_t error = cudaPointerGetAttributes(&attributes, byte);
    *onGpu = NULL;
    if (error == cudaErrorInvalidValue) { /* how CUDA before 11 says "ordinary" */
        forgetCudaError();
        return success();
    }
    TRY(checkCuda(error, "cudaPointerGetAttributes"));

#if CUDART_VERSION >= 10000
    const enum cudaMemoryType type = attributes.type;
#else
    const enum cudaMemoryType type = attributes.memoryType;
#endif
    if (type == cudaMemoryTypeDevice && !attributes.hostPointer)
        return failure(StatusBadArgument, "an array is on the GPU; use the ...OnDevice function");
    if (type == cudaMemoryTypeHost)
        *onGpu = attributes.devicePointer;
    return success();
}

/* Gives the GPU's address for an array that it can use in place, or NULL. */
static Status findPinned(const char *array, size_t bytes, char **onGpu)
{
    char *last = NULL;
    TRY(lookUp(array, onGpu));
    if (*onGpu)
        TRY(lookUp(array + bytes - 1, &last));
    if (!last || last != *onGpu + bytes - 1 || !alignedForGpu(array))
        *onGpu = NULL;
    return success();
}

static void chooseChunks(Route *route, const Job *job)
{
    const size_t bytes = job->host.count * job->itemBytes;
    const size_t lanes = workersFor(route->staged ? MaxSlots / SlotsPerLane : PinnedLanes);
    const size_t largest =
        (route->staged ? LargestStagedSlot : LargestPinnedSlot) / route->inputCount;
    /* Chunks gain nothing where nothing is copied and the kernel needs no work area. */
    const bool whole = !route->staged && job->access == SinglePass;
    const size_t wanted =
        whole ? bytes : clamp(bytes / (lanes * SlotsPerLane), SmallestChunk, largest);

    route->chunkItems = clamp(wanted / job->itemBytes, 1, job->host.count);
    route->chunkBytes =
        divideUp(route->chunkItems * job->itemBytes, ChunkAlignment) * ChunkAlignment;

    const size_t chunks = divideUp(job->host.count, route->chunkItems);
    const size_t slots = clamp(BufferBudget / (route->chunkBytes * route->inputCount), 1, chunks);
    route->lanes = clamp(slots, 1, lanes);
    route->laneSlots = clamp(slots / route->lanes, 1, SlotsPerLane);
}

Status chooseRoute(Route *route, const Job *job, bool sharesHostMemory)
{
    const size_t bytes = job->host.count * job->itemBytes;
    char *onGpu = NULL;

    const size_t inputCount = job->host.inputs[1] ? 2 : 1;
    *route = (Route){.inputCount = inputCount};
    TRY(findPinned(job->host.output, bytes, &onGpu));
    route->pinned.output = onGpu;
    route->staged = !onGpu;
    for (size_t i = 0; i < inputCount; ++i) {
        TRY(findPinned(job->host.inputs[i], bytes, &onGpu));
        route->pinned.inputs[i] = onGpu;
        route->staged = route->staged || !onGpu;
    }

    route->mapped = sharesHostMemory || job->access == SinglePass;
    chooseChunks(route, job);
    return success();
}

size_t routeSlots(const Route *route)
{
    return route->lanes * route->laneSlots;
}
