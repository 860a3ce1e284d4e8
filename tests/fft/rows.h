#ifndef ROWS_H
#define ROWS_H

#include "support.h"

void fillComplex(Complex *values, size_t count);

/* Fails unless every row is within single precision of FFTW's double-precision transform. */
void assertMatchesFftw(const Complex *input, const Complex *output, size_t length, size_t batch,
                       FftDirection direction);

#endif
