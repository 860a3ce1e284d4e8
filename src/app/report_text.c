#include "report.h"

static void printTime(const char *name, double seconds, const char *remark)
{
    printf("  %-10s %10.3f ms%s%s\n", name, seconds * 1e3, *remark ? "  " : "", remark);
}

static void printTimings(const Report *report, const Timings *timings, const char *cpuRemark)
{
    if (report->onGpu) {
        printTime("start-up", report->startUp, "once per process");
        printTime("first call", timings->firstCall, "also sets up what later calls reuse");
        printTime("upload", timings->gpu.upload, "");
        printTime("kernel", timings->gpu.kernel, "");
        printTime("download", timings->gpu.download, "");
        printTime("GPU total", timings->gpu.total, "host memory to host memory, stages overlapped");
    }
    if (timings->cpu > 0)
        printTime("CPU total", timings->cpu, cpuRemark);
}

static const char *deviceName(const Report *report)
{
    return report->onGpu ? "GPU" : "CPU";
}

void printDevice(const Report *report)
{
    if (report->onGpu)
        printf("Running on the GPU: %s (sm_%d)\n", report->gpu.name, report->gpu.architecture);
    else if (report->fallback.code != StatusOk)
        printf("Running on the CPU: %s\n", report->fallback.message);
    else
        printf("Running on the CPU, as asked.\n");
}

void printAdd(const Report *report)
{
    const AddResult *add = &report->add;
    printf("\nadd: %zu doubles on the %s\n", add->size, deviceName(report));
    printTimings(report, &add->timings, "one thread");
    if (add->verified)
        printf("  verified: every sum is exact\n");
    else
        printf("  WRONG: %zu of %zu sums\n", add->wrongSums, add->size);
}

void printFft(const Report *report)
{
    const FftResult *fft = &report->fft;
    printf("\nfft: %zu x %zu points on the %s\n", fft->batch, fft->size, deviceName(report));
    drawSpectrum(&fft->spectrum);
    printTimings(report, &fft->timings, "");
    printf("  %s: error %.1e (reference), %.1e (definition), %.1e (inverse); limit %.0e\n",
           fft->verified ? "verified" : "WRONG", fft->errors.reference, fft->errors.definition,
           fft->errors.inverse, fftTolerance);
}

static void printVersion(const char *name, const char *prefix, int version)
{
    if (version == 0)
        printf("%-14s none\n", name);
    else
        printf("%-14s %sCUDA %d.%d\n", name, prefix, majorVersion(version), minorVersion(version));
}

void printInfo(const Report *report)
{
    const GpuSystem *system = &report->system;
    const char *unlisted = system->toolkitVersion ? "those that NVCCFLAGS name" : "none";
    printf("\n");
    printVersion("Toolkit", "", system->toolkitVersion);
    printf("%-14s %s\n", "Architectures",
           *system->architectures ? system->architectures : unlisted);
    if (system->toolkitVersion == 0)
        return; /* and so cannot ask about the rest */

    printVersion("Driver", "runs up to ", system->driverVersion);
    if (system->gpuCount == 0)
        printf("%-14s none\n", "GPUs");
    for (int i = 0; i < system->gpuCount; ++i) {
        const Gpu *gpu = &system->gpus[i];
        printf("GPU %-10d %s, sm_%d, %.1f GiB%s\n", i, gpu->name, gpu->architecture,
               (double)gpu->memoryBytes / (1 << 30),
               gpu->sharesHostMemory ? " shared with the host" : "");
    }
}
