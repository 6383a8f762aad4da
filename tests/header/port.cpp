// Behind a porting header like ggml's for MUSA, which does not map cudaPeekAtLastError.
enum musaError_t { musaSuccess, musaErrorInvalidConfiguration = 9 };
static musaError_t last_error;

static musaError_t musaPeekAtLastError() {
    return last_error;
}

static musaError_t musaGetLastError() {
    musaError_t status = last_error;
    last_error = musaSuccess;
    return status;
}

#define cudaSuccess musaSuccess
#define cudaGetLastError musaGetLastError
#define __CUDA_ARCH__ 1300 // in host code too

#include "cufix.hpp"
#include "harness.h"

static void refused_launch() {
    last_error = musaErrorInvalidConfiguration;
}

TEST(launches_are_checked) {
    // report: warning: CUDA runtime status 9
    CUFIX_LAUNCH_WARN(refused_launch());
    REQUIRE(cudaGetLastError() != cudaSuccess);

    try {
        refused_launch(), CUFIX_LAUNCHED_THROW();
        REQUIRE(!"reached");
    } catch (const cufix::error &) {
        REQUIRE(cudaGetLastError() == cudaSuccess);
    }

    // report: error: CUDA runtime status 9
    refused_launch(), CUFIX_LAUNCHED();
    // exit: 1
}
