/* A real failure in nvJPEG, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where nvJPEG is not installed too. */
#if __has_include(<nvjpeg.h>)
#include <nvjpeg.h>
#include <stddef.h>

TEST(names_the_library) {
    // gpu: not needed
    // report: error: nvJPEG status 2
    CUFIX_CHECK(nvjpegGetProperty(MAJOR_VERSION, NULL));
    // exit: 1
}
#endif
