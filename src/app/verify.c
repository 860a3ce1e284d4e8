#include "verify.h"

#include "cpu/dft.h"
#include "progress.h"

#include <math.h>

/* Single precision gives 1e-7 to 1e-6. */
const double fftTolerance = 1e-5;

typedef struct {
    const double *a, *b, *sum;
    size_t wrong[MaxWorkers];
} Sums;

static void checkSums(void *context, size_t begin, size_t end, size_t worker)
{
    Sums *sums = context;
    size_t wrong = 0;
    for (size_t i = begin; i < end; ++i)
        wrong += !(sums->sum[i] == sums->a[i] + sums->b[i]);
    sums->wrong[worker] += wrong;
}

size_t countWrongSums(const double *a, const double *b, const double *sum, size_t count)
{
    Sums sums = {a, b, sum, {0}};
    runStep("checking the sums", count, ItemGrain, checkSums, &sums);
    size_t wrong = 0;
    for (size_t worker = 0; worker < MaxWorkers; ++worker)
        wrong += sums.wrong[worker];
    return wrong;
}

typedef struct {
    const FftData *data;
    Dft *dft;
    double worst[MaxWorkers];
} Check;

/* Unlike fmax(), this keeps a NaN. */
static double worse(double a, double b)
{
    return isnan(a) || a > b ? a : b;
}

static double runCheck(const char *name, Check *check, size_t count, Task task)
{
    runStep(name, count, dftGrain(check->data->length), task, check);
    double worst = 0;
    for (size_t worker = 0; worker < MaxWorkers; ++worker)
        worst = worse(worst, check->worst[worker]);
    return worst;
}

/* Sums of squares. */
typedef struct {
    double error, size;
} Distance;

static void measure(Distance *distance, Complex got, WideComplex expected)
{
    const double re = got.re - expected.re, im = got.im - expected.im;
    distance->error += re * re + im * im;
    distance->size += expected.re * expected.re + expected.im * expected.im;
}

static void record(Check *check, size_t worker, Distance distance)
{
    const double relative = distance.error == 0 ? 0 : sqrt(distance.error / distance.size);
    check->worst[worker] = worse(check->worst[worker], relative);
}

static void compareWithReference(void *context, size_t begin, size_t end, size_t worker)
{
    Check *check = context;
    const FftData *data = check->data;
    for (size_t start = begin * data->length; start < end * data->length; start += data->length) {
        const WideComplex *bins = dftRun(check->dft, worker, data->signal + start, FftForward);
        Distance distance = {0, 0};
        for (size_t i = 0; i < data->length; ++i)
            measure(&distance, data->result[start + i], bins[i]);
        record(check, worker, distance);
    }
}

Status referenceError(double *error, const FftData *forward)
{
    Check check = {.data = forward};
    beginStep("preparing the reference");
    TRY(dftCreate(&check.dft, forward->length, workersFor(forward->batch)));
    *error =
        runCheck("checking against the reference", &check, forward->batch, compareWithReference);
    dftDestroy(check.dft);
    return success();
}

/* One bin, straight from the definition, and the size of the whole spectrum by Parseval's theorem.
 */
static WideComplex sumBin(const Complex *row, size_t length, size_t bin, double *spectrumSize)
{
    const WideComplex step = rootOfUnity(bin, length);
    WideComplex sum = {0, 0}, root = {1, 0};
    double energy = 0;
    for (size_t i = 0, position = 0; i < length; ++i) {
        if (i % 1024 == 0) /* before rounding errors build up */
            root = rootOfUnity(position, length);
        const WideComplex term = multiply(widen(row[i]), root);
        sum = (WideComplex){sum.re + term.re, sum.im + term.im};
        energy += term.re * term.re + term.im * term.im;
        root = multiply(root, step);
        position += position < length - bin ? bin : bin - length;
    }
    *spectrumSize = energy * (double)length;
    return sum;
}

/* Probes go round the rows, and step through the bins by a large prime, which reaches them all. */
static void compareWithDefinition(void *context, size_t begin, size_t end, size_t worker)
{
    Check *check = context;
    const FftData *data = check->data;
    for (size_t probe = begin; probe < end; ++probe) {
        const size_t start = probe % data->batch * data->length;
        const size_t bin = (size_t)(probe * 2654435761ull % data->length);
        double spectrumSize = 0;
        const WideComplex expected = sumBin(data->signal + start, data->length, bin, &spectrumSize);
        Distance distance = {0, 0};
        measure(&distance, data->result[start + bin], expected);
        record(check, worker, (Distance){distance.error, spectrumSize});
    }
}

double definitionError(const FftData *forward)
{
    const size_t fewestProbes = 16;
    const size_t probes = forward->batch > fewestProbes ? forward->batch : fewestProbes;
    Check check = {.data = forward};
    return runCheck("checking against the definition", &check, probes, compareWithDefinition);
}

static void compareWithSignal(void *context, size_t begin, size_t end, size_t worker)
{
    Check *check = context;
    const FftData *data = check->data;
    const WideComplex scale = {(double)data->length, 0};
    for (size_t start = begin * data->length; start < end * data->length; start += data->length) {
        Distance distance = {0, 0};
        for (size_t i = start; i < start + data->length; ++i)
            measure(&distance, data->result[i], multiply(widen(data->signal[i]), scale));
        record(check, worker, distance);
    }
}

double inverseError(const FftData *roundTrip)
{
    Check check = {.data = roundTrip};
    return runCheck("checking the inverse", &check, roundTrip->batch, compareWithSignal);
}

bool withinTolerance(const FftErrors *errors)
{
    return errors->reference <= fftTolerance && errors->definition <= fftTolerance
           && errors->inverse <= fftTolerance;
}
