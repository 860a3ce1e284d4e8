/* The checks that entry points make before they touch any memory. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "status.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Refuses NULL, a count that cannot exist, and an output that overlaps only part of the input. */
Status checkArrays(const void *input, const void *output, size_t count, size_t itemBytes);

/* The same for arrays on the GPU. A GPU reads doubles and complex floats only at multiples of 8,
 * and any other address ends the whole CUDA context, so that is refused too. */
Status checkDeviceArrays(const void *input, const void *output, size_t count, size_t itemBytes);

#ifdef __cplusplus
}
#endif

#endif
