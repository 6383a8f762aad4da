// The function or lambda around a place, as it is spelled.
#ifndef CUFIX_CHECKS_ENCLOSURE_H
#define CUFIX_CHECKS_ENCLOSURE_H

#include "project/scope.h"
#include "syntax/variable.h"

typedef struct {
    uint32_t begin, end; // byte offsets
    bool is_destructor, is_lambda, is_operator;
    bool is_const, is_static, is_extern_c;
    const Symbol *owner; // its class, or NULL
    Type result;
    Symbols locals;
    uint32_t first_label; // its offset, or 0
} Enclosure;

// The file's views, parsed with no macro expanded. The file must be held.
Views views_parsed(Arena *arena, Project *project, File *file);

// Of a body of such a view.
Enclosure enclosure_of(Arena *arena, Scope *scope, const Body *body);

// The offset of the innermost loop or switch around the statement, or 0.
uint32_t loop_around(const Statement *statement);

#endif
