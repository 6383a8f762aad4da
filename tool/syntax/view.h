// Runs of tokens without directives, which together hold every live #if arm.
//
// A conditional whose arms are whole statements stays in the run, each arm between two markers.
// Any other (arms with unbalanced braces, or inside a statement) gives one arm to each view, so a
// file has one view unless it has such conditionals. The first view takes the first live arms.
#ifndef CUFIX_SYNTAX_VIEW_H
#define CUFIX_SYNTAX_VIEW_H

#include "syntax/directive.h"

enum { VIEW_LIMIT = 24 };

typedef Array(Code *) Views; // not parsed

// Arms that VIEW_LIMIT views do not reach are added to the layout's flaws.
Views views_make(Arena *arena, Layout *layout, bool first_only);

#endif
