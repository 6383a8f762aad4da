// The macro keeps the status, and so names the refused launch.
// prints: launch: cudaErrorInvalid
// exit: 1
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                \
    do {                                                           \
        cudaError_t status = (call);                               \
        if (status != cudaSuccess) {                               \
            std::printf("launch: %s\n", cudaGetErrorName(status)); \
            std::exit(1);                                          \
        }                                                          \
    } while (0)

__global__ void idle() {}

int main() {
    idle<<<1, 4096>>>();
    CHECK(cudaGetLastError());
}
