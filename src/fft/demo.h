/* What main.c needs to show the FFT: a signal, a picture, and the checks behind "verified". */
#ifndef FFT_DEMO_H
#define FFT_DEMO_H

#include "samples.h"

/* 1024 rows, but no more than make 2^24 points. */
size_t defaultBatch(size_t length);

/* Every row gets the same three tones, and its own noise. */
void fillWithTones(Complex *signal, size_t length, size_t batch);

/* Draws one row of bins, and names its peaks. */
void reportSpectrum(const Complex *bins, size_t length);

/* Each is the worst row's error, relative to the size of that row. */
typedef struct {
    double reference;  /* every bin, against fftCPU(), which works in double precision */
    double definition; /* some bins, against the defining sum, which shares no FFT's faults */
    double inverse;    /* every point of the inverse transform, against the signal */
} FftErrors;

Status measureErrors(FftErrors *errors, const Complex *signal, const Complex *bins, size_t length,
                     size_t batch);

/* Ends the sample, which is right if every error is small. NaN is not. */
Status endWithErrors(const FftErrors *errors);

/* The memory that the sample and its checks take. */
double fftBytes(size_t length, size_t batch);

#endif
