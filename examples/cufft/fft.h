#ifndef FFT_H
#define FFT_H

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    float re, im;
} Bin;

/* Transforms count real samples into count / 2 + 1 bins. Returns NULL, or what went wrong. */
const char *fftOnGpu(const float *samples, Bin *bins, int count);

#ifdef __cplusplus
}
#endif

#endif
