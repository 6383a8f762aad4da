/* A real failure in cuBLASLt, linked without cuBLAS, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cublasLt.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    cublasLtMatrixLayout_t layout = NULL;
    char too_small = 0;
    CUFIX_CHECK(cublasLtMatrixLayoutCreate(&layout, CUDA_R_32F, 4, 4, 4));
    // report: error: cuBLAS status 7 (CUBLAS_STATUS_INVALID_VALUE): an unsupported value
    CUFIX_CHECK(cublasLtMatrixLayoutSetAttribute(layout, CUBLASLT_MATRIX_LAYOUT_LD, &too_small, 1));
    // exit: 1
}
