/* The checks must fail when a result is wrong, or "verified" means nothing. */

#include "app/json.h"
#include "app/spectrum.h"
#include "app/verify.h"
#include "support.h"

#include <math.h>
#include <string.h>

TEST(verifyCountsWrongSumsAndNaNs)
{
    const size_t count = 200000, bytes = count * sizeof(double);
    double *a = testMemory(Pageable, bytes), *sum = testMemory(Pageable, bytes);
    fillDoubles(a, count);
    assert_int_equal(countWrongSums(a, a, sum, count), count);
    ASSERT_OK(addVectorsCPU(a, a, sum, count));
    assert_int_equal(countWrongSums(a, a, sum, count), 0);

    sum[0] = nextafter(sum[0], 9);
    sum[count - 1] = a[count - 1] = NAN;
    assert_int_equal(countWrongSums(a, a, sum, count), 2);
}

enum { Length = 100, Batch = 400, Points = Length * Batch };

static Complex signal[Points], spectra[Points], restored[Points];

static FftErrors errorsNow(void)
{
    const FftData forward = {signal, spectra, Length, Batch};
    const FftData roundTrip = {signal, restored, Length, Batch};
    FftErrors errors = {0, definitionError(&forward), inverseError(&roundTrip)};
    ASSERT_OK(referenceError(&errors.reference, &forward));
    return errors;
}

static void transformRightly(void)
{
    fillComplex(signal, Points);
    ASSERT_OK(fftCPU(signal, spectra, Length, Batch, FftForward));
    ASSERT_OK(fftCPU(spectra, restored, Length, Batch, FftInverse));
    const FftErrors errors = errorsNow();
    assert_true(withinTolerance(&errors));
}

TEST(verifyCatchesOneBadValueAnywhere)
{
    const float mistakes[] = {NAN, INFINITY, 0.1f};
    for (size_t trial = 0; trial < 24; ++trial) {
        transformRightly();
        const size_t places[] = {0, Points - 1, randomBelow(Points), randomBelow(Points)};
        Complex *array = trial < 12 ? spectra : restored;
        array[places[trial % 4]].im += mistakes[trial % 3];
        const FftErrors errors = errorsNow();
        assert_false(withinTolerance(&errors));
    }
}

TEST(verifyByDefinitionCatchesTheWrongSignAndNaN)
{
    transformRightly();
    ASSERT_OK(fftCPU(signal, spectra, Length, Batch, FftInverse));
    assert_true(errorsNow().definition > 0.01);
    memset(spectra, 0xff, sizeof spectra);
    assert_true(isnan(errorsNow().definition));
}

TEST(spectrumNamesTheStrongestBins)
{
    Complex bins[128] = {[0] = {16, 0}, [5] = {0, 64}, [77] = {-32, 0}, [127] = {0, -128}};
    Spectrum spectrum;
    summariseSpectrum(&spectrum, bins, COUNT_OF(bins));
    assert_int_equal(spectrum.peakCount, 3);
    assert_int_equal(spectrum.peaks[0].bin, 127);
    assert_int_equal(spectrum.peaks[1].bin, 5);
    assert_int_equal(spectrum.peaks[2].bin, 77);
    assert_true(spectrum.columns[2] == 0.5 && spectrum.columns[3] == 0);

    summariseSpectrum(&spectrum, bins, 1);
    assert_int_equal(spectrum.peakCount, 1);
    assert_true(spectrum.columns[SpectrumColumns - 1] == 16);
}

TEST(jsonKeepsTextAsTextAndHasNoNaN)
{
    Json json = {tmpfile(), 0, true};
    assert_non_null(json.file);
    jsonOpenObject(&json, NULL);
    jsonString(&json, "text", "\"a\\b\"\n");
    jsonNumber(&json, "number", NAN);
    jsonCloseObject(&json);

    char text[100] = "";
    rewind(json.file);
    assert_true(fread(text, 1, sizeof text - 1, json.file) > 0);
    fclose(json.file);
    assert_string_equal(text, "{\n  \"text\": \"\\\"a\\\\b\\\"\\u000a\",\n  \"number\": null\n}\n");
}
