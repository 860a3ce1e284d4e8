#ifndef FFT_H
#define FFT_H

#ifdef __cplusplus
extern "C" {
#endif

/* Turns count real samples into count / 2 + 1 amplitudes. Returns NULL, or what went wrong. */
const char *spectrumOnGpu(const float *samples, float *amplitudes, int count);

#ifdef __cplusplus
}
#endif

#endif
