// Sorts a file's tokens into code, comments and directives. Nothing is expanded.
#ifndef CUFIX_SYNTAX_DIRECTIVE_H
#define CUFIX_SYNTAX_DIRECTIVE_H

#include "model/source.h"
#include "syntax/arm.h"

// Brackets, statements and conditionals may each nest this deep.
enum { NESTING_LIMIT = 2000 };
#define NESTING_ERROR "it nests deeper than the limit of 2,000 levels; flatten it or exclude it"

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
    bool angled;           // #include <...>
    const Token *operands; // what follows the name, without comments
    int operand_count;
    uint32_t begin, end; // from the `#` to the start of the next line, or the end of the text
    const Arm *arm;      // the arm in force after the directive
    int position;        // the number of code tokens before it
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

// Rearranges `tokens` in place. Returns NULL, or the cause of the failure.
const char *layout_read(Arena *arena, const Source *source, Tokens tokens, Layout *layout);

#endif
