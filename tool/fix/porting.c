// Looks for `#define cudaMalloc hipMalloc` in sight.
#include "fix/porting.h"

#include "macros/lookup.h"
#include "macros/outside.h"

// `#define gpuMalloc hipMalloc` or `#define gpuSync() hipDeviceSynchronize()`. If `function` is
// NULL, any will do.
static bool names_function(const Macro *macro, Library library, const Symbol *function) {
    const Symbol *first = macro->body.count ? macro->body.items->symbol : NULL;
    return first && first->function && first->function->library == library &&
           (!function || first == function);
}

static bool maps_library(const Way *way, const Site *site, Library library) {
    if (conditions_exclude(way->condition, site->placement.arm->condition)) return false;

    array_each (each, &way->file->macros) {
        const Macro *macro = *each;
        bool is_renamed = macro->name->function && macro->name->function->library == library;
        bool maps = (is_renamed ||
                     (library == LIBRARY_RUNTIME && names_function(macro, LIBRARY_HIP, NULL))) &&
                    is_for_other_vendor(macro);
        if (maps && !conditions_exclude(macro->condition, site->placement.arm->condition))
            return true;
    }
    return false;
}

static bool is_spelled_in_same_builds(const Fixer *fixer, const Site *site, const Symbol *name) {
    array_each (token, &fixer->scope->unit->layout.code)
        if (token->symbol == name &&
            condition_follows(token->arm->condition, site->placement.arm->condition))
            return true;
    return false;
}

bool porting_lacks(Fixer *fixer, const Site *site, const Symbol *function) {
    if (!function->function) return false;

    const Definitions *definitions = definitions_of(fixer->scope, function);
    array_each (way, &fixer->scope->ways) {
        bool is_mapped = false;
        array_each (each, definitions)
            is_mapped |= each->macro->file == (*way)->file || each->condition == (*way)->condition;
        if (!is_mapped && maps_library(*way, site, function->function->library))
            return !is_spelled_in_same_builds(fixer, site, function);
    }
    return false;
}

const Symbol *porting_name_for(const Fixer *fixer, const Symbol *function) {
    array_each (way, &fixer->scope->ways)
        array_each (each, &(*way)->file->macros)
            if (function->function && !(*way)->is_borrowed && !(*each)->parameters.count &&
                names_function(*each, function->function->library, function) &&
                (*each)->has_parameters == ((*each)->body.count > 1))
                return (*each)->name;
    return NULL;
}
