// The kernel has faulted before the loop starts, and the loop goes on until another thread ends it.
// prints: still polling
// exit: 3
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <thread>

static std::atomic<int> polls{0};

static void watch() {
    while (polls < 10000) std::this_thread::yield();
    std::puts("still polling");
    std::fflush(stdout);
    std::_Exit(3);
}

__global__ void store(int *target) {
    *target = 1;
}

int main() {
    store<<<1, 1>>>(nullptr);
    if (cudaGetLastError() != cudaSuccess) return 2;
    if (cudaDeviceSynchronize() != cudaErrorIllegalAddress) return 2;
    std::thread(watch).detach();

    cudaError_t status = cudaSuccess;
    while ((status = cudaStreamQuery(nullptr)) != cudaSuccess) polls++; // expect: endless-poll
    std::printf("polled: %s\n", cudaGetErrorName(status));
}
