#include "runtime.h"

#include <cuda_runtime_api.h>
#include <cufft.h>
#include <stdlib.h>
#include <string.h>

Machine machine;

/* A chunk's two uploads, its kernel and its download. */
enum { MostQueued = 4 };

struct CUstream_st {
    struct {
        void (*work)(const Arrays *);
        Arrays arrays;
    } queue[MostQueued];
    size_t length;
};

struct CUevent_st {
    int uses; /* written by every call, for ThreadSanitizer to watch */
};

void queueWork(GpuStream stream, void (*work)(const Arrays *), Arrays arrays)
{
    if (stream->length == MostQueued)
        abort();
    stream->queue[stream->length].work = work;
    stream->queue[stream->length++].arrays = arrays;
}

static void drain(GpuStream stream)
{
    for (size_t i = 0; i < stream->length; ++i)
        stream->queue[i].work(&stream->queue[i].arrays);
    stream->length = 0;
}

static void copy(const Arrays *bytes)
{
    memcpy(bytes->output, bytes->inputs[0], bytes->count);
}

/* Defines a call that has one effect, and succeeds. */
#define CUDA(declaration, effect)                                                                  \
    cudaError_t declaration                                                                        \
    {                                                                                              \
        effect;                                                                                    \
        return cudaSuccess;                                                                        \
    }
#define CUFFT(declaration, effect)                                                                 \
    cufftResult declaration                                                                        \
    {                                                                                              \
        effect;                                                                                    \
        return CUFFT_SUCCESS;                                                                      \
    }

/* NOLINTBEGIN(misc-unused-parameters): CUDA fixes the parameters. */
/* clang-format off */
CUDA(cudaGetLastError(void), )
CUDA(cudaSetDevice(int gpu), )
CUDA(cudaGetDevice(int *gpu), *gpu = 0)
CUDA(cudaDeviceGetAttribute(int *value, enum cudaDeviceAttr which, int gpu),
     *value = machine.sharesHostMemory)

CUDA(cudaMalloc(void **memory, size_t bytes), *memory = malloc(bytes))
CUDA(cudaHostAlloc(void **memory, size_t bytes, unsigned flags), *memory = malloc(bytes))
CUDA(cudaFree(void *memory), free(memory))
CUDA(cudaFreeHost(void *memory), free(memory))
CUDA(cudaHostGetDevicePointer(void **onGpu, void *memory, unsigned flags), *onGpu = memory)
CUDA(cudaMemcpyAsync(void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind,
                     cudaStream_t stream),
     queueWork(stream, copy, (Arrays){{from}, to, bytes}))

CUDA(cudaStreamCreateWithFlags(cudaStream_t *stream, unsigned flags),
     *stream = calloc(1, sizeof **stream))
CUDA(cudaStreamDestroy(cudaStream_t stream), free(stream))
CUDA(cudaStreamSynchronize(cudaStream_t stream), drain(stream))
CUDA(cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned flags), ++event->uses)

CUDA(cudaEventCreate(cudaEvent_t *event), *event = calloc(1, sizeof **event))
CUDA(cudaEventCreateWithFlags(cudaEvent_t *event, unsigned flags), cudaEventCreate(event))
CUDA(cudaEventDestroy(cudaEvent_t event), free(event))
CUDA(cudaEventRecord(cudaEvent_t event, cudaStream_t stream), ++event->uses)
CUDA(cudaEventSynchronize(cudaEvent_t event), ++event->uses)
CUDA(cudaEventElapsedTime(float *milliseconds, cudaEvent_t start, cudaEvent_t end),
     *milliseconds = (float)(++end->uses - ++start->uses))

CUFFT(cufftCreate(cufftHandle *plan), *plan = 1)
CUFFT(cufftSetStream(cufftHandle plan, cudaStream_t stream), )
CUFFT(cufftDestroy(cufftHandle plan), )
/* clang-format on */

const char *cudaGetErrorString(cudaError_t error)
{
    return "the stand-in failed";
}
/* NOLINTEND(misc-unused-parameters) */

cudaError_t cudaPointerGetAttributes(struct cudaPointerAttributes *attributes, const void *byte)
{
    if (!machine.allMemoryIsPinned)
        return cudaErrorInvalidValue; /* as CUDA before 11 does */
    /* The first member is the kind of memory, under a name that changed with CUDA 10. */
    *attributes = (struct cudaPointerAttributes){cudaMemoryTypeHost, .devicePointer = (void *)byte};
    return cudaSuccess;
}

/* platform.cpp asks this for the set of cores. NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*) */
int __wrap_sched_getaffinity(int process, size_t bytes, unsigned char *cores)
{
    (void)process;
    memset(cores, 0, bytes);
    memset(cores, 1, Cores);
    return 0;
}
