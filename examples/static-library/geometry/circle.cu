#include "circle.cuh"

__device__ bool inUnitCircle(double x, double y)
{
    return x * x + y * y <= 1;
}
