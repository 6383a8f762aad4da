// A change to a file. It can only insert.
#ifndef CUFIX_MODEL_EDIT_H
#define CUFIX_MODEL_EDIT_H

#include "base/array.h"

#include <stdint.h>

typedef struct {
    uint32_t offset; // in the text as it was read
    const char *text;
} Edit;

// Sorted by offset. Edits at one offset are inserted in their order.
typedef Array(Edit) Edits;

#endif
