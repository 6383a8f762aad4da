// What is known of the names in CUDA's libraries.
#ifndef CUFIX_API_TABLE_H
#define CUFIX_API_TABLE_H

#include "api/library.h"
#include "base/text.h"

typedef enum {
    ROLE_PLAIN,
    ROLE_RELEASE,    // frees, destroys, unloads or unregisters
    ROLE_HINT,       // prefetches or advises
    ROLE_PROBE,      // its failure is an answer
    ROLE_QUERY,      // dropping it is deliberate: stream and event queries, error-string calls
    ROLE_TAKE_ERROR, // cudaGetLastError
    ROLE_PEEK_ERROR, // cudaPeekAtLastError
    ROLE_ALLOCATE,   // the first argument receives the pointer
} Role;

typedef struct {
    const char *name;
    Library library;
    Role role;
    // Under <cublas.h> this name yields no status and takes this many arguments; else -1.
    int legacy_arguments;
} ApiFunction;

// NULL unless the name is that of a function that returns a status.
const ApiFunction *api_function(Text name);

// Whether this is a struct of cub whose functions return cudaError_t: "DeviceReduce", ...
bool api_is_cub_algorithm(Text name);

typedef enum {
    CONSTANT_NONE,
    CONSTANT_SUCCESS,
    CONSTANT_FAILURE,
    CONSTANT_ANSWER, // not ready, or in progress
} StatusConstant;

// What an enumerator of a status type stands for; CONSTANT_NONE for any other name.
StatusConstant api_status_constant(Text name);

#endif
