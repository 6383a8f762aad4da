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
    return FIND(name, functions);
}

bool api_is_cub_algorithm(Text name) {
    return FIND(name, cub_algorithms) != NULL;
}

StatusConstant api_status_constant(Text name) {
    const Constant *constant = FIND(name, constants);
    return constant ? constant->meaning : CONSTANT_NONE;
}
