// Headers that the disk has and the project's listing lacks: git ignores them, or they stand behind
// a link or outside the root.
#ifndef CUFIX_PROJECT_UNLISTED_H
#define CUFIX_PROJECT_UNLISTED_H

#include "project/project.h"

// The file that the absolute path leads to, or NULL. Through a link, that may be a listed one.
File *unlisted_at(Arena *arena, Project *project, const char *path);

// What the name may mean: the file in one of the build's folders, else the nearest below the root.
Strings unlisted_nearest(Arena *arena, Project *project, const char *includer, const char *name);

// Names the include folders of the compile database, before any include is resolved. Only those
// within the root or the absolute `build_folder` count.
void unlisted_use_folders(Project *project, const Strings *folders, const char *build_folder);

// Whether the path leads through a folder of installed or downloaded packages.
bool is_among_packages(const char *path);

// Whether the file's name shows it to be prose, a script, a picture or a build's output.
bool is_never_included(const char *path);

#endif
