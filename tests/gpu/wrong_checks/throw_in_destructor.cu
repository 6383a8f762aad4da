// After a kernel's fault the destructor throws too, and the handler in main is never reached.
// prints: terminated
// exit: 3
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
        check(cudaFree(data)); // expect: throw-in-destructor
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
