/* A C file with a failing site, for the test of one handler across C and C++. */
#include "cufix.h"

#include <cuda_runtime_api.h>

/* NOLINTNEXTLINE(misc-use-internal-linkage): recipes.cu calls it */
int upload_nothing(void) {
    return CUFIX_WARN(cudaMemcpy(NULL, NULL, 4, cudaMemcpyHostToDevice));
}
