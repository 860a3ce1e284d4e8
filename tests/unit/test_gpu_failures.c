/* A failure is named, leaks nothing, and leaves the next call working. */

#include "app/verify.h"
#include "faults.h"
#include "support.h"

enum { Length = 500, Batch = 601, Count = Length * Batch };

static double a[Count], sum[Count];
static Complex signal[Count], spectra[Count];

static Status runBoth(void)
{
    GpuTimes times;
    sum[0] = sum[Count - 1] = spectra[0].re = spectra[Count - 1].re = 1e9f;
    TRY(addVectorsGPU(a, a, sum, Count, &times));
    return fftGPU(signal, spectra, Length, Batch, FftForward, &times);
}

static void checkFailuresOf(const char *const *calls, StatusCode code)
{
    needGpu();
    needFaults();
    fillDoubles(a, Count);
    fillComplex(signal, Count);
    const int held = liveGpuResources();

    for (; *calls; ++calls) {
        for (int nth = 1;; nth += 1 + nth / 2) {
            failCall(*calls, nth);
            const Status status = runBoth();
            if (!faultHappened()) {
                assert_true(nth > 1);
                ASSERT_OK(status);
                break;
            }
            ASSERT_FAILS(status, code, *calls);

            ASSERT_OK(runBoth());
            assert_int_equal(countWrongSums(a, a, sum, Count), 0);
            assertMatchesFftw(signal, spectra, Length, Batch, FftForward);
            ASSERT_OK(gpuRelease());
            assert_int_equal(liveGpuResources(), held);
        }
        clearFaults();
        ASSERT_OK(gpuRelease());
    }
}

TEST(gpuSurvivesFailedAllocations)
{
    checkFailuresOf((const char *[]){"cudaHostAlloc", "cudaStreamCreateWithFlags",
                                     "cudaEventCreate", "cudaEventCreateWithFlags", "cufftCreate",
                                     "cufftMakePlanMany64", NULL},
                    StatusNoMemory);
}

TEST(gpuSurvivesFailuresInMidRun)
{
    checkFailuresOf((const char *[]){"cudaGetDevice", "cudaSetDevice", "cudaDeviceGetAttribute",
                                     "cudaPointerGetAttributes", "cudaHostGetDevicePointer",
                                     "cudaEventRecord", "cudaStreamSynchronize",
                                     "cudaStreamWaitEvent", "cufftSetStream", "cufftExecC2C", NULL},
                    StatusFailed);
}

TEST(gpuWithItsOwnMemorySurvivesFailuresOfThat)
{
    needGpu();
    Gpu gpu;
    ASSERT_OK(gpuStart(&gpu));
    if (gpu.sharesHostMemory)
        skip();
    checkFailuresOf((const char *[]){"cudaMalloc", NULL}, StatusNoMemory);
    checkFailuresOf((const char *[]){"cudaMemcpyAsync", NULL}, StatusFailed);
}

TEST(entryPointsSayWhenThereIsNoGpu)
{
    Gpu gpu;
    const StatusCode expected = gpuStart(&gpu).code;
    double x[1] = {1};
    Complex z[1] = {{1, 0}};
    assert_int_equal(addVectorsGPU(x, x, x, 1, NULL).code, expected);
    assert_int_equal(fftGPU(z, z, 1, 1, FftForward, NULL).code, expected);
    assert_true(x[0] == (expected == StatusOk ? 2 : 1));
}

#ifdef HAVE_CUDA
TEST(gpuStartSaysWhatIsMissingAndWhatToDo)
{
    needFaults();
    static const struct {
        int version;
        cudaError_t error;
        const char *cause, *fix;
    } drivers[] = {
        {0, cudaErrorInsufficientDriver, "no NVIDIA driver", "install its driver"},
        {6050, cudaErrorInsufficientDriver, "too old: it runs CUDA 6.5", "Update the driver"},
        {CUDART_VERSION, cudaErrorNoDevice, "sees no GPU", "CUDA_VISIBLE_DEVICES"},
        {CUDART_VERSION, cudaErrorUnknown, "cudaGetDeviceCount failed: unknown error",
         "nvidia-smi"},
    };
    for (size_t i = 0; i < COUNT_OF(drivers); ++i) {
        Gpu gpu;
        pretendDriver(drivers[i].version, (int)drivers[i].error);
        ASSERT_FAILS(gpuStart(&gpu), StatusNoGpu, drivers[i].cause);
        ASSERT_FAILS(gpuStart(&gpu), StatusNoGpu, drivers[i].fix);
    }
}
#endif
