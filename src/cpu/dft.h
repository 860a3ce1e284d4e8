/* Fourier transforms of any length on the CPU, in double precision and O(n log n). */
#ifndef DFT_H
#define DFT_H

#include "samples.h"

typedef struct {
    double re, im;
} WideComplex;

static inline WideComplex widen(Complex z)
{
    return (WideComplex){z.re, z.im};
}

static inline WideComplex multiply(WideComplex a, WideComplex b)
{
    return (WideComplex){a.re * b.re - a.im * b.im, a.re * b.im + a.im * b.re};
}

/* The point that is numerator / denominator of a turn clockwise round the unit circle. */
WideComplex rootOfUnity(size_t numerator, size_t denominator);

typedef struct Dft Dft;

/* The memory that dftCreate() takes. It is a double so that it cannot overflow. */
double dftBytes(size_t length, size_t workers);

Status dftCreate(Dft **dft, size_t length, size_t workers);
void dftDestroy(Dft *dft);

/* Transforms one row. The result lasts until the same worker's next call. */
const WideComplex *dftRun(const Dft *dft, size_t worker, const Complex *row,
                          FftDirection direction);

/* How many rows make a piece of work that is worth handing to a thread. */
size_t dftGrain(size_t length);

#endif
