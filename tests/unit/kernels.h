/* Kernels that belong to no sample. */
#ifndef KERNELS_H
#define KERNELS_H

#include "gpu/pipeline.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A Launch that makes each double the first input less the second, or less 1 if there is none. */
Status subtractChunk(const Arrays *chunk, GpuStream stream, const void *settings);

/* Keeps a stream busy for some tenths of a second, and then sets every value. */
void fillLate(double *values, size_t count, double value, GpuStream stream);

#ifdef __cplusplus
}
#endif

#endif
