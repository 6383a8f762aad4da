/* A static cudart names its errors, once any file of the program has included the runtime's header
 * and then cufix.h. This file has them the other way round. Valid as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where the toolkit is not installed too. */
#if __has_include(<cuda_runtime_api.h>)
#include <cuda_runtime_api.h>

TEST(a_failure_is_named) {
    // report: warning: CUDA runtime status
    // with: (cudaError
    CUFIX_WARN(cudaSetDevice(4096));
}
#endif
