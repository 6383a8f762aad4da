// One row for each library. Every list of libraries is made from these rows, generate.py's too.
//
// LIBRARY(ID, name, prefix, status types, success, headers)
//   name          the key under `macros:`, and the first argument of CUFIX_CHECK_IN
//   prefix        of its functions, or several with spaces between; a capital follows
//   status types  the usual name first, then the tag of the enumeration if that differs
//   headers       those that a project's own file of the same name must not be taken for
// clang-format off
LIBRARY(RUNTIME,   "runtime",   "cuda",          "cudaError_t cudaError",        "cudaSuccess",             "cuda_runtime.h cuda_runtime_api.h driver_types.h")
LIBRARY(DRIVER,    "driver",    "cu",            "CUresult cudaError_enum",      "CUDA_SUCCESS",            "cuda.h")
LIBRARY(CUBLAS,    "cublas",    "cublas",        "cublasStatus_t cublasStatus",  "CUBLAS_STATUS_SUCCESS",   "cublas.h cublas_v2.h cublas_api.h cublasLt.h")
LIBRARY(CUDNN,     "cudnn",     "cudnn",         "cudnnStatus_t",                "CUDNN_STATUS_SUCCESS",    "cudnn.h")
LIBRARY(CUFFT,     "cufft",     "cufft",         "cufftResult cufftResult_t",    "CUFFT_SUCCESS",           "cufft.h")
LIBRARY(CURAND,    "curand",    "curand",        "curandStatus_t curandStatus",  "CURAND_STATUS_SUCCESS",   "curand.h")
LIBRARY(CUSPARSE,  "cusparse",  "cusparse",      "cusparseStatus_t",             "CUSPARSE_STATUS_SUCCESS", "cusparse.h cusparseLt.h")
LIBRARY(CUSOLVER,  "cusolver",  "cusolver",      "cusolverStatus_t",             "CUSOLVER_STATUS_SUCCESS", "cusolverDn.h cusolverSp.h")
LIBRARY(NCCL,      "nccl",      "nccl",          "ncclResult_t",                 "ncclSuccess",             "nccl.h nccl_device/core.h")
LIBRARY(NVRTC,     "nvrtc",     "nvrtc",         "nvrtcResult",                  "NVRTC_SUCCESS",           "nvrtc.h")
LIBRARY(CUTLASS,   "cutlass",   "",              "cutlass::Status",              "kSuccess",                "")
LIBRARY(HIP,       "hip",       "hip",           "hipError_t",                   "hipSuccess",              "hip_runtime.h hip_runtime_api.h")
LIBRARY(CUTENSOR,  "cutensor",  "cutensor",      "cutensorStatus_t",             "CUTENSOR_STATUS_SUCCESS", "cutensor.h cutensorMg.h cutensor/types.h")
LIBRARY(NVML,      "nvml",      "nvml",          "nvmlReturn_t nvmlReturn_enum", "NVML_SUCCESS",            "nvml.h")
LIBRARY(NPP,       "npp",       "npp nppi npps", "NppStatus",                    "NPP_SUCCESS",             "npp.h nppi.h npps.h nppdefs.h")
LIBRARY(NVJPEG,    "nvjpeg",    "nvjpeg",        "nvjpegStatus_t",               "NVJPEG_STATUS_SUCCESS",   "nvjpeg.h")
LIBRARY(NVJITLINK, "nvjitlink", "nvJitLink",     "nvJitLinkResult",              "NVJITLINK_SUCCESS",       "nvJitLink.h")
LIBRARY(CUPTI,     "cupti",     "cupti",         "CUptiResult",                  "CUPTI_SUCCESS",           "cupti.h")
