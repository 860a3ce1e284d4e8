#include "add.h"
#include "fft.h"

#include <math.h>
#include <stdio.h>

enum { Count = 256, BinCount = Count / 2 + 1 };

int main(void)
{
    const double turn = 2 * acos(-1);
    float low[Count], high[Count], mix[Count];
    for (int i = 0; i < Count; ++i) {
        low[i] = (float)sin(turn * 5 * i / Count);
        high[i] = (float)sin(turn * 40 * i / Count) / 2;
    }

    Bin bins[BinCount];
    const char *error = addOnGpu(low, high, mix, Count);
    if (!error)
        error = fftOnGpu(mix, bins, Count);
    if (error) {
        fprintf(stderr, "CUDA failed: %s\n", error);
        return 1;
    }

    for (int i = 0; i < BinCount; ++i) {
        const float amplitude = 2 * hypotf(bins[i].re, bins[i].im) / Count;
        if (amplitude > 0.01f)
            printf("bin %d: amplitude %.2f\n", i, amplitude);
    }
    return 0;
}
