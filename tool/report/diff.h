// fix --diff: a patch for `git apply`, straight from the edits.
#ifndef CUFIX_REPORT_DIFF_H
#define CUFIX_REPORT_DIFF_H

#include "base/text.h"
#include "model/edit.h"

#include <stdio.h>

typedef struct {
    FILE *stream;
    bool is_terminal; // a person reads it, so control bytes are shown and not sent
    bool colour;
} Patch;

// `name` is relative to the folder that the patch is applied in.
void diff_print_edits(Arena *arena, const Patch *patch, const char *name, Text text,
                      const Edits *edits);

void diff_print_new_file(const Patch *patch, const char *name, Text text);

#endif
