// Tokens with paired brackets to statements.
#ifndef CUFIX_SYNTAX_PARSE_H
#define CUFIX_SYNTAX_PARSE_H

#include "syntax/code.h"

// Fills the code's bodies. Any tokens give some tree; false means that they nest too deep.
bool parse_statements(Arena *arena, Code *code);

// Whether the token can only start a statement.
bool is_control_keyword(const Token *token);

#endif
