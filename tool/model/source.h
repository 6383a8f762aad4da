// A source file as bytes, and the lines that byte offsets fall on.
#ifndef CUFIX_MODEL_SOURCE_H
#define CUFIX_MODEL_SOURCE_H

#include "base/array.h"
#include "base/text.h"

typedef struct {
    const char *path; // absolute
    Text text;
    // LF, CRLF, a lone CR, and the CR CR LF of a file converted twice each end one line.
    // The first line starts after a byte-order mark.
    Array(uint32_t) line_starts;
} Source;

typedef enum {
    SOURCE_OTHER,    // not a suffix that a folder yields
    SOURCE_C,        // .c
    SOURCE_C_HEADER, // .h, which C or C++ may include
    SOURCE_CXX,      // .cu, .cpp, ...
    SOURCE_CXX_HEADER,
} SourceKind;

// The path and the text are borrowed.
Source source_make(Arena *arena, const char *path, Text text);

// The line, from 1, that holds the offset.
uint32_t source_line_of(const Source *source, size_t offset);

// A line without its line end.
Text source_line_text(const Source *source, uint32_t line);

// The line end in use at the offset: "\n", "\r\n" or "\r".
const char *source_line_end(const Source *source, size_t offset);

SourceKind source_kind(const char *path);
bool source_is_header(const char *path);

// Whether the name says that HIP's compiler reads it: `.hip` or `.hip.cpp`.
bool source_is_hip(const char *path);

// Whether the last component of a path is cufix.h or cufix.hpp.
bool is_cufix_header(Text path);

#endif
