// The tokens are searched first, so that few files are parsed for it.
#include "init/hint.h"

#include "checks/habit.h"
#include "init/extension.h"
#include "macros/outside.h"

// `CHECK(cudaMalloc(` or `CHECK_LAUNCH(`
static bool may_use_check(const Unit *unit) {
    const Tokens *code = &unit->layout.code;
    for (size_t i = 1; i + 2 < code->count; i++) {
        const Token *name = &code->items[i];
        if (name[1].mark != '(' || name->kind != TOKEN_NAME || is_cufix_macro(name->symbol))
            continue;

        bool takes_call = name[2].symbol && name[2].symbol->function;
        bool takes_little = name[2].mark == ')' || (name[2].kind == TOKEN_LITERAL &&
                                                    i + 3 < code->count && name[3].mark == ')');
        if (takes_call || (takes_little && name[-1].mark == ';' && !name->symbol->is_cuda &&
                           sounds_like_check(name->symbol)))
            return true;
    }
    return false;
}

static bool uses_check(Scope *scope) {
    if (project_has_check(scope->project)) return true;
    if (!scope->mentions_cuda || !may_use_check(scope->unit)) return false;

    const UsageList *usages = usages_in_file(scope->project, scope->file);
    array_each (each, usages)
        if (record_of(scope->project, *each)->is_check) return true;
    return false;
}

unsigned hints_in(Scope *scope) {
    return (uses_check(scope) ? HINT_OWN_CHECKS : 0) |
           (file_binds_interpreter(scope->project, scope->file) ? HINT_EXTENSION : 0);
}

const char *hints_advice(unsigned hints) {
    if (hints & HINT_OWN_CHECKS)
        return "This project has checks of its own: after `cufix init`, fixes use them instead of "
               "cufix.h.";
    if (hints & HINT_EXTENSION)
        return "This project has a Python or MATLAB extension: after `cufix init`, fixes there "
               "raise an error and never exit.";
    return NULL;
}
