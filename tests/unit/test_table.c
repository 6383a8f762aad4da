// What the table says about CUDA's names.
#include "api/table.h"
#include "base/array.h"
#include "base/file.h"
#include "suite.h"
#include "syntax/symbol.h"

// A symbol holds what the tables say of its name.
static const Symbol *known(Text name) {
    static SymbolTable symbols;
    if (!symbols.arena) symbols = symbol_table_make(&test_arena);
    return symbol_of(&symbols, name);
}

static const ApiFunction *row(const char *name) {
    const ApiFunction *function = api_function(name);
    ck_assert_msg(function, "%s has no row", name);
    ck_assert_str_eq(function->name, name);
    return function;
}

// The words of a list like "a b c".
static Strings words(const char *list) {
    Strings all = {0};
    for (; *list; list += strspn(list, " ")) {
        size_t length = strcspn(list, " ");
        array_push(&test_arena, &all, arena_copy(&test_arena, list, length));
        list += length;
    }
    return all;
}

// Every name that stands as `MACRO(name` in a generated table.
static Strings names_in(const char *table) {
    Text text = {0};
    const char *path = arena_printf(&test_arena, "%s/tool/api/%s", CUFIX_SOURCE_DIR, table);
    ck_assert_pstr_eq(file_read(&test_arena, path, &text), NULL);
    Strings names = {0};
    for (const char *at = text.bytes; (at = strchr(at, '(')); at++)
        array_push(&test_arena, &names, arena_copy(&test_arena, at + 1, strcspn(at + 1, ",)")));
    ck_assert_uint_gt(names.count, 10);
    return names;
}

static void assert_library(Library library, const char *list) {
    Strings names = words(list);
    array_each (name, &names)
        ck_assert_msg(row(*name)->library == library, "%s is in the wrong library", *name);
}

static void assert_role(Role role, const char *list) {
    Strings names = words(list);
    array_each (name, &names) ck_assert_msg(row(*name)->role == role, "%s has another role", *name);
}

static void assert_constant(StatusConstant meaning, const char *list) {
    Strings names = words(list);
    array_each (name, &names)
        ck_assert_msg(known(text_of(*name))->constant == meaning, "%s is misread", *name);
}

// A binary search loses rows that are out of order.
START_TEST(finds_every_generated_row) {
    Strings functions = names_in("functions.inc");
    array_each (name, &functions) row(*name);
    Strings constants = names_in("constants.inc");
    array_each (name, &constants) ck_assert(known(text_of(*name))->constant != CONSTANT_NONE);
    Strings algorithms = names_in("cub.inc");
    array_each (name, &algorithms) ck_assert(known(text_of(*name))->is_cub_algorithm);
}
END_TEST

START_TEST(covers_each_library_old_and_new) {
    assert_library(LIBRARY_RUNTIME, "cudaMemcpy cudaLaunchKernelEx cudaLaunchDevice cudaLaunch "
                                    "cudaProfilerStart cudaThreadSynchronize cudaBindTexture2D "
                                    "cudaGLMapBufferObject cudaGraphicsD3D11RegisterResource");
    assert_library(LIBRARY_DRIVER, "cuInit cuMemcpyHtoD cuMemcpyHtoD_v2 cuParamSeti cuGLInit");
    assert_library(LIBRARY_CUBLAS, "cublasCreate cublasCreate_v2 cublasSgemm_64 cublasLtMatmul "
                                   "cublasXtSgemm cublasInit cublasAlloc");
    assert_library(LIBRARY_CUDNN, "cudnnBackendExecute cudnnRNNForwardTraining");
    assert_library(LIBRARY_CUFFT, "cufftExecC2C cufftXtExec cufftSetCompatibilityMode");
    assert_library(LIBRARY_CURAND, "curandGenerateUniform curandMakeMTGP32Constants");
    assert_library(LIBRARY_CUSPARSE, "cusparseSpMV cusparseScsrmv cusparseDcsrsv2_solve");
    assert_library(LIBRARY_CUSOLVER, "cusolverDnSgetrf cusolverSpDcsrlsvqr cusolverMgCreate");
    assert_library(LIBRARY_NCCL, "ncclAllReduce ncclGroupEnd");
    assert_library(LIBRARY_NVRTC, "nvrtcCompileProgram");
    assert_library(LIBRARY_CUSPARSE, "cusparseLtInit cusparseLtMatmul");
    assert_library(LIBRARY_HIP, "hipMalloc hipMemcpyToSymbol hipModuleLaunchKernel");
    assert_library(LIBRARY_CUTENSOR, "cutensorInit cutensorContract cutensorMgCopy");
    assert_library(LIBRARY_NVML, "nvmlDeviceGetHandleByIndex nvmlDeviceGetHandleByIndex_v2");
    assert_library(LIBRARY_NPP,
                   "nppSetStream nppiResize_8u_C3R nppiResize_8u_C3R_Ctx nppsZero_32f");
    assert_library(LIBRARY_NVJPEG, "nvjpegDecode");
    assert_library(LIBRARY_NVJITLINK, "nvJitLinkCreate");
    assert_library(LIBRARY_CUPTI, "cuptiSubscribe cuptiProfilerInitialize");
}
END_TEST

START_TEST(has_no_row_without_a_status) {
    Strings names =
        words("cudaGetErrorString cudaGetErrorName cudaCreateChannelDesc cudnnGetVersion "
              "curand_init curand_uniform cusparseGetMatType ncclGetLastError cuCmul "
              "cublasGetStatusString cublasLtGetVersion cudaError_t cudaMallo "
              "cudaMallocX cu n cudaGridDependencySynchronize nppiFree nppiMalloc_8u_C1 "
              "nvmlErrorString hipGetErrorString hipLaunchKernelGGL");
    array_each (name, &names) ck_assert_msg(!api_function(*name), "%s has a row", *name);
    ck_assert_ptr_null(api_function(""));
    ck_assert_ptr_null(known((Text){"cudaFree\0x", 10})->function);
    ck_assert_ptr_eq(known((Text){"cudaFreeHost", 8})->function, row("cudaFree"));
}
END_TEST

START_TEST(gives_roles) {
    assert_role(ROLE_RELEASE, "cudaFree cuMemFree_v2 cudaHostUnregister cuModuleUnload cuMemUnmap "
                              "cudaIpcCloseMemHandle cudaUnbindTexture cublasShutdown cufftDestroy "
                              "cuDevicePrimaryCtxRelease cusparseSpSV_destroyDescr "
                              "cudaDeviceReset cudaThreadExit");
    assert_role(ROLE_PLAIN, "cudaDeviceDisablePeerAccess cublasAlloc "
                            "cudaGraphAddMemFreeNode cudnnBackendFinalize cufftXtQueryPlan");
    assert_role(ROLE_HINT, "cudaMemPrefetchAsync cudaMemAdvise cuMemAdvise_v2 "
                           "cudaFuncSetCacheConfig cudaProfilerStart");
    assert_role(ROLE_PROBE, "cudaGetDeviceCount cuDeviceGetCount cudaPointerGetAttributes "
                            "cudaGraphExecUpdate cublasLtMatmulAlgoGetHeuristic "
                            "cudnnFindConvolutionForwardAlgorithmEx cuInit "
                            "nvrtcCompileProgram cusparseXcsric02_zeroPivot");
    assert_role(ROLE_QUERY, "cudaStreamQuery cuEventQuery cuGetErrorString cublasGetError");
    assert_role(ROLE_TAKE_ERROR, "cudaGetLastError");
    assert_role(ROLE_PEEK_ERROR, "cudaPeekAtLastError");
    assert_role(ROLE_ALLOCATE, "cudaMalloc cudaMallocManaged cudaHostAlloc cuMemAlloc_v2");
}
END_TEST

START_TEST(gives_hip_the_roles_of_cuda) {
    Strings names = names_in("functions.inc");
    size_t twins = 0;
    array_each (name, &names) {
        if (row(*name)->library != LIBRARY_HIP) continue;
        const ApiFunction *twin = api_function(arena_printf(&test_arena, "cuda%s", *name + 3));
        twins += twin != NULL;
        ck_assert_msg(!twin || twin->role == row(*name)->role, "%s has another role", *name);
    }
    ck_assert_uint_gt(twins, 100);
    assert_role(ROLE_ALLOCATE, "hipHostMalloc");
    assert_role(ROLE_PROBE, "hipInit");
}
END_TEST

START_TEST(gives_the_other_libraries_roles) {
    assert_role(ROLE_RELEASE, "cusparseLtDestroy cutensorDestroyPlan nvmlShutdown nvjpegDestroy "
                              "nvJitLinkDestroy cuptiUnsubscribe cuptiFinalize");
    assert_role(ROLE_HINT, "cutensorHandleResizePlanCache nvmlDeviceSetCpuAffinity "
                           "nvjpegSetDeviceMemoryPadding cuptiActivityFlushPeriod");
    assert_role(ROLE_PROBE, "cutensorHandleReadPlanCacheFromFile nvmlInit nvmlDeviceGetFanSpeed "
                            "nvjpegDecodeBatchedSupported nvJitLinkComplete "
                            "cuptiActivityGetNextRecord");
    assert_role(ROLE_QUERY, "cuptiGetResultString");
    assert_role(ROLE_PLAIN, "nvmlDeviceFreezeNvLinkUtilizationCounter cuptiProfilerBeginSession");
}
END_TEST

START_TEST(knows_whose_constants_and_texts) {
    ck_assert_int_eq(api_constant("cudaSuccess")->library, LIBRARY_RUNTIME);
    ck_assert_int_eq(api_constant("CUDA_SUCCESS")->library, LIBRARY_DRIVER);
    ck_assert_int_eq(api_constant("NVJITLINK_SUCCESS")->library, LIBRARY_NVJITLINK);
    ck_assert_int_eq(api_constant("HIPBLAS_STATUS_SUCCESS")->library, LIBRARY_NONE);
    ck_assert_int_eq(api_text_library("cusparseLtGetErrorString"), LIBRARY_CUSPARSE);
    ck_assert_int_eq(api_text_library("cuGetErrorName"), LIBRARY_DRIVER);
    ck_assert_int_eq(api_text_library("cudaFree"), LIBRARY_NONE);

    ck_assert(libraries_agree(LIBRARY_DRIVER, LIBRARY_HIP));
    ck_assert(!libraries_agree(LIBRARY_DRIVER, LIBRARY_RUNTIME));
    ck_assert(!libraries_agree(LIBRARY_HIP, LIBRARY_CUBLAS));
}
END_TEST

START_TEST(knows_legacy_cublas) {
    ck_assert_int_eq(row("cublasSgemm")->legacy_arguments, 13);
    ck_assert_int_eq(row("cublasSdot")->legacy_arguments, 5);
    ck_assert_int_eq(row("cublasSgemm_v2")->legacy_arguments, -1);
    ck_assert_int_eq(row("cublasSetVector")->legacy_arguments, -1);
    ck_assert_int_eq(row("cublasInit")->legacy_arguments, -1);
}
END_TEST

START_TEST(knows_status_types) {
    static const char *const types[LIBRARY_COUNT] = {
        "Status cudaStream_t",
        "cudaError cudaError_t",
        "CUresult cudaError_enum",
        "cublasStatus cublasStatus_t",
        "cudnnStatus_t",
        "cufftResult cufftResult_t",
        "curandStatus curandStatus_t",
        "cusparseStatus_t",
        "cusolverStatus_t",
        "ncclResult_t",
        "nvrtcResult",
        "cutlass::Status",
        "hipError_t",
        "cutensorStatus_t",
        "nvmlReturn_t nvmlReturn_enum",
        "NppStatus",
        "nvjpegStatus_t",
        "nvJitLinkResult",
        "CUptiResult",
    };
    for (int library = 0; library < LIBRARY_COUNT; library++) {
        Strings names = words(types[library]);
        array_each (name, &names) ck_assert_int_eq(library_of_type(text_of(*name)), library);
    }
}
END_TEST

START_TEST(knows_constants_and_cub) {
    assert_constant(CONSTANT_SUCCESS, "cudaSuccess CUDA_SUCCESS CUFFT_SUCCESS kSuccess hipSuccess");
    assert_constant(CONSTANT_FAILURE, "cudaErrorMemoryAllocation CUDA_ERROR_OUT_OF_MEMORY "
                                      "cudaErrorSystemNotReady CUDNN_STATUS_BAD_PARAM");
    assert_constant(CONSTANT_ANSWER, "cudaErrorNotReady CUDA_ERROR_NOT_READY ncclInProgress");
    assert_constant(CONSTANT_SUCCESS, "NPP_NO_ERROR NPP_SUCCESS");
    assert_constant(CONSTANT_WARNING, "NPP_NO_OPERATION_WARNING");
    assert_constant(CONSTANT_NONE, "cudaError_t cudaErrorString cudaErrorCheck CUFFT_FORWARD");
    ck_assert(known(text_of("DeviceReduce"))->is_cub_algorithm);
    ck_assert(!known(text_of("BlockReduce"))->is_cub_algorithm);
}
END_TEST

START_TEST(every_library_has_a_name) {
    for (int library = LIBRARY_NONE + 1; library < LIBRARY_COUNT; library++)
        ck_assert_pstr_ne(library_name((Library)library), NULL);
    ck_assert_str_eq(library_name(LIBRARY_RUNTIME), "runtime");
    ck_assert_str_eq(library_name(LIBRARY_CUTLASS), "cutlass");
}
END_TEST

Suite *table_suite(void) {
    return SUITE_OF("table", finds_every_generated_row, covers_each_library_old_and_new,
                    has_no_row_without_a_status, gives_roles, gives_hip_the_roles_of_cuda,
                    gives_the_other_libraries_roles, knows_whose_constants_and_texts,
                    knows_legacy_cublas, knows_status_types, knows_constants_and_cub,
                    every_library_has_a_name);
}
