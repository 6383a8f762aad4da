// The macro reads the last error again for its message, and so calls a refused launch "no error".
// prints: launch: cudaSuccess
// exit: 1
#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                              \
    do {                                                         \
        if ((call) != cudaSuccess) {                             \
            std::printf("launch: %s\n", cudaGetErrorName(call)); \
            std::exit(1);                                        \
        }                                                        \
    } while (0)

__global__ void idle() {}

int main() {
    idle<<<1, 4096>>>();
    CHECK(cudaGetLastError()); // expect: repeated-call
}
