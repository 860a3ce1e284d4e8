// Adds two vectors of doubles on the GPU.

#include "arguments.h"
#include "gpu/check.h"
#include "gpu/kernels.h"
#include "gpu/pipeline.h"

#include <algorithm>
#include <stdint.h>

static __device__ double2 operator+(double2 a, double2 b)
{
    return make_double2(a.x + b.x, a.y + b.y);
}

// Each thread adds one T.
template <typename T>
static __global__ void addKernel(const T *a, const T *b, T *sum, size_t count)
{
    const size_t block = size_t(blockIdx.y) * gridDim.x + blockIdx.x;
    const size_t i = block * blockDim.x + threadIdx.x;
    if (i < count)
        sum[i] = a[i] + b[i];
}

template <typename T>
static Status launchAdd(const double *a, const double *b, double *sum, size_t count,
                        GpuStream stream)
{
    if (count == 0)
        return success();
    // The oldest GPUs take 65535 blocks in a row, so a long vector gets several rows.
    const unsigned threads = 256;
    const size_t blocks = (count + threads - 1) / threads, rows = blocks / 65535 + 1;
    const dim3 grid(unsigned((blocks + rows - 1) / rows), unsigned(rows));

    forgetCudaError(); // or one that the caller has dealt with would be blamed on this launch
    addKernel<<<grid, threads, 0, stream>>>(reinterpret_cast<const T *>(a),
                                            reinterpret_cast<const T *>(b),
                                            reinterpret_cast<T *>(sum), count);
    return checkCuda(cudaGetLastError(), "addKernel");
}

// 1 if an array starts halfway through 16 bytes, else 0.
static size_t phase(const double *array)
{
    return uintptr_t(array) % sizeof(double2) / sizeof(double);
}

Status addVectorsOnDevice(const double *a, const double *b, double *sum, size_t count,
                          GpuStream stream)
{
    TRY(checkAddArguments(a, b, sum, count));
    if (!alignedForGpu(a) || !alignedForGpu(b) || !alignedForGpu(sum))
        return failure(StatusBadArgument, "an array on the GPU is not aligned to 8 bytes");

    // Memory is fastest 16 bytes at a time, which needs all three arrays to line up.
    // The odd elements before and after the pairs are added singly.
    const bool lineUp = phase(a) == phase(sum) && phase(b) == phase(sum);
    const size_t head = lineUp ? std::min(phase(sum), count) : count;
    const size_t pairs = (count - head) / 2;
    const size_t tail = head + 2 * pairs;

    TRY(launchAdd<double>(a, b, sum, head, stream));
    TRY(launchAdd<double2>(a + head, b + head, sum + head, pairs, stream));
    return launchAdd<double>(a + tail, b + tail, sum + tail, count - tail, stream);
}

static Status addChunk(const Arrays *chunk, GpuStream stream, const void *)
{
    return addVectorsOnDevice(static_cast<const double *>(chunk->inputs[0]),
                              static_cast<const double *>(chunk->inputs[1]),
                              static_cast<double *>(chunk->output), chunk->count, stream);
}

Status addVectorsGPU(const double *a, const double *b, double *sum, size_t count, GpuTimes *times)
{
    TRY(checkAddArguments(a, b, sum, count));
    const Job job = {{{a, b}, sum, count}, sizeof(double), SinglePass, addChunk, NULL};
    return runPipeline(&job, times);
}

cudaError_t loadKernels(void)
{
    cudaFuncAttributes attributes;
    return cudaFuncGetAttributes(&attributes, addKernel<double2>);
}

#define QUOTE(text) #text
#define QUOTE_VALUE(macro) QUOTE(macro)

const char *kernelArchitectures(void)
{
    return QUOTE_VALUE(CUDA_PRI_ARCHITECTURES);
}
