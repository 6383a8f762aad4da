// The sources that are loaded into Python or MATLAB, where an exit would end the interpreter.
#ifndef CUFIX_INIT_EXTENSION_H
#define CUFIX_INIT_EXTENSION_H

#include "project/project.h"

// Whether the file includes an interpreter's headers, or holds an extension's entry point.
bool file_binds_interpreter(Project *project, File *file);

// The files that an entry point among these leads to: by includes, and from prototypes to bodies.
Files extension_parts(Arena *arena, Project *project, const Strings *files);

#endif
