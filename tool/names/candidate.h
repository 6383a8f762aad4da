// The project's functions that a call may be of.
#ifndef CUFIX_NAMES_CANDIDATE_H
#define CUFIX_NAMES_CANDIDATE_H

#include "names/object.h"
#include "syntax/expression.h"

// Those in reach that can take the arguments; of overloads, those that suit them best.
Visible candidates_for(const Context *context, Call call);

// Likewise for `operator()`, a constructor or the destructor of a class. `open` may be -1.
Visible candidates_in_class(const Context *context, const Symbol *class, const Symbol *name,
                            DeclaredKind kind, int open);

// Whether some build has none of the functions, and a header from outside in their place:
// `#ifdef MATLAB` `#include <mex.h>` `#else` `void mexErrMsgTxt(const char *);`
bool has_outside_twin(const Context *context, const Declarations *functions, const Condition *here);

#endif
