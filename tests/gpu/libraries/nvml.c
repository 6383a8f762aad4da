/* A real failure in NVML, built as C and as C++. Only the driver has the real library. */
#include "cufix.h"
#include "harness.h"

/* The linter reads this file where NVML is not installed too. */
#if __has_include(<nvml.h>)
#include <nvml.h>
#include <stddef.h>

TEST(names_the_library) {
    nvmlDevice_t device;
    // report: error: NVML status 1
    CUFIX_CHECK(nvmlDeviceGetHandleByIndex(0, &device)); /* before nvmlInit */
    // exit: 1
}
#endif
