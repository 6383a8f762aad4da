/* A real failure in cuFFT, which has no names for its statuses, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cufft.h>
#include <stddef.h>

TEST(names_the_failure) {
    cufftHandle plan = 0;
    // report: error: cuFFT status 8
    CUFIX_CHECK(cufftPlan1d(&plan, -1, CUFFT_C2C, 1));
    // exit: 1
}
