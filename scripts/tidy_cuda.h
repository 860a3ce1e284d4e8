// Lets clang-tidy read .cu files with a toolkit that is newer than its clang, whose own CUDA
// wrapper headers then fail to parse.

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))

#include <__clang_cuda_builtin_vars.h>
#include <cuda_runtime.h>

// What clang turns <<< >>> into, without and with a toolkit version that it knows.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0,
                                           cudaStream_t stream = 0);

// cuda_runtime.h keeps these for nvcc.
template <typename Kernel>
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, Kernel *kernel);

__device__ unsigned atomicAdd(unsigned *address, unsigned value);
__device__ long long clock64();
