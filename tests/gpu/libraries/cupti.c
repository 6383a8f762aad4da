/* A real failure in CUPTI, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where CUPTI is not installed too. */
#if __has_include(<cupti.h>)
#include <cupti.h>
#include <stddef.h>

TEST(names_the_library) {
    // gpu: not needed
    // report: error: CUPTI status 1
    CUFIX_CHECK(cuptiGetVersion(NULL));
    // exit: 1
}
#endif
