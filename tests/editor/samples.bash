# Correct CUDA for an editor to read. ask_clangd.py explains the marks.

needClangd() {
    [[ $("${CLANGD:-clangd}" --version 2>&1) =~ version\ ([0-9]+) ]] || skip "clangd is not installed"
    [ "${BASH_REMATCH[1]}" -ge 14 ] || skip "clangd is older than version 14"
}

# askClangd FILE [OPTION...]
askClangd() {
    exits 0 timeout 300 python3 "$ROOT/tests/editor/ask_clangd.py" "$@"
}

writeLanguageSample() {
    cat >language.cu <<'CUDA'
#include <algorithm>
#include <cassert>
#include <cmath>
#include <complex>
#include <cstdio>
#include <iostream>
#include <memory>
#include <vector>

__constant__ float weights[4];
__device__ int counter;
__managed__ int total;
struct __align__(16) Pair { float a, b; };

static __device__ __forceinline__ float twice(float x) { return 2 * x; }
__host__ __device__ float both(float x) { return sqrtf(x) + std::sin(x) + fabs(x) + min(x, 1.f); }
__device__ __noinline__ float power(float x)
{
    asm volatile("ex2.approx.f32 %0, %0;" : "+f"(x));
    return x;
}

template <typename T> __global__ void __launch_bounds__(256, 2) work(T *__restrict__ data, cudaTextureObject_t texture, Pair pair)
{
    extern __shared__ float dynamic[];
    __shared__ float tile[32];
    const dim3 index = threadIdx/*define*/;
    const unsigned i = blockIdx.x * blockDim.x + threadIdx./*complete*/x + warpSize + gridDim.y + index.z;
    tile[i] = twice(weights[0]) + both(pair.a) + power(1) + rsqrtf(2) + __expf(1) + max(1, 2) + dynamic[0];
    __syncthreads();
    atomicAdd/*define*/(&counter, __popc(__ballot_sync(~0u, 1)) + __shfl_down_sync(~0u, 1, 1));
    *data = __ldg(data) + tex2D<float>(texture, 0, 0) + clock64() + make_float3(1, 2, 3).x + std::isfinite(tile[0]);
    printf("%d\n", total);
    assert(i < 5);
    delete[] new int[2];
    free(memset(malloc(4), 0, 4));
#pragma unroll 2
    for (int k = 0; k < 4; ++k)
        data[k] += k;
}

template <typename Step> __global__ void each(Step step) { step(); }
__global__ void child() {}
__global__ void parent() { child<<<1, 1>>>(); }

void run(float *data, cudaStream_t stream)
{
    const auto host = std::make_shared<std::vector<float>>(std::max(4, 2));
    cudaMalloc(&data, 16);
    cudaMemcpyToSymbol(weights, host->data(), 16);
    work<<<dim3(1, 2), 32, 0, stream>>>(data, 0, Pair());
    each<<<1, 1>>>([=] __device__() { *data = __expf(threadIdx.x); });
    cudaFuncAttributes attributes;
    std::cout << cudaFuncGetAttributes(&attributes, work<float>) << std::complex<float>(total);
}

static_assert(__CUDACC_VER_MAJOR__ == CUDART_VERSION / 1000, "");
CUDA
}

writeLibrariesSample() {
    cat >libraries.cu <<'CUDA'
#include <cooperative_groups.h>
#include <cub/block/block_reduce.cuh>
#include <cuda_fp16.h>
#include <thrust/device_vector.h>
#include <thrust/transform.h>

__global__ void sum(int *values, half *halves)
{
    typedef cub::BlockReduce<int, 128> Reduce;
    __shared__ Reduce::TempStorage storage;
    const auto block = cooperative_groups::this_thread_block();
    *values = Reduce(storage).Sum(values[block.thread_rank()]);
    block.sync();
    *halves = __hadd(halves[1], __float2half(1));
}

void run()
{
    thrust::device_vector<float> values(9);
    values./*complete*/push_back(1);
    thrust::transform/*define*/(values.begin(), values.end(), values.begin(), [] __device__(float x) { return x + 1; });
}
CUDA
}
