/* The stand-in runtime. Its log has the format that driver 580 writes. */
#include "fake_cuda.h"

#include <pthread.h>
#include <stdio.h>
#include <string.h>

static __thread cudaError_t last_error;
static char entries[2048];

cudaError_t cudaFake(int status) {
    if (status) last_error = (cudaError_t)status;
    return (cudaError_t)status;
}

ncclResult_t ncclFake(int status) {
    return (ncclResult_t)status;
}
cufftResult cufftFake(int status) {
    return (cufftResult)status;
}
NppStatus nppiFake(int status) {
    return (NppStatus)status;
}
void fake_launch(int status) {
    cudaFake(status);
}

void fake_log(int by_this_thread, const char *words) {
    size_t used = strlen(entries);
    (void)snprintf(entries + used, sizeof entries - used, "[10:00:00.000][%lu][CUDA][E] %s\n",
                   by_this_thread ? pthread_self() : 1, words);
}

cudaError_t cudaPeekAtLastError(void) {
    return last_error;
}

cudaError_t cudaGetLastError(void) {
    cudaError_t status = last_error;
    last_error = cudaSuccess;
    return status;
}

const char *cudaGetErrorName(cudaError_t status) {
    return status ? "fakeError" : "fakeSuccess";
}
const char *cudaGetErrorString(cudaError_t status) {
    return status ? "staged by the test" : "no error";
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the signature is CUDA's */
cudaError_t cudaLogsDumpToMemory(unsigned *from, char *buffer, size_t *room, unsigned flags) {
    (void)from, (void)flags;
    *room = (size_t)snprintf(buffer, *room, "%s", entries);
    return cudaSuccess;
}
