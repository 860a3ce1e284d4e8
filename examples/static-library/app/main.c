#include "geometry.h"

#include <stdio.h>

int main(void)
{
    double pi = 0;
    const char *error = estimatePi(&pi);
    if (error) {
        fprintf(stderr, "CUDA failed: %s\n", error);
        return 1;
    }
    printf("pi is about %.3f\n", pi);
    return 0;
}
