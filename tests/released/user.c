/* Uses what release 1.6.0 documents of samples.h, status.h, gpu/pipeline.h and gpu/check.h. */

#include "gpu/check.h"
#include "gpu/pipeline.h" /* which brings in samples.h */

#include <stdio.h>
#include <string.h>

Status scaleChunk(const Arrays *chunk, GpuStream stream, const void *by);

static const double a[] = {1, 2, 3, 4}, b[] = {10, 20, 30, 40};
static const Complex signal[] = {{1, 0}, {2, 0}, {3, 0}, {4, 0}};
static union {
    double sums[4];
    Complex bins[4];
} out;

static void show(const char *name, Status status)
{
    printf("%s %d:", name, status.code);
    if (strncmp(name, "fft", 3) == 0)
        printf(" %g %g %g %g\n", out.bins[0].re, out.bins[0].im + 0.0, out.bins[1].re,
               out.bins[1].im);
    else
        printf(" %g %g %g %g\n", out.sums[0], out.sums[1], out.sums[2], out.sums[3]);
    memset(&out, 0, sizeof out);
}

static Status onDevice(bool fft)
{
    void *device = NULL;
    GpuStream stream = NULL;
    TRY(CHECK_CUDA(cudaMalloc(&device, sizeof out)));
    TRY(CHECK_CUDA(
        cudaMemcpy(device, fft ? (const void *)signal : a, sizeof out, cudaMemcpyDefault)));
    TRY(fft ? fftOnDevice(device, device, 4, 1, FftForward, stream)
            : addVectorsOnDevice(device, device, device, 4, stream));
    const Status status = CHECK_CUDA(cudaMemcpy(&out, device, sizeof out, cudaMemcpyDefault));
    return firstFailure(status, CHECK_CUDA(cudaFree(device)));
}

int main(void)
{
    Gpu gpu = {"", 0, 0, false};
    GpuSystem system;
    GpuTimes times = {.upload = 0, .kernel = 0, .download = 0, .total = 0};
    void *pinned = NULL;
    show("gpuStart", gpuStart(&gpu));
    show("gpuDescribeSystem", gpuDescribeSystem(&system));
    printf("%s %d %zu %d, %d of %d, %d.%d %d %s\n", gpu.name, gpu.architecture, gpu.memoryBytes,
           gpu.sharesHostMemory, system.gpuCount, MaxListedGpus,
           majorVersion(system.toolkitVersion), minorVersion(system.toolkitVersion),
           system.driverVersion, system.architectures);

    show("addVectorsCPU", addVectorsCPU(a, b, out.sums, 4));
    show("addVectorsGPU", addVectorsGPU(a, b, out.sums, 4, &times));
    show("addVectorsOnDevice", onDevice(false));
    show("fftCPU", fftCPU(signal, out.bins, 4, 1, FftInverse));
    show("fftGPU", fftGPU(signal, out.bins, 4, 1, FftForward, NULL));
    show("fftOnDevice", onDevice(true));

    const double three = 3;
    const Launch launch = scaleChunk;
    for (Access access = SinglePass; access <= ManyPasses; ++access) {
        const Job job = {{{a, NULL}, out.sums, 4}, sizeof *a, access, launch, &three};
        show("runPipeline", runPipeline(&job, &times));
    }
    show("gpuAllocatePinned", gpuAllocatePinned(&pinned, MaxInputs));
    show("gpuFreePinned", gpuFreePinned(pinned));
    show("gpuRelease", gpuRelease());

    puts(addVectorsGPU(a, NULL, out.sums, 4, NULL).message);
    puts(fftGPU(signal, out.bins, 0, 1, FftForward, NULL).message);
    puts(CHECK_CUFFT(CUFFT_INVALID_SIZE).message);
    printf("%d %d %d %d %d %d\n", success().code, failure(StatusFailed, "%d", 1).code, StatusOk,
           StatusBadArgument, StatusNoMemory, StatusNoGpu);
    return 0;
}
