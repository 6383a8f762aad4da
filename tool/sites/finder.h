// Every call and launch that a file spells, checked or not.
#ifndef CUFIX_SITES_FINDER_H
#define CUFIX_SITES_FINDER_H

#include "names/ast.h"
#include "sites/site.h"

typedef struct {
    Ast *ast;
    bool without_paths;      // statuses are followed, and the last error is not
    uint32_t explained_line; // the sites that touch it get their path; 0 for none
} FinderOptions;

// Sorted by position. They last as long as the arena, and the scope is held.
Sites sites_find(Arena *arena, Scope *scope, FinderOptions options);

#endif
