// How a file would include one of the project's headers: as its neighbours do, if it may at all.
#ifndef CUFIX_FIX_INCLUDE_LINE_H
#define CUFIX_FIX_INCLUDE_LINE_H

#include "fix/fixer.h"
#include "fix/include.h"

// By its suffix.
bool file_is_for_cuda_compiler(const char *path);

// Whether every build of the site meets it. A `.cu` file is built only where `HAVE_CUDA` holds.
bool condition_holds_at(const Fixer *fixer, const Site *site, const Condition *condition);

// Each returns NULL, or why the site cannot have the header.

const char *include_line_for(Fixer *fixer, const Site *site, File *header, Inclusion *inclusion);

// A file that also builds without CUDA includes it only in the builds that have the site.
const char *include_line_guard(const Fixer *fixer, const Site *site, Inclusion *inclusion);

#endif
