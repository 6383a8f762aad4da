// Launches and runtime calls from a kernel, which need -rdc.
#include "cufix.h"
#include "harness.h"

__device__ int children;

__global__ void child() {
    atomicAdd(&children, 1);
}

__global__ void parent(int threads) {
    cudaStream_t stream;
    CUFIX_CHECK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
    CUFIX_LAUNCH(child<<<1, threads, 0, stream>>>());
    CUFIX_LAUNCHED();
    CUFIX_WARN(cudaStreamDestroy(stream));
    atomicAdd(&children, 1000);
}

static int children_of_parent(int threads) {
    int count = -1;
    CUFIX_LAUNCH(parent<<<1, 1>>>(threads));
    CUFIX_CHECK(cudaMemcpyFromSymbol(&count, children, sizeof count));
    return count;
}

TEST(a_good_launch_runs) {
    REQUIRE(children_of_parent(32) == 1032);
}

TEST(a_bad_launch_prints_and_goes_on) {
    // prints: in device code, in parent
    // prints: child<<<1, threads, 0, stream>>>() gave status
    // prints: the launch before this check gave status
    REQUIRE(children_of_parent(2048) == 1000);
}
