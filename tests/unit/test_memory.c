#include "cli/cli.h"
#include "faults.h"
#include "support.h"

/* Up to 100 items fit, and no more fit in any machine. */
static double hundredItems(size_t size, size_t batch)
{
    return (double)size * (double)batch <= 100 ? 1 : 1e30;
}

TEST(aSizeThatCannotFitIsToldTheLimit)
{
    ASSERT_OK(checkFits("x", hundredItems, 100, 1));
    ASSERT_FAILS(checkFits("x", hundredItems, 101, 1), StatusNoMemory, "--size 100.");
    ASSERT_FAILS(checkFits("x", hundredItems, 30, SIZE_MAX), StatusNoMemory, "--batch 3.");
    ASSERT_FAILS(checkFits("x", hundredItems, SIZE_MAX, 2), StatusNoMemory,
                 "--size 100 with --batch 1.");
}

TEST(arraysStartAsNanOrSayWhyAllocationFailed)
{
    needFaults();
    double *array = NULL;
    ASSERT_FAILS(ALLOCATE(array, SIZE_MAX / 8 + 2), StatusNoMemory, "malloc failed");
    failCall("malloc", 1);
    ASSERT_FAILS(ALLOCATE(array, 5), StatusNoMemory, "malloc failed for 40 bytes");
    for (int i = 0; i < 64; ++i) {
        ASSERT_OK(ALLOCATE(array, 5));
        assert_true(untouched(array, 5 * sizeof *array));
    }
    clearProgress();
    ASSERT_FAILS(ALLOCATE(array, 5), StatusFailed, "at most 64 arrays");
}
