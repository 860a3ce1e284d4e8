/* Turns four scores into probabilities with cuDNN's softmax. */

#include <cuda_runtime_api.h>
#include <cudnn.h>
#include <stdio.h>

enum { Count = 4 };

static cudnnStatus_t softmaxOnDevice(void *values)
{
    const float one = 1, zero = 0;
    cudnnHandle_t handle = NULL;
    cudnnTensorDescriptor_t shape = NULL;

    cudnnStatus_t status = cudnnCreate(&handle);
    if (status)
        return status;
    status = cudnnCreateTensorDescriptor(&shape);
    if (!status)
        status =
            cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, 1, Count, 1, 1);
    if (!status)
        status = cudnnSoftmaxForward(handle, CUDNN_SOFTMAX_ACCURATE, CUDNN_SOFTMAX_MODE_INSTANCE,
                                     &one, shape, values, &zero, shape, values);
    if (shape)
        cudnnDestroyTensorDescriptor(shape);
    cudnnDestroy(handle);
    return status;
}

int main(void)
{
    float values[Count] = {1, 2, 3, 4};
    void *device = NULL;
    cudnnStatus_t status = CUDNN_STATUS_SUCCESS;

    cudaError_t error = cudaMalloc(&device, sizeof values);
    if (!error)
        error = cudaMemcpy(device, values, sizeof values, cudaMemcpyHostToDevice);
    if (!error)
        status = softmaxOnDevice(device);
    if (!error)
        error = cudaMemcpy(values, device, sizeof values, cudaMemcpyDeviceToHost);
    cudaFree(device);

    if (error || status) {
        fprintf(stderr, "CUDA failed: %s\n",
                error ? cudaGetErrorString(error) : cudnnGetErrorString(status));
        return 1;
    }
    printf("%.3f %.3f %.3f %.3f\n", values[0], values[1], values[2], values[3]);
    return 0;
}
