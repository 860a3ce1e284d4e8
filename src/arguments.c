#include "arguments.h"

#include <stdint.h>

static Status checkArrays(const void *input, const void *output, size_t count, size_t itemBytes)
{
    if (count == 0)
        return success();
    if (!input || !output)
        return failure(StatusBadArgument, "an array is NULL");
    if (count > PTRDIFF_MAX / itemBytes)
        return failure(StatusBadArgument, "a count of %zu is more than the %zu that can exist",
                       count, (size_t)PTRDIFF_MAX / itemBytes);

    const uintptr_t from = (uintptr_t)input, to = (uintptr_t)output;
    const uintptr_t distance = from < to ? to - from : from - to;
    if (distance != 0 && distance < count * itemBytes)
        return failure(StatusBadArgument, "the output overlaps part of an input");
    return success();
}

Status checkAddArguments(const double *a, const double *b, const double *sum, size_t count)
{
    TRY(checkArrays(a, sum, count, sizeof(double)));
    return checkArrays(b, sum, count, sizeof(double));
}

Status checkFftArguments(const Complex *input, const Complex *output, size_t length, size_t batch,
                         FftDirection direction)
{
    const size_t longest = PTRDIFF_MAX / sizeof(Complex);
    if (length == 0 || length > longest)
        return failure(StatusBadArgument, "a length of %zu is not from 1 to %zu", length, longest);
    if (direction != FftForward && direction != FftInverse)
        return failure(StatusBadArgument, "the direction is neither FftForward nor FftInverse");
    return checkArrays(input, output, batch, length * sizeof(Complex));
}

bool alignedForGpu(const void *array)
{
    return (uintptr_t)array % 8 == 0;
}
