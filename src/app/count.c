#include "count.h"

#include <ctype.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

/* Each of these reads one way of writing a number, and gives NaN for any other text. */

static size_t digitsAt(const char *text)
{
    return strspn(text, "0123456789");
}

/* 1048576, or in threes: 1,048,576 and 1_048_576. A point would be ambiguous. */
static double readWhole(const char *text)
{
    const size_t leading = digitsAt(text);
    const char separator = text[leading];
    if (leading == 0 || (separator && (leading > 3 || *text == '0' || !strchr(",_' ", separator))))
        return NAN;
    for (const char *group = text + leading; *group; group += 4) {
        if (*group != separator || digitsAt(group + 1) != 3)
            return NAN;
    }

    double value = 0;
    for (; *text; ++text)
        value = *text == separator ? value : value * 10 + (*text - '0');
    return value;
}

/* 2^20 */
static double readPower(const char *text)
{
    const char *caret = text + digitsAt(text);
    if (caret == text || *caret != '^')
        return NAN;
    const double exponent = readWhole(caret + 1);
    return isnan(exponent) ? NAN : round(pow(strtod(text, NULL), exponent));
}

/* 1e6 and 2.5E+3 */
static double readScientific(const char *text)
{
    char *end = NULL;
    const double value = strtod(text, &end);
    const char *afterMantissa = text + strspn(text, "0123456789.");
    return !*end && tolower((unsigned char)*afterMantissa) == 'e' ? value : NAN;
}

/* 1M, 1.5 k and 4Gi */
static double readSuffixed(const char *text)
{
    static const char suffixes[] = "kmgt";
    char *end = NULL;
    const double value = strtod(text, &end);
    if (end == text || end != text + strspn(text, "0123456789."))
        return NAN;
    end += *end == ' ';
    const char *suffix = *end ? strchr(suffixes, tolower((unsigned char)*end)) : NULL;
    if (!suffix || end[tolower((unsigned char)end[1]) == 'i' ? 2 : 1])
        return NAN;
    return ldexp(value, 10 * (int)(suffix - suffixes + 1));
}

Status parseCount(size_t *count, const char *option, const char *text)
{
    static double (*const readers[])(const char *) = {readWhole, readPower, readScientific,
                                                      readSuffixed};
    /* A double is exact up to here, which is far beyond any machine's memory. */
    const double most = fmin(9007199254740991.0, (double)SIZE_MAX);

    const char *magnitude = text + (*text == '-' || *text == '+');
    double value = NAN;
    for (size_t i = 0; isnan(value) && i < sizeof readers / sizeof *readers; ++i)
        value = readers[i](magnitude);

    if (isnan(value))
        return failure(StatusBadArgument,
                       "--%s \"%.60s\" is not a count. Write one from 1 to %.0f, as 1048576, 1e6, "
                       "2^20 or 1M.",
                       option, text, most);
    if (*text == '-' || value < 1 || value > most || value != floor(value))
        return failure(StatusBadArgument, "--%s %.60s is not a whole number from 1 to %.0f.",
                       option, text, most);
    *count = (size_t)value;
    return success();
}
