// The refused allocation is cleared where it is tolerated.
// prints: done
#include <cstdio>
#include <cstdlib>

static void check(cudaError_t status, const char *step) {
    if (status == cudaSuccess) return;
    std::printf("%s: %s\n", step, cudaGetErrorName(status));
    std::exit(1);
}

__global__ void store(int *target) {
    *target = 1;
}

int main() {
    int *data = nullptr;
    if (cudaMalloc(&data, size_t{1} << 50) != cudaSuccess) {
        (void)cudaGetLastError();
        check(cudaMalloc(&data, sizeof *data), "allocation");
    }

    store<<<1, 1>>>(data);
    check(cudaGetLastError(), "launch");
    check(cudaDeviceSynchronize(), "kernel");
    std::puts("done");
}
