// Tokens with paired brackets to statements.
#ifndef CUFIX_SYNTAX_PARSE_H
#define CUFIX_SYNTAX_PARSE_H

#include "syntax/code.h"

// Parses a run as code_make takes it, links its control flow and finds its locals. `kind` is
// BODY_FILE or BODY_MACRO. Any tokens give some tree, unless they nest too deep.
Code *code_parse(Arena *arena, Tokens run, BodyKind kind);

#endif
