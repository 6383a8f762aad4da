// libclang's reader of compile_commands.json.
#ifndef CUFIX_CLANG_COMMANDS_H
#define CUFIX_CLANG_COMMANDS_H

#include "model/command.h"

#include <stdbool.h>

// The entries of the database in an absolute folder, in their order, without compiler launchers
// such as ccache. False if libclang refuses it, and has said why on standard error.
bool commands_load(Arena *arena, const char *build_dir, Commands *commands);

#endif
