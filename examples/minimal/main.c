#include "add.h"

#include <stdio.h>

int main(void)
{
    const float a[] = {1, 2, 3}, b[] = {10, 20, 30};
    float sum[3];

    const char *error = addOnGpu(a, b, sum, 3);
    if (error) {
        fprintf(stderr, "CUDA failed: %s\n", error);
        return 1;
    }
    printf("%g %g %g\n", sum[0], sum[1], sum[2]);
    return 0;
}
