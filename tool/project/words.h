// Which files mention a name? Bytes are searched, so the answer may hold too many, never too few.
#ifndef CUFIX_PROJECT_WORDS_H
#define CUFIX_PROJECT_WORDS_H

#include "project/project.h"

// A part of the project: the files at and below a folder, and those directly in the folders above.
typedef struct {
    const char *folder;
} Area;

Area area_of_file(Arena *arena, const File *file);

// Steps to the folder above. Returns false at the project's root.
bool area_widen(Arena *arena, const Project *project, Area *area);

bool area_holds(Area area, const File *file);

// All are sorted by path. A file pastes a word if that stands next to a `##`.
Files files_mentioning(Arena *arena, Project *project, Area area, Text name);
Files files_pasting(Arena *arena, Project *project, Area area, Text word);
Files files_including_name(Arena *arena, Project *project, Area area, const char *file_name);

#endif
