#include "mandelbrot.h"

static __global__ void shade(View view, uint32_t *pixels)
{
    const int column = int(blockIdx.x * blockDim.x + threadIdx.x);
    const int row = int(blockIdx.y * blockDim.y + threadIdx.y);
    if (column >= view.width || row >= view.height)
        return;

    const double cx = view.x + (column - view.width / 2.0) * view.step;
    const double cy = view.y + (row - view.height / 2.0) * view.step;
    const unsigned limit = 1024;
    unsigned steps = 0;
    for (double x = 0, y = 0; steps < limit && x * x + y * y < 4; ++steps) {
        const double nextX = x * x - y * y + cx;
        y = 2 * x * y + cy;
        x = nextX;
    }

    const uint32_t colour = steps * 9 % 256 << 16 | steps * 5 % 256 << 8 | (64 + steps * 3) % 256;
    pixels[size_t(row) * view.width + column] = 0xff000000 | (steps < limit ? colour : 0);
}

const char *drawMandelbrot(View view, uint32_t *pixels)
{
    const size_t bytes = sizeof(uint32_t) * view.width * view.height;
    const dim3 threads(16, 16), blocks(view.width / 16 + 1, view.height / 16 + 1);

    uint32_t *device = nullptr;
    cudaError_t error = cudaMalloc(&device, bytes);
    if (!error) {
        shade<<<blocks, threads>>>(view, device);
        error = cudaGetLastError();
    }
    if (!error)
        error = cudaMemcpy(pixels, device, bytes, cudaMemcpyDeviceToHost);
    cudaFree(device);
    return error ? cudaGetErrorString(error) : nullptr;
}
