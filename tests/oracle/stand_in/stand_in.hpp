// As much of CUDA as the generated programs use. Each call and launch is told the number of its
// site through one of its arguments.
#pragma once

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define __global__

// An assertion that is compiled out still shows whether a pending error came to it.
#ifdef NDEBUG
#undef assert
#define assert(condition) (void)cudaPeekAtLastError()
#endif

enum cudaError_t {
    cudaSuccess = 0,
    cudaErrorMemoryAllocation = 2,
    cudaErrorInvalidConfiguration = 9,
    cudaErrorInvalidDevice = 101
};
enum cudaMemcpyKind { cudaMemcpyHostToDevice = 1 };
enum CUresult { CUDA_SUCCESS = 0, CUDA_ERROR_INVALID_VALUE = 1 };
typedef unsigned long long CUdeviceptr;

extern "C" {
cudaError_t cudaGetLastError(const char *file = __builtin_FILE(), int line = __builtin_LINE());
cudaError_t cudaPeekAtLastError(const char *file = __builtin_FILE(), int line = __builtin_LINE());
cudaError_t cudaDeviceSynchronize();
cudaError_t cudaMalloc(void **pointer, size_t site);
cudaError_t cudaMemset(void *pointer, int value, size_t site);
cudaError_t cudaMemcpy(void *to, const void *from, size_t site, cudaMemcpyKind kind);
cudaError_t cudaFree(void *site);
CUresult cuMemsetD8(CUdeviceptr pointer, unsigned char value, size_t site);
}

namespace cub {
struct DeviceReduce {
    static cudaError_t Sum(void *scratch, size_t &scratch_size, char *in, char *out, int count);
};
} // namespace cub

namespace stand_in {
// What `kernel<<<grid, block>>>(site)` is rewritten to.
void launch(void (*kernel)(int), int grid, int block, int site);

// Makes `site` fail once, when it is reached for the `visit`th time. There is no site 0.
void arrange_failure(int site, int visit);

// The main function of each program in this executable, up to one that is null.
struct Program {
    int seed;
    int (*main)(int, char **);
};
extern const Program programs[];
} // namespace stand_in
