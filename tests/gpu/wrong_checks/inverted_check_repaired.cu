// The program goes on when its allocation has worked.
// prints: allocated
#include <cstdio>

int main() {
    void *data = nullptr;
    if (cudaMalloc(&data, 4) != cudaSuccess) {
        std::printf("out of memory, with %s pointer\n", data ? "a" : "no");
        return 1;
    }
    std::puts("allocated");
}
