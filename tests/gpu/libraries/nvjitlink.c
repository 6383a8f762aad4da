/* A real failure in nvJitLink, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where nvJitLink is not installed too. */
#if __has_include(<nvJitLink.h>)
#include <nvJitLink.h>
#include <stddef.h>

TEST(names_the_library) {
    // gpu: not needed
    nvJitLinkHandle linker = NULL;
    const char *options[] = {"-arch=sm_80", "-no-such-option"};
    // report: error: nvJitLink status 1
    CUFIX_CHECK(nvJitLinkCreate(&linker, 2, options));
    // exit: 1
}
#endif
