// extern "C" prevents C++ name mangling, so that cuModuleGetFunction() can find "squares".
extern "C" __global__ void squares(unsigned *values)
{
    values[threadIdx.x] = threadIdx.x * threadIdx.x;
}
