// Any bytes as the text of a Markdown table's cell. They can make no link, tag, mention or new
// cell.
#ifndef CUFIX_REPORT_MARKUP_H
#define CUFIX_REPORT_MARKUP_H

#include "base/text.h"

// As a code span; "" for no text.
const char *markup_code(Arena *arena, Text text);

// Plain words stay as they are. Every other word, and what stands in backticks, is a code span.
const char *markup_prose(Arena *arena, const char *prose);

#endif
