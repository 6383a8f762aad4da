/* A real failure in cuSPARSE, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cusparse.h>
#include <stddef.h>

TEST(names_the_failure) {
    cusparseDnVecDescr_t vector = NULL;
    // gpu: not needed
    // ignore: On entry to cusparse
    // report: error: cuSPARSE status 3 (CUSPARSE_STATUS_INVALID_VALUE): invalid value
    CUFIX_CHECK(cusparseCreateDnVec(&vector, -1, NULL, CUDA_R_32F));
    // exit: 1
}
