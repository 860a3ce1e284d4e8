#include "spectrum.h"

#include <math.h>
#include <stdio.h>

enum { Rows = 10, DecibelsPerRow = 6 };

static double decibels(double amplitude)
{
    return 20 * log10(amplitude);
}

static void considerPeak(Spectrum *spectrum, Peak peak)
{
    size_t at = spectrum->peakCount;
    for (; at > 0 && peak.amplitude > spectrum->peaks[at - 1].amplitude; --at) {
        if (at < MaxPeaks)
            spectrum->peaks[at] = spectrum->peaks[at - 1];
    }
    if (at < MaxPeaks)
        spectrum->peaks[at] = peak;
    spectrum->peakCount += spectrum->peakCount < MaxPeaks;
}

void summariseSpectrum(Spectrum *spectrum, const Complex *bins, size_t length)
{
    *spectrum = (Spectrum){.length = length};
    for (size_t bin = 0; bin < length; ++bin) {
        const double re = bins[bin].re, im = bins[bin].im;
        const double amplitude = sqrt(re * re + im * im) / (double)length;
        considerPeak(spectrum, (Peak){bin, amplitude});

        /* A bin of a short spectrum is several columns wide. */
        size_t column = (size_t)((unsigned long long)bin * SpectrumColumns / length);
        const size_t next = (size_t)((bin + 1ull) * SpectrumColumns / length);
        do
            spectrum->columns[column] = fmax(spectrum->columns[column], amplitude);
        while (++column < next);
    }
}

void drawSpectrum(const Spectrum *spectrum)
{
    for (int row = 0; row < Rows; ++row) {
        const int level = -row * DecibelsPerRow;
        char bars[SpectrumColumns];
        int width = 0;
        for (int column = 0; column < SpectrumColumns; ++column) {
            const bool reaches = decibels(spectrum->columns[column]) > level - DecibelsPerRow / 2.0;
            bars[column] = reaches ? '#' : ' ';
            width = reaches ? column + 1 : width;
        }
        printf("  %3d dB |%.*s\n", level, width, bars);
    }

    printf("         +");
    for (int column = 0; column < SpectrumColumns; ++column)
        putchar('-');
    printf("\n      bin 0%*zu\n", SpectrumColumns - 1, spectrum->length - 1);

    for (size_t i = 0; i < spectrum->peakCount; ++i) {
        const Peak *peak = &spectrum->peaks[i];
        printf("  peak at bin %zu: amplitude %.2f (%ld dB)\n", peak->bin, peak->amplitude,
               lround(decibels(peak->amplitude)));
    }
}
