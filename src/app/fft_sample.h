/* The fft command. */
#ifndef FFT_SAMPLE_H
#define FFT_SAMPLE_H

#include "options.h"
#include "report.h"

Status checkFftFits(const Options *options);
Status runFft(const Options *options, Report *report);

#endif
