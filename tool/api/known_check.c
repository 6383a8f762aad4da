// One row for each well-known check.
#include "api/known_check.h"

#define ATEN_HEADERS "ATen/cuda/Exceptions.h ATen/cuda/CUDAContext.h ATen/cuda/CUDABlas.h"
#define C10_HEADERS                                                           \
    "c10/cuda/CUDAException.h c10/cuda/CUDAFunctions.h c10/cuda/CUDAGuard.h " \
    "c10/cuda/CUDAStream.h " ATEN_HEADERS

const KnownCheck known_checks[] = {
    // PyTorch
    {"C10_CUDA_CHECK", LIBRARY_RUNTIME, KNOWN_THROWS, C10_HEADERS, "C10_CUDA_CHECK_WARN", true},
    {"C10_CUDA_CHECK_WARN", LIBRARY_RUNTIME, KNOWN_LOGS, C10_HEADERS, "", true},
    {"C10_CUDA_KERNEL_LAUNCH_CHECK", LIBRARY_NONE, KNOWN_THROWS, C10_HEADERS, "", false},
    {"AT_CUDA_CHECK", LIBRARY_RUNTIME, KNOWN_THROWS, ATEN_HEADERS, "", true},
    {"AT_CUDA_DRIVER_CHECK", LIBRARY_DRIVER, KNOWN_THROWS, ATEN_HEADERS, "", false},
    {"AT_CUDNN_CHECK", LIBRARY_CUDNN, KNOWN_THROWS, ATEN_HEADERS, "", false},
    {"TORCH_CUDABLAS_CHECK", LIBRARY_CUBLAS, KNOWN_THROWS, ATEN_HEADERS, "", false},
    {"THCudaCheck", LIBRARY_RUNTIME, KNOWN_THROWS, "", "", false},
    // RAFT and RMM
    {"RAFT_CUDA_TRY", LIBRARY_RUNTIME, KNOWN_THROWS, "", "RAFT_CUDA_TRY_NO_THROW", true},
    {"RAFT_CUDA_TRY_NO_THROW", LIBRARY_RUNTIME, KNOWN_LOGS, "", "", false},
    {"RAFT_CHECK_CUDA", LIBRARY_NONE, KNOWN_THROWS, "", "", false},
    {"RAFT_CUBLAS_TRY", LIBRARY_CUBLAS, KNOWN_THROWS, "", "RAFT_CUBLAS_TRY_NO_THROW", false},
    {"RAFT_CUBLAS_TRY_NO_THROW", LIBRARY_CUBLAS, KNOWN_LOGS, "", "", false},
    {"RMM_CUDA_TRY", LIBRARY_RUNTIME, KNOWN_THROWS, "", "", true},
    // NVIDIA's samples
    {"checkCudaErrors", LIBRARY_RUNTIME, KNOWN_ENDS, "", "", false},
    {"getLastCudaError", LIBRARY_NONE, KNOWN_ENDS, "", "", false},
    {"printLastCudaError", LIBRARY_NONE, KNOWN_LOGS, "", "", false},
    {"cutilSafeCall", LIBRARY_RUNTIME, KNOWN_ENDS, "", "", false},
    {"cutilCheckMsg", LIBRARY_NONE, KNOWN_ENDS, "", "", false},
    {NULL, LIBRARY_NONE, KNOWN_ENDS, "", "", false},
};
