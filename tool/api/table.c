// The tables that generate.py writes.
#include "api/table.h"

#define ROW(name, role, legacy_arguments) {name, SECTION, role, legacy_arguments},
#define F(name) ROW(#name, ROLE_PLAIN, -1)
#define LEGACY(name, arguments) ROW(#name, ROLE_PLAIN, arguments)
#define RELEASE(name) ROW(#name, ROLE_RELEASE, -1)
#define HINT(name) ROW(#name, ROLE_HINT, -1)
#define PROBE(name) ROW(#name, ROLE_PROBE, -1)
#define QUERY(name) ROW(#name, ROLE_QUERY, -1)
#define TAKE_ERROR(name) ROW(#name, ROLE_TAKE_ERROR, -1)
#define PEEK_ERROR(name) ROW(#name, ROLE_PEEK_ERROR, -1)
#define WAIT(name) ROW(#name, ROLE_WAIT, -1)
#define ALLOCATE(name) ROW(#name, ROLE_ALLOCATE, -1)
static const ApiFunction functions[] = {
#include "api/functions.inc"
};

#define SUCCESS(name) {#name, SECTION, CONSTANT_SUCCESS},
#define FAILURE(name) {#name, SECTION, CONSTANT_FAILURE},
#define ANSWER(name) {#name, SECTION, CONSTANT_ANSWER},
#define WARNING(name) {#name, SECTION, CONSTANT_WARNING},
static const ApiConstant constants[] = {
#include "api/constants.inc"
};

typedef struct {
    char name[API_NAME_SIZE];
    Library library;
} TextFunction;

#define TEXT(name) {#name, SECTION},
static const TextFunction text_functions[] = {
#include "api/texts.inc"
};

const char api_launch_macros[] = "hipLaunchKernelGGL hipExtLaunchKernelGGL";

#define ALGORITHM(name) #name,
const char api_cub_functions[] = "AliasTemporaries DeviceAllocate DeviceFree FreeAllCached "
                                 "MaxSmOccupancy PtxVersion SetMaxCachedBytes SmVersion SyncStream";

const char *const api_cub_algorithms[] = {
#include "api/cub.inc"
    NULL};

static int compare_with_row(const void *name, const void *row) {
    return strcmp(name, row);
}

#define FIND_ROW(name, rows) bsearch(name, rows, COUNT_OF(rows), sizeof *(rows), compare_with_row)

const ApiFunction *api_function(const char *name) {
    return FIND_ROW(name, functions);
}

const ApiConstant *api_constant(const char *name) {
    return FIND_ROW(name, constants);
}

Library api_text_library(const char *name) {
    const TextFunction *row = FIND_ROW(name, text_functions);
    return row ? row->library : LIBRARY_NONE;
}

bool api_is_thrust_algorithm(Text name) {
    static const char *const families[] = {"adjacent_difference",
                                           "copy",
                                           "count",
                                           "exclusive_scan",
                                           "fill",
                                           "find",
                                           "for_each",
                                           "gather",
                                           "generate",
                                           "inclusive_scan",
                                           "inner_product",
                                           "max_element",
                                           "merge",
                                           "min_element",
                                           "minmax_element",
                                           "partition",
                                           "reduce",
                                           "remove",
                                           "replace",
                                           "scatter",
                                           "sequence",
                                           "set_",
                                           "sort",
                                           "stable_",
                                           "tabulate",
                                           "transform",
                                           "unique"};
    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (text_starts_with(name, families[i])) return !text_ends_with(name, "iterator");
    return false;
}

bool api_is_standard_member(Text name) {
    return text_among(name, "assign clear close copy emplace emplace_back erase fill flush get "
                            "insert join load lock open pop push push_back read release reserve "
                            "reset resize store swap unlock wait write");
}

bool api_is_other_vendor(Text name) {
    static const char *const vendors[] = {"hip",  "roc", "miopen", "rccl",
                                          "musa", "mu",  "HIP",    "MUSA"};
    static const char *const libraries[] = {"",     "blas", "cub",    "dnn",    "fft",
                                            "rand", "rtc",  "solver", "sparse", "BLAS"};
    for (size_t i = 0; i < COUNT_OF(vendors); i++) {
        if (!text_starts_with(name, vendors[i])) continue;

        Text rest = text_slice(name, strlen(vendors[i]), name.length);
        for (size_t j = 0; j < COUNT_OF(libraries); j++) {
            size_t length = strlen(libraries[j]);
            if (!text_starts_with(rest, libraries[j])) continue;
            if (length == rest.length) return name.length > 2;
            if (rest.bytes[length] >= 'A' && rest.bytes[length] <= '_') return true;
        }
    }
    return false;
}
