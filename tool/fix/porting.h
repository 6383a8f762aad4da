// A porting header gives another vendor's build only the names that it maps.
#ifndef CUFIX_FIX_PORTING_H
#define CUFIX_FIX_PORTING_H

#include "fix/fixer.h"

#define PORTING_FAULT "the porting header lacks a #define for its read of the last error"

// Whether some build of the site stands behind such a header, which does not map this function.
bool porting_lacks(Fixer *fixer, const Site *site, const Symbol *function);

// The name that such a header gives the function in every build, as `gpuGetLastError`; or NULL.
const Symbol *porting_name_for(const Fixer *fixer, const Symbol *function);

#endif
