/* Several host threads, the lanes, each take the next chunk, copy it into a slot of the pinned
 * buffer, and queue its upload, kernel and download on that slot's stream. While the GPU works on
 * one of a lane's slots, the lane empties and refills the other. */

#include "pipeline.h"

#include "bulk_copy.h"
#include "check.h"
#include "platform.h"
#include "route.h"
#include "workspace.h"

#include <string.h>

static Workspace space; /* guarded by PipelineLock */

typedef struct {
    const Job *job;
    Route route;
    bool timed;
    /* Guarded by RunLock: */
    size_t nextItem;
    double seconds[StageCount];
    Status status;
} Run;

typedef struct {
    size_t slot;
    size_t first, count; /* items; the slot is free when count is 0 */
    double seconds[StageCount];
} Chunk;

/* Where a chunk of an input sits in either buffer. The output takes the place of input 0. */
static size_t bufferOffset(const Run *run, const Chunk *chunk, size_t input)
{
    return (chunk->slot * run->route.inputCount + input) * run->route.chunkBytes;
}

static size_t arrayOffset(const Run *run, const Chunk *chunk)
{
    return chunk->first * run->job->itemBytes;
}

static size_t byteCount(const Run *run, const Chunk *chunk)
{
    return chunk->count * run->job->itemBytes;
}

/* Where a kernel finds a chunk of an array, given the array's entry in Route.pinned. */
static char *kernelAddress(const Run *run, const Chunk *chunk, const void *pinned, size_t input)
{
    if (run->route.mapped && pinned)
        return (char *)pinned + arrayOffset(run, chunk);
    char *buffer = run->route.mapped ? space.pinnedOnGpu : space.device.start;
    return buffer + bufferOffset(run, chunk, input);
}

static Status upload(const Run *run, const Chunk *chunk, cudaStream_t stream)
{
    for (size_t i = 0; i < run->route.inputCount; ++i) {
        const char *from = run->route.pinned.inputs[i]
                               ? (const char *)run->job->host.inputs[i] + arrayOffset(run, chunk)
                               : space.pinned.start + bufferOffset(run, chunk, i);
        TRY(CHECK_CUDA(cudaMemcpyAsync(space.device.start + bufferOffset(run, chunk, i), from,
                                       byteCount(run, chunk), cudaMemcpyHostToDevice, stream)));
    }
    return success();
}

static Status compute(const Run *run, const Chunk *chunk, cudaStream_t stream)
{
    const Arrays *pinned = &run->route.pinned;
    Arrays arrays = {{NULL}, kernelAddress(run, chunk, pinned->output, 0), chunk->count};
    for (size_t i = 0; i < run->route.inputCount; ++i)
        arrays.inputs[i] = kernelAddress(run, chunk, pinned->inputs[i], i);
    return run->job->launch(&arrays, stream, run->job->settings);
}

static Status download(const Run *run, const Chunk *chunk, cudaStream_t stream)
{
    char *to = run->route.pinned.output ? (char *)run->job->host.output + arrayOffset(run, chunk)
                                        : space.pinned.start + bufferOffset(run, chunk, 0);
    return CHECK_CUDA(cudaMemcpyAsync(to, space.device.start + bufferOffset(run, chunk, 0),
                                      byteCount(run, chunk), cudaMemcpyDeviceToHost, stream));
}

static Status (*const queueStage[StageCount])(const Run *, const Chunk *, cudaStream_t) = {
    [Upload] = upload, [Compute] = compute, [Download] = download};

static Stage firstStage(const Run *run)
{
    return run->route.mapped ? Compute : Upload;
}

static Stage lastStage(const Run *run)
{
    return run->route.mapped ? Compute : Download;
}

static Status queueChunk(const Run *run, const Chunk *chunk)
{
    const Slot *slot = &space.slots[chunk->slot];
    if (run->timed)
        TRY(CHECK_CUDA(cudaEventRecord(slot->marks[firstStage(run)], slot->stream)));
    for (Stage stage = firstStage(run); stage <= lastStage(run); ++stage) {
        TRY(queueStage[stage](run, chunk, slot->stream));
        if (run->timed)
            TRY(CHECK_CUDA(cudaEventRecord(slot->marks[stage + 1], slot->stream)));
    }
    return success();
}

/* Fills a free slot with the next chunk and sends it off. It stays free if nothing is left. */
static Status beginChunk(Run *run, Chunk *chunk)
{
    lock(RunLock);
    const size_t left = run->status.code == StatusOk ? run->job->host.count - run->nextItem : 0;
    chunk->first = run->nextItem;
    chunk->count = left < run->route.chunkItems ? left : run->route.chunkItems;
    run->nextItem += chunk->count;
    unlock(RunLock);
    if (chunk->count == 0)
        return success();

    /* This copy should stay in the CPU's cache, from which the GPU can read it. */
    const double start = now();
    for (size_t i = 0; i < run->route.inputCount; ++i) {
        if (!run->route.pinned.inputs[i])
            memcpy(space.pinned.start + bufferOffset(run, chunk, i),
                   (const char *)run->job->host.inputs[i] + arrayOffset(run, chunk),
                   byteCount(run, chunk));
    }
    chunk->seconds[Upload] = now() - start;
    return queueChunk(run, chunk);
}

static Status addTimes(Run *run, Chunk *chunk)
{
    const cudaEvent_t *marks = space.slots[chunk->slot].marks;
    for (Stage stage = firstStage(run); stage <= lastStage(run); ++stage) {
        float milliseconds = 0;
        TRY(CHECK_CUDA(cudaEventElapsedTime(&milliseconds, marks[stage], marks[stage + 1])));
        chunk->seconds[stage] += milliseconds / 1e3;
    }
    lock(RunLock);
    for (Stage stage = Upload; stage < StageCount; ++stage)
        run->seconds[stage] += chunk->seconds[stage] / (double)routeSlots(&run->route);
    unlock(RunLock);
    return success();
}

/* Waits for a chunk, delivers its result and frees its slot. */
static Status finishChunk(Run *run, Chunk *chunk)
{
    if (chunk->count == 0)
        return success();
    TRY(CHECK_CUDA(cudaStreamSynchronize(space.slots[chunk->slot].stream)));

    const double start = now();
    if (!run->route.pinned.output)
        copyPastCache((char *)run->job->host.output + arrayOffset(run, chunk),
                      space.pinned.start + bufferOffset(run, chunk, 0), byteCount(run, chunk));
    chunk->seconds[Download] = now() - start;

    if (run->timed)
        TRY(addTimes(run, chunk));
    *chunk = (Chunk){.slot = chunk->slot};
    return success();
}

static Status driveLane(Run *run, size_t lane)
{
    TRY(CHECK_CUDA(cudaSetDevice(space.gpu)));

    Chunk chunks[SlotsPerLane];
    for (size_t i = 0; i < run->route.laneSlots; ++i)
        chunks[i] = (Chunk){.slot = lane * run->route.laneSlots + i};

    for (bool busy = true; busy;) {
        busy = false;
        for (size_t i = 0; i < run->route.laneSlots; ++i) {
            TRY(finishChunk(run, &chunks[i]));
            TRY(beginChunk(run, &chunks[i]));
            busy = busy || chunks[i].count > 0;
        }
    }
    return success();
}

static void laneTask(void *context, size_t lane, size_t end, size_t worker)
{
    (void)end, (void)worker;
    Run *run = context;
    const Status status = driveLane(run, lane);
    lock(RunLock);
    run->status = firstFailure(run->status, status);
    unlock(RunLock);
}

static Status execute(Run *run)
{
    TRY(openWorkspace(&space));
    TRY(chooseRoute(&run->route, run->job, space.sharesHostMemory));
    const size_t slots = routeSlots(&run->route);
    const size_t bytes = slots * run->route.inputCount * run->route.chunkBytes;
    TRY(reserveSlots(&space, slots));
    TRY(reserveBuffers(&space, run->route.staged ? bytes : 0, run->route.mapped ? 0 : bytes));

    parallelFor(run->route.lanes, 1, laneTask, run);

    /* A failed lane leaves work behind, which must not outlive the caller's arrays. */
    for (size_t i = 0; run->status.code != StatusOk && i < slots; ++i)
        run->status =
            firstFailure(run->status, CHECK_CUDA(cudaStreamSynchronize(space.slots[i].stream)));
    return run->status;
}

Status runPipeline(const Job *job, GpuTimes *times)
{
    const double start = now();
    Run run = {.job = job, .timed = times != NULL, .status = success()};

    lock(PipelineLock);
    const Status status = job->host.count > 0 ? execute(&run) : success();
    unlock(PipelineLock);

    if (times)
        *times = (GpuTimes){run.seconds[Upload], run.seconds[Compute], run.seconds[Download],
                            now() - start};
    return status;
}

Status releasePipeline(void)
{
    lock(PipelineLock);
    const Status status = closeWorkspace(&space);
    unlock(PipelineLock);
    return status;
}
