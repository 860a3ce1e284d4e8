#include "fft_sample.h"

#include "cpu/dft.h"
#include "memory_limit.h"
#include "progress.h"
#include "random.h"

#include <math.h>
#include <stdlib.h>

/* A frequency is in turns per point, and is rounded down to a whole bin. */
static const struct {
    double frequency, amplitude;
} tones[] = {{0.125, 1}, {0.3, 0.5}, {0.7, 0.25}};

static const double noiseAmplitude = 0.1;

typedef struct {
    Complex *signal, *result;
    size_t length, batch;
} Rows;

static size_t lengthOf(const Options *options)
{
    return options->size ? options->size : 1024;
}

/* 1024 rows unless asked otherwise, but no more than make 2^24 points. */
static size_t batchOf(const Options *options)
{
    const size_t most = ((size_t)1 << 24) / lengthOf(options);
    if (options->batch)
        return options->batch;
    return most > 1024 ? 1024 : most > 0 ? most : 1;
}

static double bytesNeeded(size_t length, size_t batch)
{
    /* Two arrays, the pipeline's pinned copy of a long row, and the reference's tables. */
    const double rows = 2 * (double)batch + 1;
    return rows * (double)length * sizeof(Complex) + dftBytes(length, workersFor(batch));
}

Status checkFftFits(const Options *options)
{
    return checkFits("fft", bytesNeeded, lengthOf(options), batchOf(options), availableMemory());
}

/* Sines are slow, so the tones are worked out for one row, in the result's space. */
static void makeTones(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    const Rows *rows = context;
    for (size_t i = begin; i < end; ++i) {
        double re = 0, im = 0;
        for (size_t t = 0; t < sizeof tones / sizeof *tones; ++t) {
            const double length = (double)rows->length;
            const double position = fmod(floor(tones[t].frequency * length) * (double)i, length);
            const WideComplex root = rootOfUnity((size_t)position, rows->length);
            re += tones[t].amplitude * root.re;
            im -= tones[t].amplitude * root.im;
        }
        rows->result[i] = (Complex){(float)re, (float)im};
    }
}

static void addNoise(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    const Rows *rows = context;
    for (size_t i = begin; i < end; ++i) {
        const Complex clean = rows->result[i % rows->length];
        rows->signal[i].re = clean.re + (float)(noiseAmplitude * randomAt(2 * (uint64_t)i));
        rows->signal[i].im = clean.im + (float)(noiseAmplitude * randomAt(2 * (uint64_t)i + 1));
    }
}

/* So that a bin that is never written cannot pass for a right one. */
static void spoilResult(void *context, size_t begin, size_t end, size_t worker)
{
    (void)worker;
    const Rows *rows = context;
    for (size_t i = begin; i < end; ++i)
        rows->result[i] = (Complex){NAN, NAN};
}

/* Transforms into the result. On the CPU, only the total is timed. */
static Status transform(const Rows *rows, const Complex *input, FftDirection direction, bool onGpu,
                        GpuTimes *times)
{
    beginStep(onGpu ? "transforming on the GPU" : "transforming on the CPU");
    if (onGpu)
        return fftGPU(input, rows->result, rows->length, rows->batch, direction, times);
    const double start = now();
    const Status status = fftCPU(input, rows->result, rows->length, rows->batch, direction);
    *times = (GpuTimes){.total = now() - start};
    return status;
}

static Status transformAndCheck(Rows *rows, bool onGpu, FftResult *result)
{
    const size_t points = rows->length * rows->batch;
    runStep("making the tones", rows->length, ItemGrain, makeTones, rows);
    runStep("adding noise", points, ItemGrain, addNoise, rows);

    GpuTimes times;
    if (onGpu) {
        TRY(transform(rows, rows->signal, FftForward, onGpu, &times));
        result->timings.firstCall = times.total;
    }
    parallelFor(points, ItemGrain, spoilResult, rows);
    TRY(transform(rows, rows->signal, FftForward, onGpu, &times));
    if (onGpu)
        result->timings.gpu = times;
    else
        result->timings.cpu = times.total;
    summariseSpectrum(&result->spectrum, rows->result, rows->length);

    const FftData data = {rows->signal, rows->result, rows->length, rows->batch};
    TRY(referenceError(&result->errors.reference, &data));
    result->errors.definition = definitionError(&data);
    TRY(transform(rows, rows->result, FftInverse, onGpu, &times));
    result->errors.inverse = inverseError(&data);
    result->verified = withinTolerance(&result->errors);
    return success();
}

Status runFft(const Options *options, Report *report)
{
    const size_t length = lengthOf(options), batch = batchOf(options);
    void *memory = NULL;
    TRY(allocateArray(&memory, length * batch, 2 * sizeof(Complex)));
    Complex *signal = memory;
    Rows rows = {signal, signal + length * batch, length, batch};

    report->fft.size = length;
    report->fft.batch = batch;
    const Status status = transformAndCheck(&rows, report->onGpu, &report->fft);
    report->wrong = report->wrong || !report->fft.verified;
    free(memory);
    return status;
}
