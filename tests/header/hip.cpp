// The forms around HIP's real headers and library, whose status type is [[nodiscard]].
#include "cufix.hpp"
#include "harness.h"

#include <hip/hip_runtime_api.h>

TEST(a_call_is_named) {
    // report: warning: HIP status
    // with: (hipError
    CUFIX_WARN(hipSetDevice(4096));
    // report: error: HIP status
    CUFIX_CHECK_IN(runtime, hipSetDevice(4096));
    // exit: 1
}

TEST(a_launch_reads_hips_last_error) {
    // report: warning: HIP status
    // with: (hipError
    CUFIX_LAUNCH_WARN(static_cast<void>(hipSetDevice(4096)));
}

TEST(a_launch_may_be_a_statement) {
    // report: warning: HIP status
    CUFIX_LAUNCH_WARN(do { static_cast<void>(hipSetDevice(4096)); } while (0));
}

TEST(a_trailing_form_reads_it_too) {
    static_cast<void>(hipSetDevice(4096));
    // report: warning: HIP status
    // with: (hipError
    CUFIX_LAUNCHED_WARN();
}
