// The last-error slot. Each site that is reached prints "pass N" or "fail N", and each read of
// a pending error prints "read FILE LINE".
#include "stand_in.hpp"

static cudaError_t slot = cudaSuccess;
static int failing_site, visits_to_failure;

void stand_in::arrange_failure(int site, int visit) {
    failing_site = site;
    visits_to_failure = visit;
}

static bool fails(size_t site) {
    bool is_due = static_cast<int>(site) == failing_site && --visits_to_failure == 0;
    printf("%s %zu\n", is_due ? "fail" : "pass", site);
    return is_due;
}

// A good call leaves the slot as it is.
static cudaError_t call(size_t site) {
    if (!fails(site)) return cudaSuccess;

    slot = cudaErrorMemoryAllocation;
    return slot;
}

cudaError_t cudaPeekAtLastError(const char *file, int line) {
    if (slot != cudaSuccess) printf("read %s %d\n", file, line);
    return slot;
}

cudaError_t cudaGetLastError(const char *file, int line) {
    cudaError_t pending = cudaPeekAtLastError(file, line);
    slot = cudaSuccess;
    return pending;
}

// It knows nothing of a refused launch.
cudaError_t cudaDeviceSynchronize() {
    return cudaSuccess;
}

cudaError_t cudaMalloc(void **, size_t site) {
    return call(site);
}

cudaError_t cudaMemset(void *, int, size_t site) {
    return call(site);
}

cudaError_t cudaMemcpy(void *, const void *, size_t site, cudaMemcpyKind) {
    return call(site);
}

cudaError_t cudaFree(void *pointer) {
    return call(reinterpret_cast<size_t>(pointer));
}

// The driver's failures do not enter the slot.
CUresult cuMemsetD8(CUdeviceptr, unsigned char, size_t site) {
    return fails(site) ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

// CUB empties the slot, and gives an unrelated status for what was in it.
cudaError_t cub::DeviceReduce::Sum(void *, size_t &, char *, char *, int) {
    return cudaGetLastError() == cudaSuccess ? cudaSuccess : cudaErrorInvalidDevice;
}

void stand_in::launch(void (*)(int), int, int, int site) {
    if (fails(site)) slot = cudaErrorInvalidConfiguration;
}
