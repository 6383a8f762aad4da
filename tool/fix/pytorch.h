// Whether a file is built against PyTorch.
#ifndef CUFIX_FIX_PYTORCH_H
#define CUFIX_FIX_PYTORCH_H

#include "fix/fixer.h"

// By a line of its own, of `torch/`, `ATen/` or `c10/`.
bool file_includes_pytorch(const File *file);

// Whether the fixed file could include PyTorch's headers, and call into its libraries.
bool file_has_pytorch_at_hand(const Fixer *fixer);

// With no setting, a project that includes PyTorch's headers checks a launch after it.
bool launch_form_is_after(const Fixer *fixer);

#endif
