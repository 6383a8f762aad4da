// A use nearby proves much of it. The rest is read from the check's expansion and its other uses.
#include "fix/needs.h"

#include "fix/vicinity.h"
#include "names/visible.h"

static bool has_local(const Site *site, const Symbol *name) {
    array_each (local, site->placement.locals)
        if (local->name == name && local->offset < site->begin) return true;
    return false;
}

static bool stands_within(const Declaration *function, const Symbol *owner) {
    for (const Nest *nest = function ? function->nest : NULL; nest; nest = nest->outer)
        if (nest->name == owner) return true;
    return false;
}

static bool is_in_reach(const Attempt *attempt, Called called) {
    const Declaration *function = attempt->site->placement.function;
    const Declarations *declarations = &namesakes_of(attempt->defining, called.name)->all;
    if (!declarations->count || called.is_qualified || attempt->fit->is_used_in_function)
        return true;

    array_each (each, declarations)
        if (!(*each)->nest || stands_within(function, owner_of(*each))) return true;
    return visible_names(attempt->defining, called.name, NULL, function ? function->nest : NULL)
        .declarations.count;
}

// A function that the check calls must be declared by then, and must not be the site's own.
static bool may_call(const Attempt *attempt, Called called) {
    const Site *site = attempt->site;
    const Declaration *function = site->placement.function;
    if (called.name == attempt->fit->phrase.name &&
        vicinity_local(vicinity_of(attempt->fixer, site), called.name))
        return attempt->fit->phrase.is_local;
    if ((function && function->name == called.name) ||
        (!called.is_qualified && has_local(site, called.name)))
        return false;

    const Declarations *declarations = &namesakes_of(attempt->defining, called.name)->all;
    bool is_declared = !declarations->count || site->placement.home;
    Text name = called.name->text;
    bool is_about_errors = called.name->is_cuda &&
                           (text_contains(name, "GetError") || text_ends_with(name, "LastError"));
    bool runs_on_device = is_about_errors || text_among(name, "printf assert __trap");
    array_each (each, declarations) {
        is_declared |=
            (*each)->file != attempt->fixer->scope->file || (*each)->offset < site->begin;
        runs_on_device |= (*each)->runs_on_device;
    }
    return is_declared && is_in_reach(attempt, called) &&
           (runs_on_device || !(site->surroundings & IN_DEVICE_CODE));
}

static bool is_member(const Attempt *attempt, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(attempt->defining, name);
    return namesakes->all.count && !namesakes->free.count;
}

static bool needs_object(const Attempt *attempt) {
    const Check *check = &attempt->fit->check;
    bool needs = check->uses_this;
    array_each (name, &check->names)
        needs |= is_member(attempt, *name) && !text_is_capitals((*name)->text) &&
                 !symbol_among(*name, "stderr stdout") &&
                 !vicinity_local(vicinity_of(attempt->fixer, attempt->site), *name);
    array_each (called, &check->functions)
        needs |= !called->is_qualified && called->name == attempt->fit->phrase.name &&
                 is_member(attempt, called->name);
    return needs;
}

// A member of the same class uses it, which has no more of the object than the site's function.
static bool has_object(const Attempt *attempt) {
    const Enclosure *own = &vicinity_of(attempt->fixer, attempt->site)->enclosure;
    const UsageList *usages =
        usages_of_name(attempt->fixer->scope->project, attempt->fit->phrase.name);
    array_each (each, usages) {
        const Enclosure *other = (*each)->enclosure;
        bool has_less =
            other->is_static || (!own->is_static && (other->is_const || !own->is_const));
        if (other->owner == own->owner && !other->is_lambda && !own->is_lambda && has_less)
            return true;
    }
    return attempt->fit->is_used_in_body;
}

// `rank` in `printf("%d", rank)`, if that is a local wherever the check is used.
static bool lacks_variable(const Attempt *attempt, const Symbol *name) {
    if (name->is_cuda || text_is_capitals(name->text) ||
        vicinity_local(vicinity_of(attempt->fixer, attempt->site), name))
        return false;
    if (symbol_among(name, "stderr stdout cerr cout endl") ||
        namesakes_of(attempt->defining, name)->all.count)
        return false;

    const UsageList *usages =
        usages_of_name(attempt->fixer->scope->project, attempt->fit->phrase.name);
    array_each (each, usages)
        if (!symbols_have(&(*each)->enclosure->locals, name)) return false;
    return usages->count > 0;
}

// `err` in `err = (call)`
static bool may_set(const Attempt *attempt, const Symbol *name) {
    const Local *local = vicinity_local(vicinity_of(attempt->fixer, attempt->site), name);
    if (!local)
        return !has_local(attempt->site, name) && namesakes_of(attempt->defining, name)->all.count;

    Type type = local->variable.type;
    bool is_other =
        type.is_const || type.is_pointer || symbol_among(type.name, "float double bool size_t");
    return attempt->fit->is_used_in_body ||
           (!is_other && (local->parameter < 0 || type_library(attempt->fixer->scope, type, NULL)));
}

static bool includes_standard_header(const Attempt *attempt) {
    Arena scratch = {0};
    const Scope *scope =
        scope_of_includes(&scratch, attempt->defining->project, attempt->fit->home);
    bool includes = false;
    array_each (way, &scope->ways)
        array_each (include, &(*way)->file->includes)
            includes |= include->angled && !is_toolkit_header(include->name);
    arena_free(&scratch);
    return includes;
}

// A header that includes nothing leaves the standard library to its includers.
static bool lacks_standard_header(const Attempt *attempt) {
    const Scope *scope = attempt->fixer->scope;
    const Check *check = &attempt->fit->check;
    const Fit *fit = attempt->fit;
    if (!fit->home || fit->home == scope->file || fit->is_used_in_file ||
        scope_includes(scope, "iostream"))
        return false;
    if (fit->is_in_settings && attempt->defining == scope) return false;

    bool lacks = check->uses_cxx_streams ||
                 (check->uses_exceptions && !scope_includes(scope, "stdexcept")) ||
                 (check->uses_c_streams && !scope_includes(scope, "stdio.h") &&
                  !scope_includes(scope, "cstdio"));
    return lacks && !includes_standard_header(attempt);
}

static const char *names_fault(const Attempt *attempt) {
    const Site *site = attempt->site;
    const Check *check = &attempt->fit->check;
    if (site->placement.home && symbols_have(&check->macros, site->placement.home->name))
        return "the site is a part of it";
    if (lacks_standard_header(attempt))
        return "it needs a standard header that is not included here";
    if (needs_object(attempt) && !has_object(attempt))
        return "it needs an object that this function does not have";

    bool has_variables = true;
    array_each (variable, &check->variables)
        has_variables = has_variables && may_set(attempt, *variable);
    array_each (name, &check->names)
        has_variables = has_variables && !lacks_variable(attempt, *name);
    if (!has_variables) return "it needs a variable that is not here";

    array_each (called, &check->functions)
        if (!may_call(attempt, *called)) return "it calls a function that cannot be called here";

    // `int err = f(&err)`
    array_each (local, &check->locals)
        if (attempt->fit->phrase.kind != AFTER_LAUNCH &&
            symbols_have(&site->placement.mentioned, *local))
            return "it declares a name that the site uses";
    return NULL;
}

const char *needs_fault(const Attempt *attempt) {
    const Site *site = attempt->site;
    const Check *check = &attempt->fit->check;
    if (check->needs_cxx && !attempt->fixer->is_cxx && !attempt->fit->is_used_in_file)
        return "it needs C++";
    if (check->needs_host && (site->surroundings & IN_DEVICE_CODE))
        return "it cannot run on the device";
    return names_fault(attempt);
}
