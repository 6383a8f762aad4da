// The checks of well-known libraries, for projects that use them and do not hold their source.
#ifndef CUFIX_API_KNOWN_CHECK_H
#define CUFIX_API_KNOWN_CHECK_H

#include "api/library.h"

typedef struct {
    const char *name;
    Library library; // whose status it takes; LIBRARY_NONE if it reads the last error itself
    enum { KNOWN_ENDS, KNOWN_THROWS, KNOWN_LOGS } on_failure;
    const char *headers; // that bring it. A file that has none of them gains the first; may be "".
    const char *quiet;   // the one of the same header that only logs, or ""
    bool clears;         // handed a failure, it takes the last error out of the slot
} KnownCheck;

// A row without a name ends it.
extern const KnownCheck known_checks[];

#endif
