/* A stand-in for the CUDA runtime and cuFFT. A stream does its work only when someone waits for it,
 * so a missing wait gives a wrong result. It has no locks, so it hides no race. A stream belongs
 * to one GPU, and a thread must choose a GPU before it makes any call. */
#ifndef RUNTIME_H
#define RUNTIME_H

#include "gpu/pipeline.h"

#include <stdbool.h>

enum { Cores = 16 };

extern bool allMemoryIsPinned;

void queueWork(GpuStream stream, void (*work)(const Arrays *), Arrays arrays);

#endif
