// The prelude's text.
#include "api/prelude.h"

#include "api/table.h"
#include "base/map.h"

static const char FIXED_PART[] =
    "#define __global__\n#define __device__\n#define __host__\n#define __shared__\n"
    "#define __constant__\n#define __managed__\n#define __forceinline__ inline\n"
    "#define __noinline__\n#define __launch_bounds__(...)\n#define __align__(n)\n"
    "#define __grid_constant__\n#define CUDARTAPI\n#define CUDAAPI\n#define CUDART_CB\n"
    "#define __CUDACC__ 1\n#define NULL __null\n"
    "typedef __SIZE_TYPE__ size_t; typedef __PTRDIFF_TYPE__ ptrdiff_t, ssize_t, intptr_t;\n"
    "typedef signed char int8_t; typedef short int16_t; typedef int int32_t;\n"
    "typedef long int64_t; typedef unsigned char uint8_t; typedef unsigned short uint16_t;\n"
    "typedef unsigned uint32_t, uint; typedef unsigned long uint64_t, uintptr_t;\n"
    "namespace std { using ::size_t; using ::int32_t; using ::int64_t; using ::uint8_t;\n"
    "  using ::uint32_t; using ::uint64_t; }\n"
    "struct dim3 { unsigned x, y, z; dim3(unsigned = 1, unsigned = 1, unsigned = 1); };\n"
    "struct half {}; typedef half __half; typedef unsigned long long CUdeviceptr;\n"
    "typedef struct CUstream_st *cudaStream_t, *CUstream;\n"
    "typedef struct CUevent_st *cudaEvent_t, *CUevent;\n"
    "typedef struct CUctx_st *CUcontext; typedef struct CUmod_st *CUmodule;\n"
    "typedef struct CUfunc_st *CUfunction; typedef int CUdevice, cufftHandle;\n"
    "typedef struct cublasContext *cublasHandle_t; typedef struct cudnnContext *cudnnHandle_t;\n"
    "typedef struct cusparseContext *cusparseHandle_t; typedef struct ncclComm *ncclComm_t;\n"
    "enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost,\n"
    "  cudaMemcpyDeviceToDevice, cudaMemcpyDefault };\n"
    "typedef enum cudaError { cudaSuccess } cudaError_t;\n"
    "typedef enum cudaError_enum { CUDA_SUCCESS } CUresult;\n"
    "typedef enum { CUBLAS_STATUS_SUCCESS } cublasStatus_t;\n"
    "typedef enum { CUDNN_STATUS_SUCCESS } cudnnStatus_t;\n"
    "typedef enum cufftResult_t { CUFFT_SUCCESS } cufftResult;\n"
    "typedef enum curandStatus { CURAND_STATUS_SUCCESS } curandStatus_t;\n"
    "typedef enum { CUSPARSE_STATUS_SUCCESS } cusparseStatus_t;\n"
    "typedef enum { CUSOLVER_STATUS_SUCCESS } cusolverStatus_t;\n"
    "typedef enum { ncclSuccess } ncclResult_t;\n"
    "typedef enum { NVRTC_SUCCESS } nvrtcResult;\n"
    "namespace cutlass { enum class Status { kSuccess }; }\n";

static const char *const STATUS_TYPES[LIBRARY_COUNT] = {
    [LIBRARY_RUNTIME] = "cudaError_t",       [LIBRARY_DRIVER] = "CUresult",
    [LIBRARY_CUBLAS] = "cublasStatus_t",     [LIBRARY_CUDNN] = "cudnnStatus_t",
    [LIBRARY_CUFFT] = "cufftResult",         [LIBRARY_CURAND] = "curandStatus_t",
    [LIBRARY_CUSPARSE] = "cusparseStatus_t", [LIBRARY_CUSOLVER] = "cusolverStatus_t",
    [LIBRARY_NCCL] = "ncclResult_t",         [LIBRARY_NVRTC] = "nvrtcResult",
};

bool prelude_has_function(Text name) {
    return text_among(name, "abort accept bind calloc close connect copy exit fill free listen "
                            "malloc memcpy memmove memset mmap "
                            "open printf read realloc recv remove select send sleep sort swap sync "
                            "time transform wait write");
}

const char *prelude_for(Arena *arena, const Tokens *tokens) {
    Map declared = {0};
    Strings names = {0};
    size_t size = sizeof FIXED_PART;
    array_each (token, tokens) {
        const ApiFunction *function = token->kind == TOKEN_NAME ? api_function(token->text) : NULL;
        bool is_standard = token->kind == TOKEN_NAME && prelude_has_function(token->text);
        if ((!function && !is_standard) || map_get(&declared, token->text)) continue;
        *map_slot(arena, &declared, token->text) = &declared;
        // With `...` it takes any arguments, and loses to any overload of the project's that fits.
        array_push(arena, &names,
                   arena_printf(arena, "%s %.*s(...);\n",
                                function ? STATUS_TYPES[function->library] : "void *",
                                TEXT_ARG(token->text)));
        size += strlen(*array_last(&names));
    }
    char *prelude = arena_alloc(arena, size);
    char *end = stpcpy(prelude, FIXED_PART);
    array_each (name, &names) end = stpcpy(end, *name);
    return prelude;
}
