// The destructor only logs, so the kernel's fault reaches the handler in main.
// prints: free: cudaErrorIllegalAddress
// prints: caught cudaErrorIllegalAddress
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <stdexcept>

static void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorName(status));
}

struct Buffer {
    void *data = nullptr;
    Buffer() {
        check(cudaMalloc(&data, 4));
    }
    ~Buffer() {
        if (cudaError_t status = cudaFree(data))
            std::printf("free: %s\n", cudaGetErrorName(status));
    }
};

__global__ void store(int *target) {
    *target = 1;
}

int main() {
    std::set_terminate([] {
        std::puts("terminated");
        std::fflush(stdout);
        std::_Exit(3);
    });

    try {
        Buffer buffer;
        store<<<1, 1>>>(nullptr);
        check(cudaGetLastError());
        check(cudaDeviceSynchronize());
    } catch (const std::exception &error) {
        std::printf("caught %s\n", error.what());
    }
}
