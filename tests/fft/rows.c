#include "rows.h"

#include <fftw3.h>
#include <math.h>

void fillComplex(Complex *values, size_t count)
{
    for (size_t i = 0; i < count; ++i) {
        double parts[2];
        fillDoubles(parts, 2);
        values[i] = (Complex){(float)parts[0], (float)parts[1]};
    }
}

void assertMatchesFftw(const Complex *input, const Complex *output, size_t length, size_t batch,
                       FftDirection direction)
{
    fftw_complex *row = fftw_alloc_complex(length);
    const int sign = direction == FftForward ? FFTW_FORWARD : FFTW_BACKWARD;
    fftw_plan plan = fftw_plan_dft_1d((int)length, row, row, sign, FFTW_ESTIMATE);

    size_t done = 0;
    for (; done < batch; ++done, input += length, output += length) {
        for (size_t i = 0; i < length; ++i) {
            row[i][0] = input[i].re;
            row[i][1] = input[i].im;
        }
        fftw_execute(plan);
        double error = 0, size = 0;
        for (size_t i = 0; i < length; ++i) {
            error += pow(output[i].re - row[i][0], 2) + pow(output[i].im - row[i][1], 2);
            size += pow(row[i][0], 2) + pow(row[i][1], 2);
        }
        if (!(sqrt(error / size) < 3e-6))
            break;
    }
    fftw_destroy_plan(plan);
    fftw_free(row);
    if (done < batch)
        fail_msg("row %zu of %zu differs from FFTW at length %zu", done, batch, length);
}
