// Everything that one file says by itself: its views, macros and declarations.
#ifndef CUFIX_SYNTAX_UNIT_H
#define CUFIX_SYNTAX_UNIT_H

#include "base/map.h"
#include "syntax/head.h"
#include "syntax/macro.h"
#include "clang/tokenize.h"

// A function, a variable that holds a lambda, or an alias of a type.
typedef struct {
    const Unit *unit;
    const Code *code;
    Declarator declarator; // an alias has no parameters
    Range type;            // the result type with its specifiers, or what the alias stands for
    const Body *body;      // NULL if this is no definition
    Text owner;            // the class or namespace that it is in, or its qualifier; empty for none
    bool is_alias;
    bool is_member; // in a class, or defined with a qualified name
    bool is_scoped; // a member, a local, or in a namespace
} Declaration;

typedef Array(Macro *) Macros;
typedef Array(const Declaration *) Declarations;

struct Unit {
    Arena arena; // holds the unit, its text and all its parts
    Source source;
    const char *error; // why the file could not be read; the unit is then empty
    Layout layout;
    Array(const Code *) views;
    Macros macros;
    Map macros_by_name;       // to Macros
    Map declarations_by_name; // to Declarations
};

// Copies the path and the text. `tokenizer` may be NULL.
Unit *unit_read(Tokenizer *tokenizer, const char *path, Text text);
void unit_free(Unit *unit);

typedef enum {
    DEPTH_FILE,    // between declarations, outside all braces
    DEPTH_LINKAGE, // likewise, but for the braces of extern "C"
    DEPTH_INNER,
} Depth;

// How deep a place between two tokens is, in the view where it is deepest.
Depth unit_depth_at(const Unit *unit, uint32_t offset);

#endif
