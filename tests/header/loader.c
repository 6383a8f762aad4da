/* Calls through the pointers of loader_pointers.c. The header must not take them for functions. */
#include "cufix.h"
#include "harness.h"

extern int (*cuInit)(int);
extern int (*cudaSetDevice)(int);
extern int (*nvrtcVersion)(int);

TEST(a_report_has_the_number) {
    // report: warning: CUDA driver status 100
    CUFIX_WARN_IN(driver, cuInit(100));
    // report: warning: NVRTC status 3
    CUFIX_WARN_IN(nvrtc, nvrtcVersion(3));
    // report: error: CUDA runtime status 101
    CUFIX_CHECK_IN(runtime, cudaSetDevice(101));
    // exit: 1
}
