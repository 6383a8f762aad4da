// Written by generate.py: the functions that put a status into words, in strcmp order.
// clang-format off

#define SECTION LIBRARY_DRIVER
TEXT(cuGetErrorName) TEXT(cuGetErrorString)
#undef SECTION

#define SECTION LIBRARY_CUBLAS
TEXT(cublasGetStatusName) TEXT(cublasGetStatusString) TEXT(cublasLtGetStatusName)
TEXT(cublasLtGetStatusString)
#undef SECTION

#define SECTION LIBRARY_RUNTIME
TEXT(cudaGetErrorName) TEXT(cudaGetErrorString)
#undef SECTION

#define SECTION LIBRARY_CUDNN
TEXT(cudnnGetErrorString)
#undef SECTION

#define SECTION LIBRARY_CUPTI
TEXT(cuptiGetErrorMessage) TEXT(cuptiGetResultString)
#undef SECTION

#define SECTION LIBRARY_CUSPARSE
TEXT(cusparseGetErrorName) TEXT(cusparseGetErrorString) TEXT(cusparseLtGetErrorName)
TEXT(cusparseLtGetErrorString)
#undef SECTION

#define SECTION LIBRARY_CUTENSOR
TEXT(cutensorGetErrorString)
#undef SECTION

#define SECTION LIBRARY_HIP
TEXT(hipGetErrorName) TEXT(hipGetErrorString)
#undef SECTION

#define SECTION LIBRARY_NCCL
TEXT(ncclGetErrorString)
#undef SECTION

#define SECTION LIBRARY_NVML
TEXT(nvmlErrorString)
#undef SECTION

#define SECTION LIBRARY_NVRTC
TEXT(nvrtcGetErrorString)
#undef SECTION
