// Goes by the function's result, and by the functions where the check is used already.
#include "fix/leaving.h"

#include "fix/vicinity.h"
#include "flow/node.h"

typedef struct {
    Fixer *fixer;
    const Site *site;
    const Fit *fit;
    const Check *check;
    Scope *defining;
} Trial;

// `return jobFailed;` suits the type that the functions around its other uses return.
static bool returns_like_a_usage(const Trial *trial, Type result) {
    if (!result.name || symbol_among(result.name, "auto") ||
        (symbol_among(result.name, "void") && !result.is_pointer))
        return false;

    const UsageList *usages = usages_of_name(trial->fixer->scope->project, trial->fit->phrase.name);
    array_each (each, usages) {
        Type other = (*each)->enclosure->result;
        if (other.name != result.name || other.is_pointer != result.is_pointer ||
            other.argument != result.argument)
            continue;
        const File *home = record_of(trial->fixer->scope->project, *each)->file;
        if (!home || scope_way(trial->defining, home)) return true;
    }
    return false;
}

// `return count;`, where a status would be taken for a count
static bool returns_a_quantity(const Vicinity *vicinity) {
    if (!vicinity->body) return true;

    const Code *code = vicinity->body->code;
    array_each (each, &vicinity->body->statements) {
        const Local *local =
            (*each)->kind == STATEMENT_RETURN ? local_at(code, (*each)->range.begin + 1) : NULL;
        const Token *name = &code->tokens[(*each)->range.begin + 1];
        bool is_status =
            local && ((local->variable.type.name && local->variable.type.name->status_type) ||
                      token_among(name, "e err error ret retval rc rv res result status code"));
        if (local && !is_status) return true;
    }
    return false;
}

// Whether the check's `return` compiles in the site's function, and means there what it should.
static bool may_return(const Trial *trial) {
    const Site *site = trial->site;
    const Declaration *function = site->placement.function;
    if (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) return false;
    if (trial->fit->is_used_in_body) return true;
    if (!function || function->type.is_reference) return false;

    if (trial->check->returns == RETURNS_STATUS && !site->placement.result &&
        returns_a_quantity(vicinity_of(trial->fixer, site)))
        return false;

    unsigned allowed = 0;
    if (symbol_among(function->type.name, "void")) allowed = RETURNS_NOTHING;
    if (symbol_among(function->type.name, "bool")) allowed = RETURNS_BOOL;
    if (symbol_among(function->type.name, "int")) allowed = RETURNS_NUMBER;
    if (site->placement.result &&
        site->placement.result == (site->library ? site->library : LIBRARY_RUNTIME))
        allowed = RETURNS_STATUS;
    return (trial->check->returns == allowed && !function->type.is_pointer) ||
           returns_like_a_usage(trial, function->type);
}

// A `goto` from further up already passes every declaration that one from the site would.
static bool may_jump(const Trial *trial) {
    const Site *site = trial->site;
    const Vicinity *vicinity = vicinity_of(trial->fixer, site);
    const UsageList *usages =
        usages_in_file(trial->fixer->scope->project, trial->fixer->scope->file);
    array_each (each, usages) {
        const Usage *usage = *each;
        if (usage->phrase.name != trial->fit->phrase.name || !is_in_same_body(usage, vicinity))
            continue;

        bool passes_more = usage->offset < site->begin || !trial->fixer->is_cxx;
        if (trial->check->labels.count
                ? passes_more && site->begin < usage->enclosure->first_label &&
                      !(site->surroundings & IN_NO_THROW)
                : usage->loop == vicinity->loop)
            return true;
    }
    return false;
}

static bool throws_into_c(const Trial *trial) {
    if (trial->fit->is_in_settings ||
        !vicinity_of(trial->fixer, trial->site)->enclosure.is_extern_c)
        return false;

    const UsageList *usages = usages_of_name(trial->fixer->scope->project, trial->fit->phrase.name);
    array_each (each, usages)
        if ((*each)->enclosure->is_extern_c) return false;
    return true;
}

const char *leaving_fault(Fixer *fixer, const Site *site, const Fit *fit, Scope *defining) {
    const Check *check = &fit->check;
    Trial trial = {fixer, site, fit, check, defining};
    bool throws =
        check->throws || (check->reaction & REACTION_THROWS) || check->manner == MANNER_THROWS;
    if (throws && (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)))
        return "it throws, and nothing may throw here";
    if (throws && throws_into_c(&trial)) return "it throws, and C may call this function";

    if (check->labels.count || check->manner == MANNER_JUMPS)
        return may_jump(&trial)
                   ? NULL
                   : "it jumps, and no use of it in this function shows that it could from here";
    return check->returns && !may_return(&trial) ? "its `return` does not suit this function"
                                                 : NULL;
}
