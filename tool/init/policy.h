// Where no fix may end the program: in libraries whose checks throw or return, and in extensions.
#ifndef CUFIX_INIT_POLICY_H
#define CUFIX_INIT_POLICY_H

#include "project/project.h"

// The lists hold patterns, and leave out what `on_error` covers.
typedef struct {
    OnError on_error;            // of the whole project
    Strings throwing, returning; // the folders of libraries
    Strings extensions;
    bool is_extension;
} Policy;

// `files` are the absolute paths of the project's own sources.
Policy policy_of(Arena *arena, Project *project, const Strings *files);

OnError policy_for_file(const Policy *policy, const char *root, const char *path);

#endif
