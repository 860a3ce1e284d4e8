#ifndef SUMS_H
#define SUMS_H

#include "support.h"

static inline void assertSums(const double *a, const double *b, const double *sum, size_t count)
{
    size_t wrong = 0;
    for (size_t i = 0; i < count; ++i)
        wrong += sum[i] != a[i] + b[i];
    assert_int_equal(wrong, 0);
}

#endif
