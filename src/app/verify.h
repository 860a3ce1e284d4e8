/* The checks behind "verified". NaN passes none of them. */
#ifndef VERIFY_H
#define VERIFY_H

#include "samples.h"

/* Addition is exactly rounded on every device, so there is no tolerance. */
size_t countWrongSums(const double *a, const double *b, const double *sum, size_t count);

/* Each is the worst row's error, relative to the size of that row. */
typedef struct {
    double reference;  /* every bin, against a transform in double precision */
    double definition; /* some bins, against the defining sum, which shares no FFT's faults */
    double inverse;    /* every point of the inverse transform, against the signal */
} FftErrors;

extern const double fftTolerance;

typedef struct {
    const Complex *signal, *result;
    size_t length, batch;
} FftData;

Status referenceError(double *error, const FftData *forward);
double definitionError(const FftData *forward);
double inverseError(const FftData *roundTrip);

bool withinTolerance(const FftErrors *errors);

#endif
