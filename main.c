/* Runs each sample on the GPU, or on the CPU if there is no GPU, and checks the result.
 * docs/first-kernel.md shows how to add a kernel of your own, and how to remove the samples.
 *
 * A function that can fail returns a Status, and TRY() hands a failure back to the caller. */

#include "cli/cli.h"
#include "fft/demo.h"
#include "samples.h"

static const Command commands[] = {
    {"add", "add two vectors of --size doubles (2^20), and check every element"},
    {"fft", "transform --batch rows (1024) of --size points (1024), and draw a spectrum"},
    {NULL, NULL},
};

static double addBytes(size_t count, size_t batch)
{
    return 3.0 * sizeof(double) * (double)count * (double)batch;
}

static Status runAdd(size_t count)
{
    /* ALLOCATE() uses malloc(), and endSample() frees the arrays. */
    double *a, *b, *sum;
    beginSample("add");
    TRY(ALLOCATE(a, count));
    TRY(ALLOCATE(b, count));
    TRY(ALLOCATE(sum, count));

    beginStep("filling the vectors");
    for (size_t i = 0; i < count; ++i) {
        a[i] = randomAt(2 * i);
        b[i] = randomAt(2 * i + 1);
    }

    beginStep("adding on the CPU");
    const double start = now();
    TRY(addVectorsCPU(a, b, sum, count));
    Timings timings = {.cpu = now() - start};

    /* The first call also allocates buffers, so only the second call shows the real speed. */
    if (usingGpu()) {
        beginStep("adding on the GPU");
        TRY(addVectorsGPU(a, b, sum, count, &timings.firstCall));
        FILL_WITH_NAN(sum, count);
        TRY(addVectorsGPU(a, b, sum, count, &timings.gpu));
    }

    /* A GPU rounds a sum just as a CPU does, so the results must be exactly equal. */
    beginStep("checking the sums");
    size_t wrong = 0;
    for (size_t i = 0; i < count; ++i)
        wrong += sum[i] != a[i] + b[i];

    report("add: %zu doubles on the %s", recordCount("size", count), deviceName());
    reportTimings(&timings);
    return endSample(wrong == 0, "%zu of %zu sums are exact", count - wrong, count);
}

static Status runFft(size_t length, size_t batch)
{
    Complex *signal, *bins;
    beginSample("fft");
    TRY(ALLOCATE(signal, length * batch));
    TRY(ALLOCATE(bins, length * batch));
    fillWithTones(signal, length, batch);

    Timings timings = {.cpu = 0};
    if (usingGpu()) {
        beginStep("transforming on the GPU");
        TRY(fftGPU(signal, bins, length, batch, FftForward, &timings.firstCall));
        FILL_WITH_NAN(bins, length * batch);
        TRY(fftGPU(signal, bins, length, batch, FftForward, &timings.gpu));
    } else {
        beginStep("transforming on the CPU");
        const double start = now();
        TRY(fftCPU(signal, bins, length, batch, FftForward));
        timings.cpu = now() - start;
    }

    /* FFT algorithms round differently, so check that the errors are small, not zero. */
    FftErrors errors;
    TRY(measureErrors(&errors, signal, bins, length, batch));

    report("fft: %zu x %zu points on the %s", recordCount("batch", batch),
           recordCount("size", length), deviceName());
    reportSpectrum(bins, length);
    reportTimings(&timings);
    return endWithErrors(&errors);
}

static Status run(int argc, char **argv)
{
    Options options;
    TRY(parseOptions(&options, commands, argc, argv));
    if (options.help)
        return success();
    chooseDevice(options.device);

    /* A size that cannot fit is refused before any sample runs. */
    const size_t addCount = options.size ? options.size : 1 << 20;
    if (wanted("add"))
        TRY(checkFits("add", addBytes, addCount, 1));
    const size_t fftLength = options.size ? options.size : 1024;
    const size_t fftBatch = options.batch ? options.batch : defaultBatch(fftLength);
    if (wanted("fft"))
        TRY(checkFits("fft", fftBytes, fftLength, fftBatch));

    TRY(reportDevice());
    if (wanted("add"))
        TRY(runAdd(addCount));
    if (wanted("fft"))
        TRY(runFft(fftLength, fftBatch));
    return wanted("info") ? reportSystem() : success();
}

int main(int argc, char **argv)
{
    const Status status = run(argc, argv);
    return finishReport(firstFailure(status, gpuRelease()));
}
