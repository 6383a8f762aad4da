// Whether cufix's check goes after a launch, which PyTorch's hipify can read, or around it.
#ifndef CUFIX_FIX_LAUNCH_FORM_H
#define CUFIX_FIX_LAUNCH_FORM_H

#include "fix/fixer.h"

bool launch_form_is_after(const Fixer *fixer);

#endif
