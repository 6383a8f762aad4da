// Guesses about functions that no table holds. They go by the name alone.
#ifndef CUFIX_API_SYSTEM_H
#define CUFIX_API_SYSTEM_H

#include "api/table.h"

// Whether it is a function of C, POSIX or OpenMP whose result programs commonly drop.
bool api_is_system_function(Text name);

// ROLE_RELEASE for a name like `MPI_Finalize` or `wdDestroyHandle`; else ROLE_PLAIN.
Role api_guess_role(Text name);

#endif
