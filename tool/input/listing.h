// The sources below a folder: what git does not ignore, or outside git what a walk finds.
#ifndef CUFIX_INPUT_LISTING_H
#define CUFIX_INPUT_LISTING_H

#include "base/array.h"

#include <stdbool.h>

typedef struct {
    const char *path, *cause;
    bool was_walked; // git failed, so the files that it ignores there are listed too
} ListingFault;

typedef struct {
    const char *path, *target;
} Link;

// All paths are absolute. A link to a folder is never followed; a link to a file is listed as it
// is. A file that git tracks may have been deleted, or lie outside a sparse checkout.
typedef struct {
    Strings files;        // with a source's suffix; those of `repositories` too
    Strings others;       // with another suffix, which a source might include
    Strings repositories; // submodules and other repositories nested in one
    Array(Link) links;    // symbolic, to anything that exists
    Array(ListingFault) faults;
} Listing;

// Whether the folder is the top level of a git work tree.
bool listing_is_git_top(Arena *arena, const char *folder);

// `top` is that of the work tree in which the absolute folder lies, or NULL. A folder that git
// ignores as a whole is walked, since somebody asked for it by name.
Listing listing_make(Arena *arena, const char *top, const char *folder);

#endif
