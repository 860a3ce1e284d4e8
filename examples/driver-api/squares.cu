// extern "C" keeps the name as it is written, which is how the program asks for it.
extern "C" __global__ void squares(unsigned *values)
{
    values[threadIdx.x] = threadIdx.x * threadIdx.x;
}
