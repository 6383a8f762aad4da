// The second byte of a Shift-JIS or GBK character can equal a backslash, which would hide from the
// lexer the quote or the line end after it.
#ifndef CUFIX_BASE_SHIFT_JIS_H
#define CUFIX_BASE_SHIFT_JIS_H

#include "base/text.h"

// The text with an underscore for each such backslash. It is copied only if it has one.
Text shift_jis_hide_backslashes(Arena *arena, Text text);

#endif
