// Which of the project's files an include means, and which files include a given one.
#ifndef CUFIX_PROJECT_INCLUDES_H
#define CUFIX_PROJECT_INCLUDES_H

#include "project/words.h"

// The file beside the includer, or under an include folder, or else the nearest whose paths end so:
// listed ones, then those in another letter case, then those that only the disk has.
Files include_resolve(Arena *arena, Project *project, const File *includer, const char *name,
                      bool angled);

// For each of the file's includes, what it resolves to.
const Files *file_included(Project *project, File *file);

// Whether the file's include of this index resolves to nothing since too many headers are equally
// near, and `text` calls a macro from one of them that may be a check.
bool include_tie_matters(Arena *arena, Project *project, File *file, size_t index, Text text);

// The files of the area that include this one directly. A program's main file has none.
Files file_includers(Arena *arena, Project *project, Area area, const File *file);

// Whether the name is that of a well-known header of C, the system or the toolkit.
bool is_system_header(const char *name);

#endif
