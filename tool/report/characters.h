// Showing bytes that may be anything: file names and source text from strangers.
#ifndef CUFIX_REPORT_CHARACTERS_H
#define CUFIX_REPORT_CHARACTERS_H

#include "base/arena.h"
#include "base/text.h"

#include <stdio.h>

// Throughout, a character is a well-formed UTF-8 sequence or else a single byte.
size_t characters_count(Text text);

// The offset of the character that holds `offset`.
size_t characters_align(Text text, size_t offset);

// Prints the text as one harmless line: a tab as four spaces, and as \xNN the bytes of control
// characters, of direction overrides and of whatever is not UTF-8. Returns its width on a terminal.
// With a NULL stream it only measures.
size_t characters_print(FILE *stream, Text text);

// Well-formed UTF-8, with U+FFFD for each byte that is not, and for NUL.
const char *characters_as_utf8(Arena *arena, Text text);

#endif
