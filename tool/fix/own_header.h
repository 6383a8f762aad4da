// The header that defines one of the project's checks: whether a site has it, or can be given it.
#ifndef CUFIX_FIX_OWN_HEADER_H
#define CUFIX_FIX_OWN_HEADER_H

#include "fix/fixer.h"
#include "fix/include.h"

typedef struct {
    const char *fault;   // why the site cannot have it, or NULL
    Scope *scope;        // NULL if it is outside the project
    Inclusion inclusion; // without a header if the site has it already
} OwnHeader;

// The one that the settings name.
OwnHeader own_header_of_settings(Fixer *fixer, const Site *site);

// One of the project's, included as the nearest file that has it does.
OwnHeader own_header_of_project(Fixer *fixer, const Site *site, File *file);

// For a well-known check.
OwnHeader own_header_of_known(Fixer *fixer, const Site *site, const KnownCheck *check);

// Notes that the file gains it, so that no other is added that would clash.
void own_header_add(Fixer *fixer, const OwnHeader *header);

void own_headers_release(Fixer *fixer);

// Whether the file is the site's, or is included before the site in every build.
bool file_is_reached(Fixer *fixer, const Site *site, const File *file);

// Whether the fixed file is a private header, and every file that includes it has this one first.
bool file_comes_with_includers(Fixer *fixer, const File *file);

// Whether a header of the library is read before the fixed file's include at this offset.
bool library_is_included_before(Fixer *fixer, Library library, uint32_t offset);

// As file_is_reached, for a header from outside the project.
bool outside_header_is_reached(Fixer *fixer, const Site *site, const char *name);

#endif
