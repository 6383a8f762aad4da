// Looks names up in the tables that generate.py writes.
#include "api/table.h"

#include "base/array.h"

#define ROW(name, role, legacy_arguments) {name, SECTION, role, legacy_arguments},
#define F(name) ROW(#name, ROLE_PLAIN, -1)
#define LEGACY(name, arguments) ROW(#name, ROLE_PLAIN, arguments)
#define RELEASE(name) ROW(#name, ROLE_RELEASE, -1)
#define HINT(name) ROW(#name, ROLE_HINT, -1)
#define PROBE(name) ROW(#name, ROLE_PROBE, -1)
#define QUERY(name) ROW(#name, ROLE_QUERY, -1)
#define TAKE_ERROR(name) ROW(#name, ROLE_TAKE_ERROR, -1)
#define PEEK_ERROR(name) ROW(#name, ROLE_PEEK_ERROR, -1)
#define ALLOCATE(name) ROW(#name, ROLE_ALLOCATE, -1)
static const ApiFunction functions[] = {
#include "api/functions.inc"
};

typedef struct {
    const char *name;
    StatusConstant meaning;
} Constant;

#define SUCCESS(name) {#name, CONSTANT_SUCCESS},
#define FAILURE(name) {#name, CONSTANT_FAILURE},
#define ANSWER(name) {#name, CONSTANT_ANSWER},
static const Constant constants[] = {
#include "api/constants.inc"
};

#define ALGORITHM(name) #name,
static const char *const cub_algorithms[] = {
#include "api/cub.inc"
};

typedef struct {
    const char *name;
    Library library;
} StatusType;

// In strcmp order.
static const StatusType status_types[] = {
    {"CUresult", LIBRARY_DRIVER},           {"cublasStatus", LIBRARY_CUBLAS},
    {"cublasStatus_t", LIBRARY_CUBLAS},     {"cudaError", LIBRARY_RUNTIME},
    {"cudaError_enum", LIBRARY_DRIVER},     {"cudaError_t", LIBRARY_RUNTIME},
    {"cudnnStatus_t", LIBRARY_CUDNN},       {"cufftResult", LIBRARY_CUFFT},
    {"cufftResult_t", LIBRARY_CUFFT},       {"curandStatus", LIBRARY_CURAND},
    {"curandStatus_t", LIBRARY_CURAND},     {"cusolverStatus_t", LIBRARY_CUSOLVER},
    {"cusparseStatus_t", LIBRARY_CUSPARSE}, {"cutlass::Status", LIBRARY_CUTLASS},
    {"ncclResult_t", LIBRARY_NCCL},         {"nvrtcResult", LIBRARY_NVRTC},
};

// Every kind of row starts with its name.
static int compare_with_row(const void *key, const void *row) {
    const Text *name = key;
    const unsigned char *other = NULL;
    memcpy((void *)&other, row, sizeof other);
    for (size_t i = 0; i < name->length; i++) {
        if (!other[i]) return 1;
        int difference = (unsigned char)name->bytes[i] - other[i];
        if (difference) return difference;
    }
    return other[name->length] ? -1 : 0;
}

#define FIND(name, rows) \
    bsearch(&(name), (const void *)(rows), COUNT_OF(rows), sizeof((rows)[0]), compare_with_row)

const ApiFunction *api_function(Text name) {
    // Most of the names that are asked about are not CUDA's, and end here.
    if (!text_starts_with(name, "cu") && !text_starts_with(name, "n")) return NULL;
    return FIND(name, functions);
}

Library api_status_type(Text name) {
    const StatusType *type = FIND(name, status_types);
    return type ? type->library : LIBRARY_NONE;
}

bool api_is_cub_algorithm(Text name) {
    return FIND(name, cub_algorithms) != NULL;
}

StatusConstant api_status_constant(Text name) {
    const Constant *constant = FIND(name, constants);
    return constant ? constant->meaning : CONSTANT_NONE;
}
