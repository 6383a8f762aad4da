/* A real failure in NVRTC, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <nvrtc.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    nvrtcProgram program = NULL;
    CUFIX_CHECK(nvrtcCreateProgram(&program, "not a program", "broken.cu", 0, NULL, NULL));
    // report: error: NVRTC status 6 (NVRTC_ERROR_COMPILATION)
    CUFIX_CHECK(nvrtcCompileProgram(program, 0, NULL));
    // exit: 1
}
