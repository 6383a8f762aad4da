// The second byte of a Shift-JIS or GBK character can equal a backslash, which would hide from the
// lexer the quote or the line end after it.
#ifndef CUFIX_CLANG_TRAIL_H
#define CUFIX_CLANG_TRAIL_H

#include <stddef.h>

// Replaces each such backslash with an underscore.
void trail_hide_backslashes(char *bytes, size_t length);

#endif
