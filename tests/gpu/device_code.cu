// The call forms in device code without -rdc: they print the number and go on.
#include "cufix.hpp"
#include "harness.h"

__host__ __device__ cudaError_t validate(int size) {
    return size > 0 ? cudaSuccess : cudaErrorInvalidValue;
}

__host__ __device__ int on_either_side(int size) {
    return CUFIX_WARN(validate(size));
}

__global__ void sum_statuses(int size, int *sum) {
    *sum = CUFIX_CHECK(validate(size));
    *sum += CUFIX_THROW(validate(size));
    *sum += CUFIX_CHECK_MSG(validate(size), "size %d", size);
    *sum += on_either_side(size);
}

static int failures_on_device(int size) {
    int *on_device, sum = -1;
    CUFIX_CHECK(cudaMalloc(&on_device, sizeof sum));
    CUFIX_LAUNCH(sum_statuses<<<1, 1>>>(size, on_device));
    CUFIX_CHECK(cudaMemcpy(&sum, on_device, sizeof sum, cudaMemcpyDeviceToHost));
    return sum;
}

TEST(prints_and_goes_on) {
    REQUIRE(failures_on_device(1) == 0);
    // prints: validate(size) gave status 1 in device code, in sum_statuses
    // prints: validate(size) gave status 1 in device code, in on_either_side
    REQUIRE(failures_on_device(0) == 4);
}
