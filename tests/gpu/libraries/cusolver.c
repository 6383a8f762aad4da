/* A real failure in cuSOLVER, which has no names for its statuses, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cusolverDn.h>
#include <stddef.h>

TEST(names_the_failure) {
    cusolverDnHandle_t solver = NULL;
    CUFIX_CHECK(cusolverDnCreate(&solver));
    // report: error: cuSOLVER status 3
    CUFIX_CHECK(cusolverDnSgetrf(solver, -1, 4, NULL, 4, NULL, NULL, NULL));
    // exit: 1
}
