// Other people's code within a project, known by the names of its folders.
#ifndef CUFIX_PROJECT_VENDORED_H
#define CUFIX_PROJECT_VENDORED_H

#include <stddef.h>

// Where the first such folder's name ends in a relative path, as in `src/third_party/a.h`; else 0.
size_t vendored_folder_end(const char *path);

#endif
