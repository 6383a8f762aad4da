/* A real failure in NPP, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where NPP is not installed too. */
#if __has_include(<npp.h>)
#include <npp.h>
#include <stddef.h>

TEST(names_the_library) {
    // gpu: not needed
    static NppStreamContext context;
    // report: error: NPP status -8
    CUFIX_CHECK(nppsZero_32f_Ctx(NULL, 1, context));
    // exit: 1
}
#endif
