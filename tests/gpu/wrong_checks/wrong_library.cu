// cuBLAS's "not initialized" is 1, which the runtime's text calls an invalid argument.
// prints: cublas: cudaErrorInvalidValue
// exit: 1
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>

static void check(int status) {
    if (status == 0) return;
    std::printf("cublas: %s\n", cudaGetErrorName(static_cast<cudaError_t>(status)));
    std::exit(1);
}

int main() {
    check(cublasSetStream(nullptr, nullptr)); // expect: wrong-library
}
