// Adds two vectors of doubles on the GPU. samples.h declares the two functions that C calls.

#include "arguments.h"
#include "gpu/check.h"
#include "gpu/pipeline.h"

// A kernel is a function that the GPU runs in many threads at once, here one thread per element.
// Threads are grouped in blocks: blockIdx numbers the block, and threadIdx the thread within it.
static __global__ void addKernel(const double *a, const double *b, double *sum, size_t count)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count) // the last block may have more threads than elements
        sum[i] = a[i] + b[i];
}

static const unsigned threadsPerBlock = 128;
// The limit on blocks per launch. It is far lower on sm_2x GPUs, which CUDA 9 dropped.
static const size_t mostBlocks = CUDART_VERSION < 9000 ? 65535 : 2147483647;

// The arrays must be accessible to the GPU, as cudaMalloc() memory is and malloc() memory is not.
// A launch only queues the kernel on a stream, and returns before the sums exist.
Status addVectorsOnDevice(const double *a, const double *b, double *sum, size_t count,
                          GpuStream stream)
{
    TRY(checkDeviceArrays(a, sum, count, sizeof(double)));
    TRY(checkDeviceArrays(b, sum, count, sizeof(double)));
    forgetCudaError(); // or cudaGetLastError() below could report an earlier call's error

    // The loop repeats only if the arrays need more than mostBlocks blocks.
    for (size_t done = 0; done < count; done += mostBlocks * threadsPerBlock) {
        const size_t needed = (count - done + threadsPerBlock - 1) / threadsPerBlock;
        const unsigned blocks = unsigned(needed < mostBlocks ? needed : mostBlocks);
        addKernel<<<blocks, threadsPerBlock, 0, stream>>>(a + done, b + done, sum + done,
                                                          count - done);
        TRY(checkCuda(cudaGetLastError(), "addKernel")); // <<<...>>> returns no error code
    }
    return success();
}

static Status addChunk(const Arrays *chunk, GpuStream stream, const void *)
{
    return addVectorsOnDevice((const double *)chunk->inputs[0], (const double *)chunk->inputs[1],
                              (double *)chunk->output, chunk->count, stream);
}

// The arrays are in host (CPU) memory. cudaMalloc() and cudaMemcpy() would get them to the GPU, but
// copying takes far longer than adding. runPipeline() therefore copies the arrays in chunks, and
// calls addChunk() on one chunk while the next is being copied.
Status addVectorsGPU(const double *a, const double *b, double *sum, size_t count, GpuTimes *times)
{
    TRY(checkArrays(a, sum, count, sizeof(double)));
    TRY(checkArrays(b, sum, count, sizeof(double)));
    const Job job = {{{a, b}, sum, count}, sizeof(double), SinglePass, addChunk, NULL};
    return runPipeline(&job, times);
}
