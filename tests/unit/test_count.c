#include "cli/cli.h"
#include "support.h"

#include <stdio.h>

static size_t parsed(const char *text)
{
    size_t count = 0;
    ASSERT_OK(parseCount(&count, "size", text));
    return count;
}

TEST(countTakesEverySpelling)
{
    static const struct {
        const char *text;
        uint64_t count;
    } cases[] = {
        {"1", 1},
        {"+7", 7},
        {"010", 10},
        {"1048576", 1 << 20},
        {"1,048,576", 1 << 20},
        {"1_048_576", 1 << 20},
        {"1 048 576", 1 << 20},
        {"1e6", 1000000},
        {"1.1E+3", 1100},
        {"2^20", 1 << 20},
        {"3^20", 3486784401},
        {"7^0", 1},
        {"1M", 1 << 20},
        {"1m", 1 << 20},
        {"1 Mi", 1 << 20},
        {"1.5k", 1536},
        {"5G", 5ull << 30},
        {"2T", 2ull << 40},
        {"9007199254740991", 9007199254740991},
    };
    for (size_t i = 0; i < COUNT_OF(cases); ++i)
        assert_int_equal(parsed(cases[i].text), cases[i].count);
}

static void assertRefused(const char *const *texts, const char *words)
{
    for (; *texts; ++texts) {
        size_t count = 42;
        ASSERT_FAILS(parseCount(&count, "size", *texts), StatusBadArgument, words);
        assert_int_equal(count, 42);
    }
}

TEST(countRefusesMalformedText)
{
    assertRefused((const char *[]){"",       "abc",  "12x",  "0x10",  "0x1k", "1e",
                                   "e5",     "2^",   "^2",   "2^2^2", "2^-1", "1^x",
                                   "1MB",    "1kk",  "k",    "1.000", "1,5",  "1,0000",
                                   "0,100",  "1,5k", "1e3k", "nan",   "inf",  "--5",
                                   "1.2.3k", "1,",   "1 2",  "%s%n",  NULL},
                  "is not a count");
}

TEST(countRefusesWhatIsOutOfRangeAndGivesTheLimit)
{
    assertRefused((const char *[]){"0", "-1", "-1M", "1e-3", "0.3k", "1.2345e2", "2^53", "2^64",
                                   "9^99999", "1e400", "18446744073709551617", "99999T", NULL},
                  "from 1 to 9007199254740991");
}

TEST(countAgreesWithPrintfOnRandomNumbers)
{
    for (int trial = 0; trial < 10000; ++trial) {
        char text[64];
        const size_t value = 1 + randomBelow((size_t)1 << randomBelow(53));
        snprintf(text, sizeof text, "%zu", value);
        assert_int_equal(parsed(text), value);
        snprintf(text, sizeof text, "%.16e", (double)value);
        assert_int_equal(parsed(text), value);
        snprintf(text, sizeof text, "%.10fk", (double)value / 1024);
        assert_int_equal(parsed(text), value);
    }
}

TEST(countGivesANumberOrAMessageForRandomText)
{
    static const char letters[] = "0123456789^eEkKmMi.,_+- x";
    for (int trial = 0; trial < 100000; ++trial) {
        char text[9] = "";
        for (size_t i = 0, length = randomBelow(sizeof text); i < length; ++i)
            text[i] = letters[randomBelow(sizeof letters - 1)];
        size_t count = 0;
        const Status status = parseCount(&count, "size", text);
        if (count == 0)
            ASSERT_FAILS(status, StatusBadArgument, text);
        else
            ASSERT_OK(status);
    }
}
