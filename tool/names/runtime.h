// Which runtime a launch belongs to: CUDA's or HIP's. Both spell it `kernel<<<...>>>(...)`.
#ifndef CUFIX_NAMES_RUNTIME_H
#define CUFIX_NAMES_RUNTIME_H

#include "names/object.h"

// LIBRARY_RUNTIME or LIBRARY_HIP, for the launch that starts at the token.
Library runtime_of_launch(const Context *context, int launch);

#endif
