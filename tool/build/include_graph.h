// Which files a unit's include lines lead to, in any #if arm, without running a preprocessor.
#ifndef CUFIX_BUILD_INCLUDE_GRAPH_H
#define CUFIX_BUILD_INCLUDE_GRAPH_H

#include "base/array.h"
#include "base/map.h"

// Remembers what it has read, so that units with the same folders share the work.
// A zeroed IncludeGraph with an arena is ready for use.
typedef struct {
    Arena *arena;
    Map searches; // by their folders
    Map names;    // the includes of a file, by its path
    Map files;    // the real path of a file, or "" if there is none, by a path that was tried
    size_t walks;
} IncludeGraph;

// The real paths of the files that `source` includes, directly or not, through the absolute
// `folders`. The array belongs to `arena`, the paths to the IncludeGraph.
Strings include_graph_walk(Arena *arena, IncludeGraph *graph, const char *source,
                           const Strings *folders);

// Adds the names that a text includes. Each keeps its opening quote or angle bracket.
void include_graph_names(Arena *arena, const char *text, Strings *names);

// An absolute path with its symbolic links resolved; one that leads nowhere is returned as it is.
const char *real_path(Arena *arena, const char *path);

#endif
