// Adds two vectors of doubles on the GPU. samples.h declares the two functions that C calls.

#include "arguments.h"
#include "gpu/check.h"
#include "gpu/pipeline.h"

// A kernel is a function that the GPU runs in many threads at once, here one for each element.
// Threads come in blocks, so each finds its element from its block's number and its place in it.
static __global__ void addKernel(const double *a, const double *b, double *sum, size_t count)
{
    const size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x;
    if (i < count) // the last block may have threads to spare
        sum[i] = a[i] + b[i];
}

static const unsigned threadsPerBlock = 128;
// The oldest GPUs, which CUDA 9 dropped, take far fewer blocks in one launch.
static const size_t mostBlocks = CUDART_VERSION < 9000 ? 65535 : 2147483647;

// The arrays are where the GPU can reach them: a kernel cannot read what malloc() gave.
// A launch only queues the kernel on a stream, and returns before the sums exist.
Status addVectorsOnDevice(const double *a, const double *b, double *sum, size_t count,
                          GpuStream stream)
{
    TRY(checkDeviceArrays(a, sum, count, sizeof(double)));
    TRY(checkDeviceArrays(b, sum, count, sizeof(double)));
    forgetCudaError(); // or one that the caller has dealt with would be blamed on this launch

    // One launch is nearly always enough.
    for (size_t done = 0; done < count; done += mostBlocks * threadsPerBlock) {
        const size_t needed = (count - done + threadsPerBlock - 1) / threadsPerBlock;
        const unsigned blocks = unsigned(needed < mostBlocks ? needed : mostBlocks);
        addKernel<<<blocks, threadsPerBlock, 0, stream>>>(a + done, b + done, sum + done,
                                                          count - done);
        TRY(checkCuda(cudaGetLastError(), "addKernel")); // a launch returns nothing, so ask
    }
    return success();
}

static Status addChunk(const Arrays *chunk, GpuStream stream, const void *)
{
    return addVectorsOnDevice((const double *)chunk->inputs[0], (const double *)chunk->inputs[1],
                              (double *)chunk->output, chunk->count, stream);
}

// The arrays are in ordinary memory. cudaMalloc() and cudaMemcpy() would get them to the GPU, but
// moving them takes far longer than adding them. So the pipeline moves them in chunks, and has
// addChunk() work on one chunk while the next is on its way.
Status addVectorsGPU(const double *a, const double *b, double *sum, size_t count, GpuTimes *times)
{
    TRY(checkArrays(a, sum, count, sizeof(double)));
    TRY(checkArrays(b, sum, count, sizeof(double)));
    const Job job = {{{a, b}, sum, count}, sizeof(double), SinglePass, addChunk, NULL};
    return runPipeline(&job, times);
}
