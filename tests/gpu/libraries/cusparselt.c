/* A real failure in cuSPARSELt, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where cuSPARSELt is not installed too. */
#if __has_include(<cusparseLt.h>)
#include <cusparseLt.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    // ignore: On entry to
    // report: error: cuSPARSE status 3 (CUSPARSE_STATUS_INVALID_VALUE)
    CUFIX_CHECK(cusparseLtInit(NULL));
    // exit: 1
}
#endif
