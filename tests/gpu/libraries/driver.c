/* A real failure in the driver API, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cuda.h>
#include <stddef.h>

TEST(names_the_failure) {
    CUdeviceptr memory = 0;
    CUdevice device = 0;
    CUcontext context = NULL;
    CUFIX_CHECK(cuInit(0));
    CUFIX_CHECK(cuDeviceGet(&device, 0));
    CUFIX_CHECK(cuDevicePrimaryCtxRetain(&context, device));
    CUFIX_CHECK(cuCtxSetCurrent(context));
    // report: error: CUDA driver status 2 (CUDA_ERROR_OUT_OF_MEMORY): out of memory
    // with: : cuMemAlloc(&memory, (size_t)1 << 50)
    CUFIX_CHECK(cuMemAlloc(&memory, (size_t)1 << 50));
    // exit: 1
}
