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
    ROLE_WAIT,       // synchronizes, and so mostly fails by a kernel's fault
    ROLE_ALLOCATE,   // the first argument receives the pointer
} Role;

static inline bool role_reads_slot(Role role) {
    return role == ROLE_TAKE_ERROR || role == ROLE_PEEK_ERROR;
}

// Whether a call that drops this status does so on purpose.
static inline bool role_may_be_dropped(Role role) {
    return role == ROLE_QUERY || role_reads_slot(role);
}

// Whether the role makes a fix more careful, whatever surrounds the call.
static inline bool role_is_careful(Role role) {
    return role != ROLE_PLAIN && role != ROLE_WAIT && role != ROLE_ALLOCATE;
}

// Each row starts with its name. A pointer there would have the loader touch every row at start-up.
enum { API_NAME_SIZE = 72 };

typedef struct {
    char name[API_NAME_SIZE];
    Library library;
    Role role;
    // Under <cublas.h> this name yields no status and takes this many arguments; else -1.
    int legacy_arguments;
} ApiFunction;

typedef enum {
    CONSTANT_NONE,
    CONSTANT_SUCCESS,
    CONSTANT_FAILURE,
    CONSTANT_ANSWER,  // not ready, or in progress
    CONSTANT_WARNING, // a positive status of NPP: the call has done its work
} StatusConstant;

// An enumerator of a status type.
typedef struct {
    char name[API_NAME_SIZE];
    Library library; // LIBRARY_NONE for those of AMD's libraries, like HIPBLAS_STATUS_SUCCESS
    StatusConstant meaning;
} ApiConstant;

extern const char *const api_cub_algorithms[]; // structs whose functions return cudaError_t

// HIP's launches that are spelled as calls, with the kernel first. A space stands between them.
extern const char api_launch_macros[];

// CUB's functions outside those structs that return cudaError_t, with a space between them.
extern const char api_cub_functions[];

// NULL unless the name is that of a function that returns a status.
const ApiFunction *api_function(const char *name);

// NULL unless the name is that of an enumerator of a status type.
const ApiConstant *api_constant(const char *name);

// Whose status a function like cudaGetErrorString puts into words; LIBRARY_NONE for other names.
Library api_text_library(const char *name);

// Whether `thrust::NAME` runs on the device, and so takes the last error.
bool api_is_thrust_algorithm(Text name);

// Whether the standard library's containers, streams or locks commonly have a member of this name.
bool api_is_standard_member(Text name);

// Whether the name is one of AMD's or Moore Threads', as porting headers map CUDA's to.
bool api_is_other_vendor(Text name);

#endif
