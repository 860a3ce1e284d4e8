#ifndef ADD_H
#define ADD_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" { /* without this, C cannot find a function that nvcc compiled */
#endif

/* sum[i] = a[i] + b[i], on the GPU. Returns NULL, or what went wrong. */
const char *addOnGpu(const float *a, const float *b, float *sum, size_t count);

#ifdef __cplusplus
}
#endif

#endif
