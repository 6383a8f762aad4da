// Sorts a file's tokens into code, comments and directives. Nothing is expanded.
#ifndef CUFIX_SYNTAX_DIRECTIVE_H
#define CUFIX_SYNTAX_DIRECTIVE_H

#include "model/source.h"
#include "syntax/arm.h"
#include "syntax/code.h"

typedef enum {
    DIRECTIVE_INCLUDE,
    DIRECTIVE_DEFINE,
    DIRECTIVE_UNDEF,
    DIRECTIVE_CONDITION, // #if to #endif
    DIRECTIVE_PRAGMA,
    DIRECTIVE_OTHER,
} DirectiveKind;

typedef struct {
    DirectiveKind kind;
    Text name;             // the header without its quotes, the macro, or the pragma's first word
    Symbol *symbol;        // of a macro's name, or NULL
    bool tests_own_name;   // a #define under `#ifndef NAME`
    bool angled;           // #include <...>
    const Token *operands; // what follows the name, without comments
    int operand_count;
    uint32_t begin, end; // from the `#` to the start of the next line, or the end of the text
    const Arm *arm;      // the arm in force after the directive
    const Condition *condition;
    int position; // the number of code tokens before it
} Directive;

// Lines whose structure could not be read.
typedef struct {
    uint32_t begin, end;
    const char *cause;
} Flaw;
typedef Array(Flaw) Flaws;

// Nothing of a dead arm is here.
typedef struct {
    Tokens code;
    Tokens comments;
    Array(Directive) directives;
    Array(Arm *) arms;     // in the order of their directives; the first is the file
    const Arm *guard;      // the include guard's arm, or NULL
    uint32_t guard_define; // the offset of its #define, or UINT32_MAX
    uint32_t first_token;  // the offset of the first that is no comment
    Flaws flaws;
} Layout;

// The one that starts at the offset; there must be one.
const Directive *layout_directive_at(const Layout *layout, uint32_t offset);

// Rearranges `tokens` in place. Returns NULL, or the cause of the failure.
const char *layout_read(Arena *arena, SymbolTable *table, const Source *source, Tokens tokens,
                        Layout *layout);

#endif
