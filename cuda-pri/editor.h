// What an editor reads before each of a project's files, so that it knows CUDA as nvcc does. No
// build uses it. It takes the place of clang's own CUDA headers, which work only with the toolkits
// that came before that clang, and whose threadIdx has no members to complete.

#if defined(__CUDA__)

// A .cuh is read as a source. nvcc is the one to report unused functions, and knows more pragmas.
#pragma clang diagnostic ignored "-Wpragma-once-outside-header"
#pragma clang diagnostic ignored "-Wunused-function"
#pragma clang diagnostic ignored "-Wunknown-pragmas"
#pragma clang system_header

#define __CUDACC__
#define __CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define CUDA_VERSION CUDART_VERSION // how Thrust asks clang for the version
#define __NV_NO_HOST_COMPILER_CHECK 1
#define _ALLOW_UNSUPPORTED_LIBCPP

// The toolkit declares C's functions again for the device, which clang allows only if they were
// so from the start. C++'s headers come between, because they must stay as they are. A few such
// declarations still draw errors, which an editor does not show.
#pragma clang force_cuda_host_device begin
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#pragma clang force_cuda_host_device end

#include <crt/host_defines.h>
#undef __noinline__ // libstdc++ uses the word too
#include <algorithm>
#include <limits>
#include <new>
#include <utility>

#pragma clang force_cuda_host_device begin
#include <cuda_runtime.h>
#pragma clang force_cuda_host_device end

#undef __managed__
#define __managed__ __device__
#undef __grid_constant__
#define __grid_constant__
#if __clang_major__ < 15
#define __noinline__
// Thrust puts [[deprecated]] after __device__, which these versions refuse.
#define CCCL_IGNORE_DEPRECATED_API
#endif

// What assert() calls, and what clang turns <<< >>> into, with and without a toolkit that it knows.
extern "C" {
__device__ void __assert_fail(const char *test, const char *file, unsigned line, const char *name);
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
int cudaConfigureCall(dim3 grid, dim3 block, size_t shared = 0, cudaStream_t stream = 0);
}

#endif
