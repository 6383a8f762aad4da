/* A real failure in cuBLAS, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cublas_v2.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    float factor = 2;
    // report: error: cuBLAS status 1 (CUBLAS_STATUS_NOT_INITIALIZED): the library was not init
    // with: : cublasSscal(NULL, 1, &factor, NULL, 1)
    CUFIX_CHECK(cublasSscal(NULL, 1, &factor, NULL, 1));
    // exit: 1
}
