// What a file declares outside its functions, once its macros are expanded.
#ifndef CUFIX_NAMES_DECLARATION_H
#define CUFIX_NAMES_DECLARATION_H

#include "project/scope.h"
#include "syntax/variable.h"

// The classes and namespaces around something, the innermost first.
typedef struct Nest {
    Symbol *name;
    const struct Nest *outer;
} Nest;

typedef enum {
    DECLARED_FUNCTION,
    DECLARED_DESTRUCTOR,
    DECLARED_ALIAS,
    DECLARED_CLASS,
    DECLARED_VARIABLE
} DeclaredKind;

typedef Array(struct Declaration *) Declarations;

typedef struct Declaration {
    DeclaredKind kind;
    Symbol *name;     // the class's for a destructor; `operator` for `operator()`
    const Nest *nest; // with the qualifiers of its name
    Type type;        // a function's result
    Symbols bases;
    File *file;
    uint32_t offset; // of its name
    const Condition *condition;
    bool in_class;

    // Of a function.
    Array(Type) parameters;
    size_t required; // arguments
    bool is_variadic, is_virtual, is_noexcept, has_body;
    bool is_static;
    bool is_inline;  // or a template, or may be by a macro from outside
    bool is_private; // `static`, or in a namespace without a name
    bool runs_on_host, runs_on_device;
    uint32_t brace; // the offset of a body that is a region of its own; else 0

    Declarations *definitions; // link.c
    struct Function *function; // function.c
} Declaration;

typedef struct Outline {
    Map by_name; // from a symbol to Declarations
    Map bodies;  // by name and offset
    Declarations all;
} Outline;

const Outline *outline_of(Project *project, File *file);

// Of a function that stands in the file, in any expansion. NULL if it has no name, or is a local
// class's.
Declaration *declaration_of_body(Project *project, File *file, const Body *body);

// Of a prototype that stands inside a function. It lasts as long as the project.
Declaration *declaration_of_local(Arena *scratch, const Scope *scope, const Local *local);

static inline Symbol *owner_of(const Declaration *declaration) {
    return declaration->nest ? declaration->nest->name : NULL;
}

// A call of `operator()` does not spell its name, so its class is searched for.
static inline Symbol *spelled_name(const Declaration *function) {
    return symbol_among(function->name, "operator") && owner_of(function) ? owner_of(function)
                                                                          : function->name;
}

// The status type of the first `return` of a call of CUDA's among the tokens; else an empty type.
Type deduced_result(Project *project, const Token *tokens, Range body);

#endif
