/* Exits with 0 where CUDA has a device to run on. Elsewhere it prints why not. */
#include <cuda_runtime_api.h>
#include <stdio.h>

int main(void) {
    int devices = 0;
    cudaError_t status = cudaGetDeviceCount(&devices);
    printf("%s", cudaGetErrorString(status));
    return status != cudaSuccess || devices == 0;
}
