/* unit-tests [PATTERN [SKIP_PATTERN]] runs the tests whose names match, such as 'fft*'. */

#include "support.h"

static struct CMUnitTest tests[256];
static size_t testCount;

void registerTest(struct CMUnitTest test)
{
    assert_true(testCount < COUNT_OF(tests));
    tests[testCount++] = test;
}

int main(int argc, char **argv)
{
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    if (argc > 2)
        cmocka_set_skip_filter(argv[2]);
    return _cmocka_run_group_tests("unit", tests, testCount, NULL, NULL) != 0;
}
