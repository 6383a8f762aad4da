// Finds the CUDA toolkit without running anything.
#ifndef CUFIX_BUILD_TOOLKIT_H
#define CUFIX_BUILD_TOOLKIT_H

#include "base/arena.h"

// The folder that holds include/cuda_runtime.h: that of `nvcc` (an absolute path, or NULL), else
// $CUDA_PATH, else that of the nvcc on $PATH, else /usr/local/cuda. NULL if there is none.
const char *toolkit_find(Arena *arena, const char *nvcc);

#endif
