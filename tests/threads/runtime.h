/* A stand-in for the CUDA runtime and cuFFT. A stream does its work only when someone waits for it,
 * so a missing wait gives a wrong result. It has no locks, so it hides no race. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include "gpu/pipeline.h"

#include <stdbool.h>

/* Enough for the pipeline to use all its lanes. */
enum { Cores = 16 };

typedef struct {
    bool sharesHostMemory;
    bool allMemoryIsPinned;
} Machine;

extern Machine machine;

void queueWork(GpuStream stream, void (*work)(const Arrays *), Arrays arrays);

#endif
