// A use nearby proves much of it. The rest is read from the check's expansion and its other uses.
#include "fix/needs.h"

#include "flow/node.h"
#include "names/visible.h"

typedef struct {
    Fixer *fixer;
    const Site *site;
    const Fit *fit;
    const Check *check;
    Scope *defining;
} Trial;

static bool has_local(const Site *site, const Symbol *name) {
    array_each (local, site->placement.locals)
        if (local->name == name && local->offset < site->begin) return true;
    return false;
}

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
        if (home && scope_way(trial->defining, home)) return true;
    }
    return false;
}

// Whether the check's `return` compiles in the site's function, and means there what it should.
static bool may_return(const Trial *trial) {
    const Site *site = trial->site;
    const Declaration *function = site->placement.function;
    if (!function || (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) ||
        function->type.is_reference)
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

// A jump from further up already passes every declaration that one from the site would.
static bool may_jump(const Trial *trial) {
    const Site *site = trial->site;
    if (!site->placement.function || !trial->check->labels.count ||
        (site->surroundings & IN_NO_THROW))
        return false;

    const UsageList *usages =
        usages_in_file(trial->fixer->scope->project, trial->fixer->scope->file);
    array_each (each, usages) {
        const Usage *usage = *each;
        if (usage->phrase.name == trial->fit->phrase.name && is_in_same_function(usage, site) &&
            usage->offset < site->begin && site->begin < usage->enclosure->first_label)
            return true;
    }
    return false;
}

static bool stands_within(const Declaration *function, const Symbol *owner) {
    for (const Nest *nest = function ? function->nest : NULL; nest; nest = nest->outer)
        if (nest->name == owner) return true;
    return false;
}

static bool is_in_reach(const Trial *trial, Called called) {
    const Declaration *function = trial->site->placement.function;
    const Declarations *declarations = &namesakes_of(trial->defining, called.name)->all;
    if (!declarations->count || called.is_qualified || trial->fit->is_used_in_function) return true;

    array_each (each, declarations)
        if (!(*each)->nest || stands_within(function, owner_of(*each))) return true;
    return visible_names(trial->defining, called.name, NULL, function ? function->nest : NULL)
        .declarations.count;
}

// A function that the check calls must be declared by then, and must not be the site's own.
static bool may_call(const Trial *trial, Called called) {
    const Site *site = trial->site;
    const Declaration *function = site->placement.function;
    if ((function && function->name == called.name) ||
        (!called.is_qualified && has_local(site, called.name)))
        return false;

    const Declarations *declarations = &namesakes_of(trial->defining, called.name)->all;
    bool is_declared = !declarations->count || site->placement.home;
    Text name = called.name->text;
    bool is_about_errors = called.name->is_cuda &&
                           (text_contains(name, "GetError") || text_ends_with(name, "LastError"));
    bool runs_on_device = is_about_errors || text_among(name, "printf assert __trap");
    array_each (each, declarations) {
        is_declared |= (*each)->file != trial->fixer->scope->file || (*each)->offset < site->begin;
        runs_on_device |= (*each)->runs_on_device;
    }
    return is_declared && is_in_reach(trial, called) &&
           (runs_on_device || !(site->surroundings & IN_DEVICE_CODE));
}

static bool is_foreign_member(const Trial *trial, const Symbol *name) {
    const Declaration *function = trial->site->placement.function;
    const Namesakes *namesakes = namesakes_of(trial->defining, name);
    if (namesakes->free.count) return false;

    bool is_member = false;
    array_each (each, &namesakes->all) is_member |= (*each)->kind == DECLARED_VARIABLE;
    return is_member && !(function && owner_of(function) &&
                          visible_members(trial->fixer->scope, name, owner_of(function)).count);
}

// `rank` in `printf("%d", rank)`, if that is a local or a member where the check is used.
static bool lacks_variable(const Trial *trial, const Symbol *name) {
    if (name->is_cuda || text_is_capitals(name->text) || has_local(trial->site, name)) return false;
    if (is_foreign_member(trial, name) && !trial->fit->is_used_in_function) return true;
    if (symbol_among(name, "stderr stdout cerr cout endl") ||
        namesakes_of(trial->defining, name)->all.count)
        return false;

    const UsageList *usages = usages_of_name(trial->fixer->scope->project, trial->fit->phrase.name);
    array_each (each, usages)
        if (!symbols_have(&(*each)->enclosure->locals, name)) return false;
    return usages->count > 0;
}

// A header that includes nothing leaves it to its includers to declare the streams.
static bool lacks_streams(const Trial *trial) {
    const Scope *scope = trial->fixer->scope;
    const Check *check = trial->check;
    if (trial->defining == scope || !(check->uses_c_streams || check->uses_cxx_streams))
        return false;

    array_each (way, &trial->defining->ways)
        array_each (include, &(*way)->file->includes)
            if (include->angled && !is_toolkit_header(include->name)) return false;
    if (scope_includes(scope, "iostream")) return false;
    return check->uses_cxx_streams ||
           !(scope_includes(scope, "stdio.h") || scope_includes(scope, "cstdio"));
}

static const char *names_fault(const Trial *trial) {
    const Site *site = trial->site;
    const Check *check = trial->check;
    if (site->placement.home && symbols_have(&check->macros, site->placement.home->name))
        return "the site is a part of it";
    if (lacks_streams(trial)) return "it needs a standard header that is not included here";

    bool has_variables = true;
    array_each (variable, &check->variables)
        has_variables &= has_local(site, *variable) && !site->placement.home;
    array_each (name, &check->names) has_variables = has_variables && !lacks_variable(trial, *name);
    if (!has_variables) return "it needs a variable that is not here";

    array_each (called, &check->functions)
        if (!may_call(trial, *called)) return "it calls a function that cannot be called here";

    // `int err = f(&err)`
    array_each (local, &check->locals)
        if (trial->fit->phrase.kind != AFTER_LAUNCH &&
            symbols_have(&site->placement.mentioned, *local))
            return "it declares a name that the site uses";
    return NULL;
}

const char *needs_fault(Fixer *fixer, const Site *site, const Fit *fit, Scope *defining) {
    const Check *check = &fit->check;
    Trial trial = {fixer, site, fit, check, defining};
    bool throws =
        check->throws || (check->reaction & REACTION_THROWS) || check->manner == MANNER_THROWS;
    if (check->needs_cxx && !fixer->is_cxx && !fit->is_used_in_file) return "it needs C++";
    if (check->needs_host && (site->surroundings & IN_DEVICE_CODE))
        return "it cannot run on the device";
    if (throws && (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)))
        return "it throws, and nothing may throw here";

    if (check->labels.count || check->manner == MANNER_JUMPS) {
        if (!may_jump(&trial)) return "it jumps to a place that cannot be reached from here";
    } else if (check->returns && !may_return(&trial)) {
        return "its `return` does not suit this function";
    }
    return names_fault(&trial);
}
