// One #define.
#ifndef CUFIX_SYNTAX_MACRO_H
#define CUFIX_SYNTAX_MACRO_H

#include "syntax/code.h"
#include "syntax/directive.h"

typedef struct Unit Unit;

struct Macro {
    Unit *unit;
    const Directive *directive; // its name, arm and place
    uint32_t undefined_at;      // the offset of the #undef that ends it, or UINT32_MAX
    bool has_parameters, variadic;
    Array(Text) parameters;
    int body_start;    // among the directive's operands
    const Code **code; // where macro_code keeps its result
};

Macro *macro_read(Arena *arena, Unit *unit, const Directive *directive);

// The body as statements, parsed on first use. `a ## b` is one name spelled "a##b", and `#a` a
// literal.
const Code *macro_code(const Macro *macro);

// The index of the parameter with this name, or -1. `macro` may be NULL.
int macro_parameter(const Macro *macro, Text name);

// The parameter that receives the argument at this index, or -1.
int macro_receiver(const Macro *macro, int argument);

// The name that the body consists of, or -1: `#define gpuFree ::cudaFree`.
int macro_alias(const Macro *macro);

// Whether the body is one or more statements, or starts one, so that a statement may follow a use
// without a semicolon.
bool macro_precedes_statement(const Macro *macro);

// Whether the body leaves a bracket open or closes one that it did not open.
bool macro_is_unbalanced(const Macro *macro);

#endif
