// The traces of CUDA that a search through bytes can find. Comments and strings count too.
#ifndef CUFIX_PROJECT_TRACE_H
#define CUFIX_PROJECT_TRACE_H

#include "base/text.h"

// Whether the text has a launch, a suppression comment, or the name of one of CUDA's functions or
// status types.
bool trace_of_cuda(Text text);

// Likewise, but for names and launches that are plainly in a `//` comment or a string.
bool trace_of_cuda_code(Text text);

// Whether the text may declare a function that returns a status, or an alias of a status type.
bool trace_of_status_name(Text text);

// Whether the text declares `cuGetErrorName` or `cuGetErrorString` as a pointer outside any braces.
bool trace_of_driver_loader(Text text);

#endif
