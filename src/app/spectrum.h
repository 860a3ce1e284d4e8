/* A spectrum boiled down to what is shown: an outline and its peaks. */
#ifndef SPECTRUM_H
#define SPECTRUM_H

#include "samples.h"

enum { SpectrumColumns = 64, MaxPeaks = 3 };

typedef struct {
    size_t bin;
    double amplitude; /* of the tone that would give this bin */
} Peak;

typedef struct {
    size_t length;
    double columns[SpectrumColumns]; /* the greatest amplitude in each */
    size_t peakCount;
    Peak peaks[MaxPeaks]; /* strongest first */
} Spectrum;

void summariseSpectrum(Spectrum *spectrum, const Complex *bins, size_t length);
void drawSpectrum(const Spectrum *spectrum);

#endif
