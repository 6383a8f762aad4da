// The launch forms, in the situations that break a plain "launch, then read the last error".
#include "cufix.h"
#include "harness.h"

__device__ int launches;

__global__ void count() {
    if (threadIdx.x == 0) launches++;
}

__global__ void store(int *out) {
    *out = 1;
}

static int launches_so_far() {
    int value = -1;
    CUFIX_CHECK(cudaMemcpyFromSymbol(&value, launches, sizeof value));
    return value;
}

TEST(too_many_threads_says_why) {
    // report: error: CUDA runtime status 1 (cudaErrorInvalidValue)
    // with: : count<<<1, 2048>>>()
    // with: driver:
    // with: (2048,1,1)
    CUFIX_LAUNCH(count<<<1, 2048>>>());
    // exit: 1
}

TEST(too_much_shared_memory_says_why) {
    // report: error: CUDA runtime status 1
    // with: driver:
    CUFIX_LAUNCH(count<<<1, 1, 1 << 20>>>());
    // exit: 1
}

TEST(an_older_reason_is_not_quoted) {
    count<<<1, 2048>>>();
    REQUIRE(cudaGetLastError() != cudaSuccess);
    // report: warning: CUDA runtime status 1
    // with: (3000,1,1)
    // without: 2048
    CUFIX_LAUNCH_WARN(count<<<1, 3000>>>());
}

TEST(no_reason_is_quoted_for_another_calls_error) {
    count<<<1, 2048>>>();
    REQUIRE(cudaGetLastError() != cudaSuccess);
    // The launch is good, and the error comes from the call before it.
    // report: warning: CUDA runtime status 1
    // without: driver:
    CUFIX_LAUNCH_WARN(cudaGetDeviceCount(nullptr), count<<<1, 1>>>());
}

TEST(a_fault_says_how_to_find_the_kernel) {
    CUFIX_LAUNCH(store<<<1, 1>>>(nullptr));
    // report: warning: CUDA runtime status 700 (cudaErrorIllegalAddress)
    // with: CUDA_LAUNCH_BLOCKING=1
    CUFIX_WARN(cudaDeviceSynchronize());
    // A fault is fatal even though it was pending: nothing can run after it.
    // report: error: CUDA runtime status 700
    CUFIX_LAUNCH(count<<<1, 1>>>());
    // exit: 1
}

TEST(blocking_shows_a_fault_at_its_own_launch) {
    // env: CUDA_LAUNCH_BLOCKING=1
    CUFIX_LAUNCH(count<<<1, 1>>>());
    // report: error: CUDA runtime status 700 (cudaErrorIllegalAddress)
    CUFIX_LAUNCH(store<<<1, 1>>>(nullptr));
    // exit: 1
}

TEST(stream_capture_survives) {
    cudaStream_t stream;
    cudaGraph_t graph;
    cudaGraphExec_t executable;
    CUFIX_CHECK(cudaStreamCreate(&stream));
    CUFIX_CHECK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    CUFIX_LAUNCH(count<<<1, 1, 0, stream>>>());
    CUFIX_LAUNCH_WARN(count<<<1, 1, 0, stream>>>());
    count<<<1, 1, 0, stream>>>(), CUFIX_LAUNCHED();
    CUFIX_CHECK(cudaStreamEndCapture(stream, &graph));
    REQUIRE(launches_so_far() == 0);
    CUFIX_CHECK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
    CUFIX_CHECK(cudaGraphLaunch(executable, stream));
    CUFIX_CHECK(cudaStreamSynchronize(stream));
    REQUIRE(launches_so_far() == 3);
}

TEST(a_handled_error_does_not_fail_a_good_launch) {
    void *memory;
    REQUIRE(cudaMalloc(&memory, size_t(1) << 50) == cudaErrorMemoryAllocation);
    // report: warning: CUDA runtime status 2
    // with: pending before the launch
    for (int i = 0; i < 100; i++) CUFIX_LAUNCH(count<<<1, 1>>>());
    REQUIRE(launches_so_far() == 100);
    REQUIRE(cudaGetLastError() == cudaErrorMemoryAllocation);
}

TEST(a_handled_error_does_not_hide_a_bad_launch) {
    void *memory;
    REQUIRE(cudaMalloc(&memory, size_t(1) << 50) == cudaErrorMemoryAllocation);
    // report: error: CUDA runtime status 1
    CUFIX_LAUNCH(count<<<1, 2048>>>());
    // exit: 1
}

TEST(the_caller_still_reads_the_error) {
    // report: warning: CUDA runtime status 1
    CUFIX_LAUNCH_WARN(count<<<1, 2048>>>());
    REQUIRE(cudaGetLastError() == cudaErrorInvalidValue);
}

TEST(arguments_are_evaluated_once) {
    int grids = 0, devices = 4096;
    CUFIX_LAUNCH(count<<<++grids, 1>>>());
    // report: warning: CUDA runtime status 1
    CUFIX_LAUNCH_WARN(count<<<++grids, 2048>>>());
    // report: warning: CUDA runtime status 101
    CUFIX_WARN(cudaSetDevice(++devices));
    REQUIRE(grids == 2 && devices == 4097 && launches_so_far() == 1);
}

TEST(a_trailing_form_says_why) {
    count<<<1, 1>>>();
    CUFIX_LAUNCHED();
    count<<<1, 2048>>>();
    // report: error: CUDA runtime status 1 (cudaErrorInvalidValue)
    // with: : the launch before this check
    // with: (2048,1,1)
    CUFIX_LAUNCHED();
    // exit: 1
}

TEST(a_trailing_form_leaves_the_error_to_the_caller) {
    // report: warning: CUDA runtime status 1
    count<<<0, 1>>>(), CUFIX_LAUNCHED_WARN();
    REQUIRE(cudaGetLastError() == cudaErrorInvalidValue);
}

TEST(a_handled_error_does_not_fail_a_trailing_form) {
    void *memory;
    REQUIRE(cudaMalloc(&memory, size_t(1) << 50) == cudaErrorMemoryAllocation);
    // report: warning: CUDA runtime status 2
    // with: pending before the launch
    for (int i = 0; i < 100; i++) count<<<1, 1>>>(), CUFIX_LAUNCHED();
    REQUIRE(launches_so_far() == 100);
}

TEST(a_trailing_form_ends_after_a_fault) {
    // env: CUDA_LAUNCH_BLOCKING=1
    // report: error: CUDA runtime status 700 (cudaErrorIllegalAddress)
    store<<<1, 1>>>(nullptr), CUFIX_LAUNCHED();
    // exit: 1
}
