/* Argument checks for the functions in samples.h, made before any array is touched. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "status.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Fails for NULL, more than PTRDIFF_MAX bytes, or an output that partly overlaps the input. */
Status checkArrays(const void *input, const void *output, size_t count, size_t itemBytes);

/* checkArrays() for arrays on the GPU, which must also be aligned to 8 bytes. A kernel that reads a
 * misaligned double or complex float makes the whole CUDA context unusable. */
Status checkDeviceArrays(const void *input, const void *output, size_t count, size_t itemBytes);

#ifdef __cplusplus
}
#endif

#endif
