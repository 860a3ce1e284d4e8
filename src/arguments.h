/* The checks that entry points make before they touch any memory. */
#ifndef ARGUMENTS_H
#define ARGUMENTS_H

#include "samples.h"

#ifdef __cplusplus
extern "C" {
#endif

Status checkAddArguments(const double *a, const double *b, const double *sum, size_t count);
Status checkFftArguments(const Complex *input, const Complex *output, size_t length, size_t batch,
                         FftDirection direction);

/* A GPU reads doubles and complex floats only at multiples of 8, and any other address ends the
 * whole CUDA context. */
bool alignedForGpu(const void *array);

#ifdef __cplusplus
}
#endif

#endif
