/* The chunks take turns in a few slots. A turn waits for a slot, has helper threads swap its
 * finished chunk for the next one, and queues that chunk's work. Meanwhile the GPU is busy with the
 * other slots. The helpers only copy, and the calling thread makes every CUDA call. */

#include "pipeline.h"

#include "bulk_copy.h"
#include "check.h"
#include "kept.h"
#include "workspace.h"

#include <string.h>

/* What a helper copies at a time. */
enum { PieceBytes = 128 << 10 };

/* Some of the calling thread's time, which the stages share in proportion to their amounts. */
typedef struct {
    double seconds, amounts[StageCount];
} Spent;

typedef struct {
    const Job *job;
    Route route;
    const Workspace *space;
    bool timed;
    Spent copying, waiting;
} Run;

/* A part of each of the job's arrays. It is empty before the first chunk and after the last. */
typedef struct {
    size_t offset, bytes;
} Chunk;

typedef struct {
    Run *run;
    size_t slot;
    Chunk leaving, entering;
    struct Loop *swap;
} Turn;

static Chunk part(size_t bytes, size_t partBytes, size_t index)
{
    const size_t offset = index * partBytes < bytes ? index * partBytes : bytes;
    return (Chunk){offset, partBytes < bytes - offset ? partBytes : bytes - offset};
}

/* Where an array's chunk sits in a buffer. The output takes the place of input 0. */
static char *inBuffer(const Turn *turn, char *buffer, size_t array)
{
    const Route *route = &turn->run->route;
    return buffer + (turn->slot * route->inputCount + array % Output) * route->chunkBytes;
}

static void swapPiece(void *context, size_t index)
{
    const Turn *turn = context;
    const Array *arrays = turn->run->route.arrays;
    char *pinned = turn->run->space->pinned;
    const Chunk out = part(turn->leaving.bytes, PieceBytes, index);
    const Chunk in = part(turn->entering.bytes, PieceBytes, index);
    if (arrays[Output].staged)
        copyPastCache(arrays[Output].host + turn->leaving.offset + out.offset,
                      inBuffer(turn, pinned, Output) + out.offset, out.bytes);
    /* This copy should stay in the CPU's cache, from which the GPU can read it. */
    for (size_t i = 0; i < MaxInputs; ++i) {
        if (arrays[i].staged)
            memcpy(inBuffer(turn, pinned, i) + in.offset,
                   arrays[i].host + turn->entering.offset + in.offset, in.bytes);
    }
}

/* Where CUDA copies the entering chunk of an array from, or to. */
static char *onHost(const Turn *turn, size_t i)
{
    const Array *array = &turn->run->route.arrays[i];
    return array->staged ? inBuffer(turn, turn->run->space->pinned, i)
                         : array->host + turn->entering.offset;
}

/* Where the kernel finds it. */
static char *onGpu(const Turn *turn, size_t i)
{
    const Array *array = &turn->run->route.arrays[i];
    if (!turn->run->route.mapped)
        return inBuffer(turn, turn->run->space->device, i);
    return array->staged ? inBuffer(turn, turn->run->space->pinnedOnGpu, i)
                         : array->onGpu + turn->entering.offset;
}

static Status mark(const Run *run, const Slot *slot, Stage stage)
{
    return run->timed ? CHECK_CUDA(cudaEventRecord(slot->marks[stage], slot->stream)) : success();
}

static Status queueChunk(const Turn *turn)
{
    const Run *run = turn->run;
    const Slot *slot = &run->space->slots[turn->slot];
    const size_t bytes = turn->entering.bytes;
    Arrays chunk = {{NULL}, onGpu(turn, Output), bytes / run->job->itemBytes};

    TRY(mark(run, slot, Upload));
    for (size_t i = 0; i < run->route.inputCount; ++i) {
        chunk.inputs[i] = onGpu(turn, i);
        if (!run->route.mapped)
            TRY(CHECK_CUDA(cudaMemcpyAsync(onGpu(turn, i), onHost(turn, i), bytes,
                                           cudaMemcpyDefault, slot->stream)));
    }
    TRY(mark(run, slot, Compute));
    TRY(run->job->launch(&chunk, slot->stream, run->job->settings));
    TRY(mark(run, slot, Download));
    if (!run->route.mapped)
        TRY(CHECK_CUDA(cudaMemcpyAsync(onHost(turn, Output), chunk.output, bytes, cudaMemcpyDefault,
                                       slot->stream)));
    return CHECK_CUDA(cudaEventRecord(slot->marks[StageCount], slot->stream));
}

/* Waiting for the stream itself can hang compute-sanitizer's racecheck while others are busy. */
static Status waitForChunk(Run *run, const Slot *slot)
{
    TRY(CHECK_CUDA(cudaEventSynchronize(slot->marks[StageCount])));
    for (Stage stage = Upload; run->timed && stage < StageCount; ++stage) {
        float took = 0;
        TRY(CHECK_CUDA(cudaEventElapsedTime(&took, slot->marks[stage], slot->marks[stage + 1])));
        run->waiting.amounts[stage] += took;
    }
    return success();
}

static Status beginTurn(Turn *turn, Run *run, size_t number)
{
    const size_t slots = run->route.slots, bytes = run->job->host.count * run->job->itemBytes;
    const size_t chunkBytes = run->route.chunkItems * run->job->itemBytes;
    *turn =
        (Turn){run, number % slots, part(number < slots ? 0 : bytes, chunkBytes, number - slots),
               part(bytes, chunkBytes, number), NULL};
    if (turn->leaving.bytes > 0)
        TRY(waitForChunk(run, &run->space->slots[turn->slot]));

    const size_t most =
        turn->entering.bytes > turn->leaving.bytes ? turn->entering.bytes : turn->leaving.bytes;
    run->copying.seconds -= now();
    turn->swap =
        beginLoop(run->route.staged ? (most + PieceBytes - 1) / PieceBytes : 0, swapPiece, turn);
    run->copying.seconds += now();
    return success();
}

static Status finishTurn(Turn *turn)
{
    Run *run = turn->run;
    run->copying.seconds -= now();
    finishLoop(turn->swap);
    run->copying.seconds += now();
    turn->swap = NULL;
    return turn->entering.bytes > 0 ? queueChunk(turn) : success();
}

/* Where there are slots to spare, a turn begins before the last one has finished. The helpers then
 * never stop for the slowest among them, nor for the calls to CUDA. */
static Status takeTurns(Run *run, Turn turns[2])
{
    const size_t lag = run->route.staged && run->route.slots >= 4;
    const double start = now();
    for (size_t number = 0; number < run->route.chunks + run->route.slots + lag; ++number) {
        TRY(beginTurn(&turns[number % 2], run, number));
        TRY(finishTurn(&turns[(number + lag) % 2]));
    }
    run->waiting.seconds = now() - start - run->copying.seconds;
    return success();
}

static Status runIn(Workspace *space, Run *run)
{
    run->space = space;
    for (size_t i = 0; i <= Output; ++i)
        run->copying.amounts[i == Output ? Download : Upload] += run->route.arrays[i].staged;
    TRY(reserveWorkspace(space, &run->route));
    Turn turns[2] = {{.run = run}, {.run = run}};
    Status status = takeTurns(run, turns);

    /* A failure leaves work behind, which must not outlive the caller's arrays. */
    finishLoop(turns[0].swap);
    finishLoop(turns[1].swap);
    for (size_t i = 0; status.code != StatusOk && i < run->route.slots; ++i)
        status = firstFailure(status, CHECK_CUDA(cudaStreamSynchronize(space->slots[i].stream)));
    return status;
}

static Status runJob(Run *run)
{
    if (!run->job->host.inputs[0] || !run->job->host.output || run->job->itemBytes == 0)
        return failure(StatusBadArgument, "a job needs an input, an output and its itemBytes");
    /* Like cudaMemcpy(), wait for the default stream, whose kernels may still use the arrays. */
    TRY(CHECK_CUDA(cudaStreamSynchronize(NULL)));
    TRY(chooseRoute(&run->route, run->job));

    Kept *kept = NULL;
    TRY(lockKept(&kept, releaseWorkspace, sizeof(Workspace)));
    const Status status = runIn(kept->state, run);
    unlock(&kept->lock);
    return status;
}

static double share(const Spent *spent, Stage stage)
{
    const double sum = spent->amounts[Upload] + spent->amounts[Compute] + spent->amounts[Download];
    return sum > 0 ? spent->seconds * spent->amounts[stage] / sum : 0;
}

Status runPipeline(const Job *job, GpuTimes *times)
{
    const double start = now();
    Run run = {.job = job, .timed = times != NULL};
    const Status status = job->host.count > 0 ? runJob(&run) : success();
    if (times)
        *times = (GpuTimes){
            share(&run.copying, Upload) + share(&run.waiting, Upload), share(&run.waiting, Compute),
            share(&run.copying, Download) + share(&run.waiting, Download), now() - start};
    return status;
}
