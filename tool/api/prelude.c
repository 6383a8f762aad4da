// The prelude's text.
#include "api/prelude.h"

#include "api/table.h"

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
    "typedef struct ihipStream_t *hipStream_t; typedef struct ihipEvent_t *hipEvent_t;\n"
    "enum cudaMemcpyKind { cudaMemcpyHostToHost, cudaMemcpyHostToDevice, cudaMemcpyDeviceToHost,\n"
    "  cudaMemcpyDeviceToDevice, cudaMemcpyDefault };\n"
    "namespace cutlass { enum class Status { kSuccess }; }\n";

static Text first_word(const char *words) {
    return (Text){words, strcspn(words, " ")};
}

// typedef enum cudaError { cudaSuccess } cudaError_t;
static const char *status_type_of(Arena *arena, const LibraryRow *library) {
    Text name = first_word(library->status_types);
    return arena_printf(arena, "typedef enum%s { %s } %.*s;\n", library->status_types + name.length,
                        library->success, TEXT_ARG(name));
}

// With `...` it takes any arguments, and loses to any overload of the project's that fits.
static const char *prototype_of(Arena *arena, Text name) {
    const ApiFunction *function = api_function(arena_copy(arena, name.bytes, name.length));
    Text result =
        function ? first_word(library_row(function->library)->status_types) : text_of("void *");
    return arena_printf(arena, "%.*s %.*s(...);\n", TEXT_ARG(result), TEXT_ARG(name));
}

bool prelude_has_function(Text name) {
    return text_among(name, "abort accept bind calloc close connect copy exit fill free listen "
                            "malloc memcpy memmove memset mmap "
                            "open printf read realloc recv remove select send sleep sort swap sync "
                            "time transform wait write");
}

const char *prelude_for(Arena *arena, const Texts *names) {
    Strings lines = {0};
    array_push(arena, &lines, FIXED_PART);
    for (int library = 0; library < LIBRARY_COUNT; library++)
        if (*library_row((Library)library)->prefix)
            array_push(arena, &lines, status_type_of(arena, library_row((Library)library)));
    array_each (name, names) array_push(arena, &lines, prototype_of(arena, *name));

    size_t size = 1;
    array_each (line, &lines) size += strlen(*line);
    char *prelude = arena_alloc(arena, size);
    char *end = prelude;
    array_each (line, &lines) end = stpcpy(end, *line);
    return prelude;
}
