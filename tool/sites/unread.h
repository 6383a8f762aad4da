// Code whose structure could not be read, where that may hide a site.
#ifndef CUFIX_SITES_UNREAD_H
#define CUFIX_SITES_UNREAD_H

#include "project/scope.h"
#include "sites/site.h"

Site unread_site(Arena *arena, const Source *source, Flaw flaw);

// Adds those for the flaws in the file's directives and comments.
void unread_directives(Arena *arena, Scope *scope, Sites *sites);

// The first bracket of the file's own that has no partner once the macros are expanded. It has no
// cause if there is none.
Flaw unpaired_bracket(Arena *arena, const Code *code);

#endif
