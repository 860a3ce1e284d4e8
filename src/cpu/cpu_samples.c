/* The CPU entry points. */

#include "arguments.h"
#include "dft.h"
#include "platform.h"

Status addVectorsCPU(const double *a, const double *b, double *sum, size_t count)
{
    TRY(checkAddArguments(a, b, sum, count));
    for (size_t i = 0; i < count; ++i)
        sum[i] = a[i] + b[i];
    return success();
}

typedef struct {
    Dft *dft;
    const Complex *input;
    Complex *output;
    size_t length;
    FftDirection direction;
} Rows;

static void transformRows(void *context, size_t begin, size_t end, size_t worker)
{
    const Rows *rows = context;
    for (size_t row = begin; row < end; ++row) {
        const size_t start = row * rows->length;
        const WideComplex *bins = dftRun(rows->dft, worker, rows->input + start, rows->direction);
        for (size_t i = 0; i < rows->length; ++i)
            rows->output[start + i] = (Complex){(float)bins[i].re, (float)bins[i].im};
    }
}

Status fftCPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction)
{
    TRY(checkFftArguments(input, output, length, batch, direction));
    if (batch == 0)
        return success();

    Rows rows = {NULL, input, output, length, direction};
    TRY(dftCreate(&rows.dft, length, workersFor(batch)));
    parallelFor(batch, dftGrain(length), transformRows, &rows);
    dftDestroy(rows.dft);
    return success();
}
