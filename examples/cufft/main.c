#include "fft.h"

#include <math.h>
#include <stdio.h>

enum { Count = 256, BinCount = Count / 2 + 1 };

int main(void)
{
    const double twoPi = 2 * acos(-1);
    float mix[Count], amplitudes[BinCount];
    for (int i = 0; i < Count; ++i)
        mix[i] = (float)(sin(twoPi * 5 * i / Count) + sin(twoPi * 40 * i / Count) / 2);

    const char *error = spectrumOnGpu(mix, amplitudes, Count);
    if (error) {
        fprintf(stderr, "CUDA failed: %s\n", error);
        return 1;
    }

    for (int i = 0; i < BinCount; ++i) {
        if (amplitudes[i] > 0.01f)
            printf("bin %d: amplitude %.2f\n", i, amplitudes[i]);
    }
    return 0;
}
