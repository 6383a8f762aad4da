// Every form on the host and on the device, for the CUDA and HIP compilers. Only compiled.
#include <stdio.h>

// As MATLAB's mex.h does.
int host_only_printf(const char *, ...);
#define printf host_only_printf
#include "cufix.hpp"

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define cudaFree hipFree
#endif

template <class Element, int Value> __global__ void fill(Element *out) {
    *out = Value;
}

__host__ __device__ inline int validate(int size) {
    return size < 0;
}

__host__ __device__ void on_either_side(int size) {
    CUFIX_CHECK(validate(size));
    CUFIX_WARN_IN(runtime, validate(size));
    CUFIX_THROW_MSG(validate(size), "size %d", size);
}

__global__ void parent(int *out) {
    on_either_side(*out);
    CUFIX_CHECK_MSG(validate(*out), "size %d", *out);
#ifdef __CUDACC_RDC__
    CUFIX_LAUNCH(fill<int, 1><<<1, 1>>>(out));
    CUFIX_LAUNCH_THROW(fill<int, 1><<<1, 1>>>(out));
    fill<int, 1><<<1, 1>>>(out), CUFIX_LAUNCHED();
    fill<int, 1><<<1, 1>>>(out), CUFIX_LAUNCHED_THROW();
    CUFIX_WARN(cudaFree(out));
#endif
}

template <class Body> __global__ void apply(Body body) {
    body();
}

template <class Element> void launch_each_way(Element *out, int status) {
    if (status)
        CUFIX_LAUNCH(fill<Element, (3 > 2)><<<dim3{1, 2, 1}, 1>>>(out));
    else
        CUFIX_LAUNCH_WARN(fill<Element, 2><<<1, 1>>>(out));
    CUFIX_LAUNCH(
        apply<<<1, 1>>>([out, status] __device__() { CUFIX_WARN(validate(*out + status)); }));
#ifdef __NVCC__
    // clang-format off
    CUFIX_LAUNCH(fill<Element, 3> << <1, 1 >> > (out));
    // clang-format on
#endif
    fill<Element, 4><<<1, 1>>>(out), CUFIX_LAUNCHED(), CUFIX_LAUNCHED_WARN();
    fill<Element, 5><<<1, 1>>>(out);
    CUFIX_LAUNCHED_THROW();
    CUFIX_WARN_MSG(cudaFree(out), "after status %d", status);
    return CUFIX_LAUNCH_THROW(parent<<<1, 1>>>(out));
}

template void launch_each_way(int *, int);
