/* What the FFT's CPU and GPU halves share. */
#ifndef FFT_H
#define FFT_H

#include "samples.h"

#ifdef __cplusplus
extern "C" {
#endif

Status checkTransform(size_t length, FftDirection direction);

/* The memory that fftCPU() takes. It is a double so that it cannot overflow. */
double fftCpuBytes(size_t length, size_t batch);

typedef struct {
    double re, im;
} WideComplex;

static inline WideComplex wideProduct(WideComplex a, WideComplex b)
{
    const WideComplex product = {a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
    return product;
}

/* The point that is numerator / denominator of a turn clockwise round the unit circle. */
WideComplex rootOfUnity(size_t numerator, size_t denominator);

#ifdef __cplusplus
}
#endif

#endif
