/* A real failure in cuTENSOR, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where cuTENSOR is not installed too. */
#if __has_include(<cutensor.h>)
#include <cutensor.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    // report: error: cuTENSOR status
    // with: (CUTENSOR_STATUS_
    CUFIX_CHECK(cutensorCreate(NULL));
    // exit: 1
}
#endif
