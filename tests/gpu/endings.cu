// When a failure ends the program and when it must not: teardown, threads, CUFIX_ON_ERROR.
#include "cufix.h"
#include "harness.h"

#include <atomic>
#include <cstdio>
#include <thread>
#include <vector>

__global__ void nothing() {}

// Built before the first CUDA call, so destroyed after the runtime has unloaded.
static struct AfterMain {
    void (*work)();
    ~AfterMain() {
        if (work) work();
    }
} after_main;

static void *memory;

TEST(a_static_destructor_frees_in_silence) {
    CUFIX_CHECK(cudaMalloc(&memory, 64));
    // prints: free gave 4
    after_main.work = [] { printf("free gave %d\n", CUFIX_WARN(cudaFree(memory))); };
}

TEST(a_static_destructor_keeps_the_exit_status) {
    CUFIX_CHECK(cudaMalloc(&memory, 64));
    // report: warning: CUDA runtime status 4 (cudaErrorCudartUnloading)
    after_main.work = [] { CUFIX_CHECK(cudaDeviceSynchronize()); };
}

TEST(a_free_after_a_reset_only_warns) {
    CUFIX_CHECK(cudaMalloc(&memory, 64));
    CUFIX_CHECK(cudaDeviceReset());
    // report: warning: CUDA runtime status 1 (cudaErrorInvalidValue)
    CUFIX_WARN(cudaFree(memory));
}

TEST(registering_twice_only_warns) {
    alignas(4096) static char page[4096];
    CUFIX_CHECK(cudaHostRegister(page, sizeof page, cudaHostRegisterDefault));
    // report: warning: CUDA runtime status 712 (cudaErrorHostMemoryAlreadyRegistered)
    CUFIX_CHECK(cudaHostRegister(page, sizeof page, cudaHostRegisterDefault));
}

TEST(not_ready_only_warns) {
    static std::atomic<bool> released;
    const auto hold = [](void *) {
        while (!released) std::this_thread::yield();
    };
    cudaEvent_t event;
    float milliseconds;
    CUFIX_CHECK(cudaEventCreate(&event));
    CUFIX_CHECK(cudaLaunchHostFunc(0, hold, nullptr));
    CUFIX_CHECK(cudaEventRecord(event));
    // report: warning: CUDA runtime status 600 (cudaErrorNotReady)
    CUFIX_CHECK(cudaEventElapsedTime(&milliseconds, event, event));
    released = true;
    CUFIX_CHECK(cudaDeviceSynchronize());
}

TEST(eight_threads_fail_at_once) {
    static std::atomic<int> ready;
    std::vector<std::thread> threads;
    // prints: the exit ran to its end
    after_main.work = [] { puts("the exit ran to its end"); };
    for (int i = 0; i < 8; i++) {
        threads.emplace_back([] {
            CUFIX_CHECK(cudaFree(nullptr));
            for (ready++; ready < 8;) std::this_thread::yield();
            // A slow thread finds the runtime unloading, which is a warning.
            // reports: CUDA runtime status
            // with: : cudaSetDevice(4096)
            CUFIX_CHECK(cudaSetDevice(4096));
        });
    }
    for (std::thread &thread : threads) thread.join();
    // exit: 1
}

TEST(a_site_that_keeps_failing_does_not_flood) {
    // report: warning: CUDA runtime status 101
    // report: here 10 times
    // report: here 100 times
    // report: here 1000 times
    // report: here 10000 times
    // report: here 100000 times
    for (int i = 0; i < 100000; i++) CUFIX_WARN(cudaSetDevice(4096));
    // report: warning: CUDA runtime status 101
    CUFIX_WARN(cudaSetDevice(4096));
}

TEST(on_error_warn) {
    // env: CUFIX_ON_ERROR=warn
    // report: warning: CUDA runtime status 101
    CUFIX_CHECK(cudaSetDevice(4096));
    // report: warning: CUDA runtime status 1
    CUFIX_LAUNCH(nothing<<<0, 1>>>());
}

TEST(on_error_exit) {
    // env: CUFIX_ON_ERROR=exit
    // report: error: CUDA runtime status 101
    // without: CUFIX_ON_ERROR
    CUFIX_CHECK(cudaSetDevice(4096));
    // exit: 1
}

TEST(on_error_abort) {
    // env: CUFIX_ON_ERROR=abort
    // report: warning: CUDA runtime status 101
    CUFIX_WARN(cudaSetDevice(4096));
    // report: error: CUDA runtime status 1
    CUFIX_LAUNCH(nothing<<<0, 1>>>());
    // exit: abort
}

TEST(on_error_misspelt) {
    // env: CUFIX_ON_ERROR=warning
    // report: error: CUDA runtime status 101
    // with: CUFIX_ON_ERROR=warning is ignored; use warn, exit or abort
    CUFIX_CHECK(cudaSetDevice(4096));
    // exit: 1
}
