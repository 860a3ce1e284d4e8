#ifndef CIRCLE_CUH
#define CIRCLE_CUH

__device__ bool inUnitCircle(double x, double y);

#endif
