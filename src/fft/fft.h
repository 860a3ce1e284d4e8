/* What the FFT's CPU and GPU halves share. */
#ifndef FFT_H
#define FFT_H

#include "samples.h"

#ifdef __cplusplus
extern "C" {
#endif

Status checkTransform(size_t length, FftDirection direction);

/* The bytes that fftCPU() allocates, as a double so that the count cannot overflow. */
double fftCpuBytes(size_t length, size_t batch);

typedef struct {
    double re, im;
} WideComplex;

static inline WideComplex wideProduct(WideComplex a, WideComplex b)
{
    const WideComplex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

/* Returns exp(-2 pi i * numerator / denominator). */
WideComplex rootOfUnity(size_t numerator, size_t denominator);

#ifdef __cplusplus
}
#endif

#endif
