// cuBLAS's status gets cuBLAS's text.
// prints: cublas: CUBLAS_STATUS_NOT_INITIALIZED
// exit: 1
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>

static void check(cublasStatus_t status) {
    if (status == CUBLAS_STATUS_SUCCESS) return;
    std::printf("cublas: %s\n", cublasGetStatusName(status));
    std::exit(1);
}

int main() {
    check(cublasSetStream(nullptr, nullptr));
}
