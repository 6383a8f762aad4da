// Which files without a source's suffix, like `cuda_utils.hu` or `kernels.inc`, a source includes.
#ifndef CUFIX_INPUT_INCLUDED_H
#define CUFIX_INPUT_INCLUDED_H

#include "base/array.h"

// Those of `others` that are text, and that an include line may mean in one of the sources or of
// the files so found. All paths are absolute.
Strings included_among(Arena *arena, const Strings *sources, const Strings *others);

#endif
