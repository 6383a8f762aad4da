// The one place where edits become text.
#ifndef CUFIX_FIX_APPLY_H
#define CUFIX_FIX_APPLY_H

#include "base/text.h"
#include "model/edit.h"

// The text with every edit inserted, followed by a NUL.
Text edits_apply(Arena *arena, Text text, const Edits *edits);

#endif
