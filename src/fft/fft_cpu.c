/* The FFT on the CPU, in double precision and O(n log n). A length that is a power of two uses the
 * radix-2 algorithm. Any other length uses Bluestein's: jk = (j^2 + k^2 - (k - j)^2) / 2 rewrites
 * the transform as a convolution with the chirp exp(-pi i j^2 / length), and a convolution can be
 * padded to a power of two. */

#include "arguments.h"
#include "fft.h"
#include "gpu/no_cuda.h"
#include "platform.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const Complex *input;
    Complex *output;
    size_t length, batch, padded, threads;
    double sign;           /* -1 conjugates the input and the output, which gives the inverse */
    WideComplex *twiddles; /* the factors for a block of 2h points start at twiddles[h] */
    WideComplex *work;     /* scratch space: `padded` points for each thread */
    WideComplex *filter;   /* the FFT of the conjugate chirp / padded, in bit-reversed order */
    WideComplex *chirp;
} Transform;

WideComplex rootOfUnity(size_t numerator, size_t denominator)
{
    const double twoPi = 6.283185307179586476925;
    const double angle = -twoPi * (double)numerator / (double)denominator;
    return (WideComplex){cos(angle), sin(angle)};
}

/* The forward transform, left in bit-reversed order. Recursion keeps small blocks in the cache. */
static void fftToReversed(WideComplex *points, size_t count, const WideComplex *twiddles)
{
    const size_t half = count / 2;
    for (size_t i = 0; i < half; ++i) {
        const WideComplex a = points[i], b = points[half + i];
        points[i] = (WideComplex){a.re + b.re, a.im + b.im};
        points[half + i] = wideProduct((WideComplex){a.re - b.re, a.im - b.im}, twiddles[half + i]);
    }
    if (half > 1) {
        fftToReversed(points, half, twiddles);
        fftToReversed(points + half, half, twiddles);
    }
}

/* The inverse of fftToReversed(), except that the result is multiplied by count. */
static void inverseFromReversed(WideComplex *points, size_t count, const WideComplex *twiddles)
{
    const size_t half = count / 2;
    if (half > 1) {
        inverseFromReversed(points, half, twiddles);
        inverseFromReversed(points + half, half, twiddles);
    }
    for (size_t i = 0; i < half; ++i) {
        const WideComplex a = points[i], twiddle = twiddles[half + i];
        const WideComplex b = wideProduct(points[half + i], (WideComplex){twiddle.re, -twiddle.im});
        points[i] = (WideComplex){a.re + b.re, a.im + b.im};
        points[half + i] = (WideComplex){a.re - b.re, a.im - b.im};
    }
}

/* Adds 1 to an index whose bits are in reverse order. */
static size_t nextReversed(size_t reversed, size_t count)
{
    size_t bit = count / 2;
    for (; reversed & bit; bit /= 2)
        reversed ^= bit;
    return reversed | bit;
}

static void multiplyEach(WideComplex *points, const WideComplex *factors, size_t count)
{
    for (size_t i = 0; i < count; ++i)
        points[i] = wideProduct(points[i], factors[i]);
}

static void transformRow(const Transform *t, const Complex *input, Complex *output,
                         WideComplex *points)
{
    for (size_t i = 0; i < t->length; ++i)
        points[i] = (WideComplex){input[i].re, t->sign * input[i].im};

    if (t->chirp) {
        multiplyEach(points, t->chirp, t->length);
        memset(points + t->length, 0, (t->padded - t->length) * sizeof *points);
        fftToReversed(points, t->padded, t->twiddles);
        multiplyEach(points, t->filter, t->padded);
        inverseFromReversed(points, t->padded, t->twiddles);
        multiplyEach(points, t->chirp, t->length);
    } else {
        fftToReversed(points, t->length, t->twiddles);
    }

    for (size_t i = 0, at = 0; i < t->length; ++i) {
        output[i] = (Complex){(float)points[at].re, (float)(t->sign * points[at].im)};
        at = t->chirp ? at + 1 : nextReversed(at, t->length);
    }
}

static void transformShare(void *context, size_t thread)
{
    const Transform *t = context;
    const size_t share = (t->batch + t->threads - 1) / t->threads;
    for (size_t row = thread * share; row < (thread + 1) * share && row < t->batch; ++row)
        transformRow(t, t->input + row * t->length, t->output + row * t->length,
                     t->work + thread * t->padded);
}

static void makeTables(Transform *t)
{
    const size_t half = t->padded / 2;
    for (size_t i = 0; i < half; ++i)
        t->twiddles[half + i] = rootOfUnity(i, t->padded);
    for (size_t i = half; i > 1; --i)
        t->twiddles[i - 1] = t->twiddles[2 * (i - 1)];
    if (t->padded == t->length)
        return;

    t->filter = t->work + t->threads * t->padded;
    t->chirp = t->filter + t->padded;
    memset(t->filter, 0, t->padded * sizeof *t->filter);
    /* square is i^2 modulo 2 * length, the chirp's period, to avoid overflow and lost precision. */
    for (size_t i = 0, square = 0; i < t->length; ++i) {
        const WideComplex z = t->chirp[i] = rootOfUnity(square, 2 * t->length);
        t->filter[i] = (WideComplex){z.re / (double)t->padded, -z.im / (double)t->padded};
        t->filter[i == 0 ? 0 : t->padded - i] = t->filter[i];
        square = (square + 2 * i + 1) % (2 * t->length);
    }
    fftToReversed(t->filter, t->padded, t->twiddles);
}

static size_t paddedLength(size_t length)
{
    size_t padded = 1;
    while (padded < length)
        padded *= 2;
    return padded == length ? padded : 2 * padded;
}

/* Fewer than 2^14 points are not worth handing to a thread. */
static size_t threadsFor(size_t length, size_t batch)
{
    const size_t shares = 1 + (batch - 1) / (1 + 16383 / length);
    return shares < threadCount() ? shares : threadCount();
}

double fftCpuBytes(size_t length, size_t batch)
{
    const double padded = (double)paddedLength(length);
    const double bluestein = paddedLength(length) == length ? 0 : padded + (double)length;
    return sizeof(WideComplex) * (padded * (double)(1 + threadsFor(length, batch)) + bluestein);
}

Status checkTransform(size_t length, FftDirection direction)
{
    const size_t longest = PTRDIFF_MAX / sizeof(Complex);
    if (length == 0 || length > longest)
        return failure(StatusBadArgument, "a length of %zu is not from 1 to %zu", length, longest);
    if (direction != FftForward && direction != FftInverse)
        return failure(StatusBadArgument, "the direction is neither FftForward nor FftInverse");
    return success();
}

Status fftCPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction)
{
    TRY(checkTransform(length, direction));
    TRY(checkArrays(input, output, batch, length * sizeof(Complex)));
    if (batch == 0)
        return success();

    const double bytes = fftCpuBytes(length, batch);
    WideComplex *memory = bytes < (double)PTRDIFF_MAX ? malloc((size_t)bytes) : NULL;
    if (!memory)
        return failure(StatusNoMemory,
                       "malloc failed: a transform of %zu points needs %.0f bytes on the CPU",
                       length, bytes);

    Transform t = {.input = input, .output = output, .length = length, .batch = batch};
    t.padded = paddedLength(length);
    t.threads = threadsFor(length, batch);
    t.sign = direction == FftForward ? 1 : -1;
    t.twiddles = memory;
    t.work = memory + t.padded;
    makeTables(&t);
    finishLoop(beginLoop(t.threads, transformShare, &t));
    free(memory);
    return success();
}

#ifndef HAVE_CUDA
Status fftGPU(const Complex *input, Complex *output, size_t length, size_t batch,
              FftDirection direction, GpuTimes *times)
{
    (void)input, (void)output, (void)length, (void)batch, (void)direction, (void)times;
    return builtWithoutCuda();
}

Status fftOnDevice(const Complex *input, Complex *output, size_t length, size_t batch,
                   FftDirection direction, GpuStream stream)
{
    (void)input, (void)output, (void)length, (void)batch, (void)direction, (void)stream;
    return builtWithoutCuda();
}
#endif
