/* Moves host arrays through the GPU in chunks, so that uploads, kernels and downloads overlap and
 * the memory used does not grow with the arrays. docs/program.md explains the design. */
#ifndef PIPELINE_H
#define PIPELINE_H

#include "samples.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { MaxInputs = 2 };

/* Item i of the output depends on item i of each input alone. Inputs that are not used are NULL. */
typedef struct {
    const void *inputs[MaxInputs];
    void *output;
    size_t count;
} Arrays;

/* A kernel that reads each byte once loses nothing by reading it straight from the host. */
typedef enum { SinglePass, ManyPasses } Access;

/* Queues the work for one chunk, whose arrays the GPU can reach. The output may be inputs[0].
 * It is called by the thread that called runPipeline(). */
typedef Status (*Launch)(const Arrays *chunk, GpuStream stream, const void *settings);

typedef struct {
    Arrays host;
    size_t itemBytes; /* a chunk holds whole items */
    Access access;
    Launch launch;
    const void *settings;
} Job;

/* Returns when the output is complete, or the GPU has let go of the arrays after a failure.
 * Calls for one GPU take turns. times may be NULL. */
Status runPipeline(const Job *job, GpuTimes *times);

#ifdef __cplusplus
}
#endif

#endif
