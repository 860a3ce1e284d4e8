/* A power of two is transformed by halving. Any other length goes through Bluestein's identity,
 * jk = (j^2 + k^2 - (k - j)^2) / 2, which turns the transform into a convolution with a chirp, and
 * a convolution can be padded to a power of two. */

#include "dft.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

struct Dft {
    size_t length, padded;
    WideComplex *twiddles; /* those of a block of 2h points start at [h] */
    WideComplex *chirp;    /* NULL for a power of two */
    WideComplex *filter;   /* the transform of the conjugate chirp, scaled, in scrambled order */
    WideComplex *work;     /* padded points for each worker */
    WideComplex storage[];
};

WideComplex rootOfUnity(size_t numerator, size_t denominator)
{
    const double turn = 6.283185307179586476925;
    const double angle = -turn * (double)numerator / (double)denominator;
    return (WideComplex){cos(angle), sin(angle)};
}

static WideComplex conjugate(WideComplex z)
{
    return (WideComplex){z.re, -z.im};
}

/* The forward transform, left in bit-reversed order. Recursion keeps small blocks in the cache. */
static void scramble(WideComplex *points, size_t count, const WideComplex *twiddles)
{
    const size_t half = count / 2;
    for (size_t i = 0; i < half; ++i) {
        const WideComplex a = points[i], b = points[half + i];
        points[i] = (WideComplex){a.re + b.re, a.im + b.im};
        points[half + i] = multiply((WideComplex){a.re - b.re, a.im - b.im}, twiddles[half + i]);
    }
    if (half > 1) {
        scramble(points, half, twiddles);
        scramble(points + half, half, twiddles);
    }
}

/* Undoes scramble(), but for a factor of count. */
static void unscramble(WideComplex *points, size_t count, const WideComplex *twiddles)
{
    const size_t half = count / 2;
    if (half > 1) {
        unscramble(points, half, twiddles);
        unscramble(points + half, half, twiddles);
    }
    for (size_t i = 0; i < half; ++i) {
        const WideComplex a = points[i];
        const WideComplex b = multiply(points[half + i], conjugate(twiddles[half + i]));
        points[i] = (WideComplex){a.re + b.re, a.im + b.im};
        points[half + i] = (WideComplex){a.re - b.re, a.im - b.im};
    }
}

static void reverseBits(WideComplex *points, size_t count)
{
    for (size_t i = 1, reversed = 0; i < count; ++i) {
        size_t bit = count / 2;
        for (; reversed & bit; bit /= 2)
            reversed ^= bit;
        reversed |= bit;
        if (i < reversed) {
            const WideComplex point = points[i];
            points[i] = points[reversed];
            points[reversed] = point;
        }
    }
}

static void convolveWithChirp(const Dft *dft, WideComplex *points)
{
    for (size_t i = 0; i < dft->length; ++i)
        points[i] = multiply(points[i], dft->chirp[i]);
    memset(points + dft->length, 0, (dft->padded - dft->length) * sizeof *points);

    scramble(points, dft->padded, dft->twiddles);
    for (size_t i = 0; i < dft->padded; ++i)
        points[i] = multiply(points[i], dft->filter[i]);
    unscramble(points, dft->padded, dft->twiddles);

    for (size_t i = 0; i < dft->length; ++i)
        points[i] = multiply(points[i], dft->chirp[i]);
}

const WideComplex *dftRun(const Dft *dft, size_t worker, const Complex *row, FftDirection direction)
{
    /* The inverse is the forward transform with its input and its output conjugated. */
    const bool inverse = direction == FftInverse;
    WideComplex *points = dft->work + worker * dft->padded;
    for (size_t i = 0; i < dft->length; ++i)
        points[i] = inverse ? conjugate(widen(row[i])) : widen(row[i]);

    if (dft->chirp) {
        convolveWithChirp(dft, points);
    } else {
        scramble(points, dft->length, dft->twiddles);
        reverseBits(points, dft->length);
    }

    for (size_t i = 0; inverse && i < dft->length; ++i)
        points[i] = conjugate(points[i]);
    return points;
}

static void makeTwiddles(Dft *dft)
{
    const size_t half = dft->padded / 2;
    for (size_t i = 0; i < half; ++i)
        dft->twiddles[half + i] = rootOfUnity(i, dft->padded);
    for (size_t i = half; i > 1; --i)
        dft->twiddles[i - 1] = dft->twiddles[2 * (i - 1)];
}

static void makeChirp(Dft *dft)
{
    const double scale = 1 / (double)dft->padded;
    memset(dft->filter, 0, dft->padded * sizeof *dft->filter);

    /* The square is kept modulo a whole turn, so it neither overflows nor loses precision. */
    for (size_t i = 0, square = 0; i < dft->length; ++i) {
        const WideComplex z = rootOfUnity(square, 2 * dft->length);
        dft->chirp[i] = z;
        dft->filter[i] = (WideComplex){z.re * scale, -z.im * scale};
        dft->filter[i == 0 ? 0 : dft->padded - i] = dft->filter[i];
        square = (square + 2 * i + 1) % (2 * dft->length);
    }
    scramble(dft->filter, dft->padded, dft->twiddles);
}

static bool isPowerOfTwo(size_t length)
{
    return (length & (length - 1)) == 0;
}

static double paddedLength(size_t length)
{
    const double least = isPowerOfTwo(length) ? (double)length : 2 * (double)length - 1;
    double padded = 1;
    while (padded < least)
        padded *= 2;
    return padded;
}

double dftBytes(size_t length, size_t workers)
{
    const double padded = paddedLength(length);
    const double bluestein = isPowerOfTwo(length) ? 0 : padded + (double)length;
    return sizeof(Dft) + sizeof(WideComplex) * (padded * (double)(1 + workers) + bluestein);
}

Status dftCreate(Dft **created, size_t length, size_t workers)
{
    const double bytes = dftBytes(length, workers);
    Dft *dft = bytes < (double)PTRDIFF_MAX ? malloc((size_t)bytes) : NULL;
    *created = dft;
    if (!dft)
        return failure(StatusNoMemory,
                       "malloc failed: a transform of %zu points needs %.0f bytes on the CPU",
                       length, bytes);

    dft->length = length;
    dft->padded = (size_t)paddedLength(length);
    dft->twiddles = dft->storage;
    dft->work = dft->twiddles + dft->padded;
    dft->chirp = dft->filter = NULL;
    makeTwiddles(dft);
    if (!isPowerOfTwo(length)) {
        dft->filter = dft->work + workers * dft->padded;
        dft->chirp = dft->filter + dft->padded;
        makeChirp(dft);
    }
    return success();
}

void dftDestroy(Dft *dft)
{
    free(dft);
}

size_t dftGrain(size_t length)
{
    return 1 + 16384 / length;
}
