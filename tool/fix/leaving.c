// Goes by the function's result, and by the functions where the check is used already.
#include "fix/leaving.h"

#include "fix/vicinity.h"
#include "flow/node.h"

// `return jobFailed;` suits the type that the functions around its other uses return.
static bool returns_like_a_usage(const Attempt *attempt, Type result) {
    if (!result.name || symbol_among(result.name, "auto") ||
        (symbol_among(result.name, "void") && !result.is_pointer))
        return false;

    const UsageList *usages =
        usages_of_name(attempt->fixer->scope->project, attempt->fit->phrase.name);
    array_each (each, usages) {
        Type other = (*each)->enclosure->result;
        if (other.name != result.name || other.is_pointer != result.is_pointer ||
            other.argument != result.argument)
            continue;
        const File *home = record_of(attempt->fixer->scope->project, *each)->file;
        if (!home || scope_way(attempt->defining, home)) return true;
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
static bool may_return(const Attempt *attempt) {
    const Site *site = attempt->site;
    const Declaration *function = site->placement.function;
    if (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) return false;
    if (attempt->fit->is_used_in_body) return true;
    if (!function || function->type.is_reference) return false;

    if (attempt->fit->check.returns == RETURNS_STATUS && !site->placement.result &&
        returns_a_quantity(vicinity_of(attempt->fixer, site)))
        return false;

    unsigned allowed = 0;
    if (symbol_among(function->type.name, "void")) allowed = RETURNS_NOTHING;
    if (symbol_among(function->type.name, "bool")) allowed = RETURNS_BOOL;
    if (symbol_among(function->type.name, "int")) allowed = RETURNS_NUMBER;
    if (site->placement.result &&
        site->placement.result == (site->library ? site->library : LIBRARY_RUNTIME))
        allowed = RETURNS_STATUS;
    return (attempt->fit->check.returns == allowed && !function->type.is_pointer) ||
           returns_like_a_usage(attempt, function->type);
}

// A `goto` from further up already passes every declaration that one from the site would.
static bool may_jump(const Attempt *attempt) {
    const Site *site = attempt->site;
    const Vicinity *vicinity = vicinity_of(attempt->fixer, site);
    const UsageList *usages =
        usages_in_file(attempt->fixer->scope->project, attempt->fixer->scope->file);
    array_each (each, usages) {
        const Usage *usage = *each;
        if (usage->phrase.name != attempt->fit->phrase.name || !is_in_same_body(usage, vicinity))
            continue;

        bool passes_more = usage->offset < site->begin || !attempt->fixer->is_cxx;
        bool reaches_label = passes_more && site->begin < usage->enclosure->first_label &&
                             !(site->surroundings & IN_NO_THROW);
        bool shares_loop = usage->loop == vicinity->loop;
        if (attempt->fit->check.labels.count ? reaches_label : shares_loop) return true;
    }
    return false;
}

static bool throws_into_c(const Attempt *attempt) {
    if (attempt->fit->is_in_settings ||
        !vicinity_of(attempt->fixer, attempt->site)->enclosure.is_extern_c)
        return false;

    const UsageList *usages =
        usages_of_name(attempt->fixer->scope->project, attempt->fit->phrase.name);
    array_each (each, usages)
        if ((*each)->enclosure->is_extern_c) return false;
    return true;
}

const char *leaving_fault(const Attempt *attempt) {
    const Site *site = attempt->site;
    const Check *check = &attempt->fit->check;
    bool throws =
        check->throws || (check->reaction & REACTION_THROWS) || check->manner == MANNER_THROWS;
    if (throws && (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)))
        return "it throws, and nothing may throw here";
    if (throws && throws_into_c(attempt)) return "it throws, and C may call this function";

    if (check->labels.count || check->manner == MANNER_JUMPS)
        return may_jump(attempt)
                   ? NULL
                   : "it jumps, and no use of it in this function shows that it could from here";
    return check->returns && !may_return(attempt) ? "its `return` does not suit this function"
                                                  : NULL;
}
