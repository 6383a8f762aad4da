// Holds what a check does and needs against what a site allows and offers.
#include "fix/own_macro.h"

#include "base/bytes.h"
#include "checks/check.h"
#include "fix/own_header.h"
#include "flow/node.h"
#include "macros/lookup.h"

typedef struct {
    Fixer *fixer;
    const Site *site;
    Form form;
    const char *text;
    bool goes_around;
    const Symbol *name;
    Scope *defining; // where the check's names are looked up
} Trial;

static bool has_local(const Site *site, const Symbol *name) {
    array_each (local, site->placement.locals)
        if (local->name == name && local->offset < site->begin) return true;
    return false;
}

// Whether the check's `return` compiles in the site's function, and means there what it should.
static bool may_return(const Trial *trial, unsigned returns) {
    const Site *site = trial->site;
    const Declaration *function = site->placement.function;
    if (!returns) return true;
    if (!function || (site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) ||
        function->type.is_pointer || function->type.is_reference)
        return false;

    unsigned allowed = 0;
    if (symbol_among(function->type.name, "void")) allowed = RETURNS_NOTHING;
    if (symbol_among(function->type.name, "bool")) allowed = RETURNS_BOOL;
    if (symbol_among(function->type.name, "int")) allowed = RETURNS_NUMBER;
    if (site->placement.result == (site->kind == SITE_LAUNCH ? LIBRARY_RUNTIME : site->library))
        allowed = RETURNS_STATUS;
    return returns == allowed;
}

// `on-error: throw` and `on-error: warn` say that this file must not end the program.
static bool breaks_policy(const Trial *trial, const Check *check) {
    OnError policy = trial->fixer->settings->on_error;
    if (trial->form != FORM_FATAL || policy == ON_ERROR_EXIT) return false;
    return (check->reaction & REACTION_ENDS) ||
           (policy == ON_ERROR_WARN && (check->reaction & REACTION_THROWS));
}

static bool stands_within(const Declaration *function, const Symbol *owner) {
    for (const Nest *nest = function ? function->nest : NULL; nest; nest = nest->outer)
        if (nest->name == owner) return true;
    return false;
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
    bool is_in_reach = !declarations->count || called.is_qualified;
    bool runs_on_device =
        symbol_among(called.name, "printf assert __trap cudaGetErrorString cudaGetErrorName "
                                  "cudaGetLastError cudaPeekAtLastError");
    array_each (each, declarations) {
        is_declared |= (*each)->file != trial->fixer->scope->file || (*each)->offset < site->begin;
        is_in_reach |= !(*each)->nest || stands_within(function, owner_of(*each));
        runs_on_device |= (*each)->runs_on_device;
    }
    return is_declared && is_in_reach && (runs_on_device || !(site->surroundings & IN_DEVICE_CODE));
}

// A header that includes nothing leaves it to its includers to declare the streams.
static bool lacks_streams(const Trial *trial, const Check *check) {
    const Scope *scope = trial->fixer->scope;
    if (trial->defining == scope || !(check->uses_c_streams || check->uses_cxx_streams))
        return false;

    array_each (way, &trial->defining->ways)
        array_each (include, &(*way)->file->includes)
            if (include->angled && !is_toolkit_header(include->name)) return false;
    if (scope_includes(scope, "iostream")) return false;
    return check->uses_cxx_streams ||
           !(scope_includes(scope, "stdio.h") || scope_includes(scope, "cstdio"));
}

static bool has_its_names(const Trial *trial, const Check *check) {
    const Site *site = trial->site;
    bool has = !site->placement.home || !symbols_have(&check->macros, site->placement.home->name);
    array_each (variable, &check->variables)
        has &= has_local(site, *variable) && !site->placement.home;
    array_each (called, &check->functions) has &= may_call(trial, *called);

    // `int err = f(&err)`
    array_each (local, &check->locals)
        has &= !trial->goes_around || !symbols_have(&site->placement.mentioned, *local);
    return has;
}

static bool suits(const Trial *trial, const Check *check) {
    const Site *site = trial->site;
    if (!check->is_whole || check->yields_status || breaks_policy(trial, check) ||
        lacks_streams(trial, check))
        return false;
    if (trial->goes_around &&
        !(check->runs_argument && (check->reads_argument || site->kind == SITE_LAUNCH)))
        return false;

    if (check->needs_cxx && !trial->fixer->is_cxx) return false;
    if (check->needs_host && (site->surroundings & IN_DEVICE_CODE)) return false;
    if ((check->throws || (check->reaction & REACTION_THROWS)) &&
        !site_may_throw(trial->fixer, site))
        return false;
    return may_return(trial, check->returns) && has_its_names(trial, check);
}

// An earlier use, in code that is compiled whenever the site is, shows that the name is in force.
static bool is_used_before(const Trial *trial) {
    const Site *site = trial->site;
    array_each (token, &trial->fixer->scope->unit->layout.code) {
        if (token->begin >= site->begin || site->placement.home) break;
        if (token->symbol == trial->name && arm_encloses(token->arm, site->placement.arm))
            return true;
    }
    return false;
}

// The site needs `__CUDACC__` and `__cplusplus` anyway.
static bool is_always_defined(const Trial *trial, const InForce *in_force) {
    if (in_force->possible.count != 1) return true;

    const Condition *fact = in_force->possible.items->macro->condition;
    while (fact && fact->holds && symbol_among(fact->test->name, "__CUDACC__ __cplusplus"))
        fact = fact->outer;
    return condition_follows(fact, trial->site->placement.arm->condition) || is_used_before(trial);
}

// What a header's other includers define is in its sight, but does not come with it.
static bool is_provided(const Trial *trial, const File *file) {
    if (trial->defining == trial->fixer->scope)
        return file_is_reached(trial->fixer, trial->site, file);
    return scope_reaches(trial->defining, file);
}

// Returns whether the site can count on a definition or a declaration of the name.
static bool try_in(Trial *trial, Scope *defining, Fit *fit) {
    Arena *arena = trial->fixer->arena;
    const Site *site = trial->site;
    trial->defining = defining;
    uint32_t offset =
        defining == trial->fixer->scope && !site->placement.home ? site->begin : ANYWHERE;
    InForce in_force =
        definitions_at(arena, defining, trial->name, offset, site->placement.arm->condition);

    bool is_found = false;
    bool takes_one = true;
    array_each (each, &in_force.possible) {
        is_found |= is_provided(trial, each->macro->file);
        takes_one &= each->macro->parameters.count <= 1U + each->macro->is_variadic;
        fit->needs_parentheses |= !each->macro->is_variadic;
    }
    const Declarations *functions = &namesakes_of(defining, trial->name)->all;
    for (size_t i = 0; !in_force.possible.count && i < functions->count; i++)
        is_found |= is_provided(trial, functions->items[i]->file);
    if (!is_found) return false;

    Check check = (trial->goes_around ? check_around : check_as_written)(
        arena, defining, trial->text, offset, site->placement.arm);
    fit->fits = (takes_one || !trial->goes_around) && is_always_defined(trial, &in_force) &&
                suits(trial, &check);
    fit->is_expression = check.is_expression;
    fit->is_one_statement = check.is_one_statement;
    fit->declares = check.declares;
    return true;
}

static bool is_undefined_here(const Trial *trial) {
    const Macros *own = map_get(&trial->fixer->scope->file->macros_by_name, MAP_KEY(trial->name));
    return own && own->items[0]->is_undefinition;
}

Fit own_macro_fit(Fixer *fixer, const Judgement *judgement, const char *text, bool goes_around) {
    const Site *site = &judgement->site;
    const Symbol *name = symbol_of(&fixer->scope->project->symbols,
                                   text_slice(text_of(text), 0, skip_name(text_of(text), 0)));
    Trial trial = {fixer, site, judgement->verdict.form, text, goes_around, name, NULL};
    Fit fit = {0};
    if (try_in(&trial, fixer->scope, &fit) || is_undefined_here(&trial)) return fit;

    // One that is defined outside the project may be any statement that needs the host.
    Fit unknown = {.fits = !(site->surroundings & (IN_DEVICE_CODE | IN_DESTRUCTOR | IN_NO_THROW)),
                   .needs_parentheses = true};
    if (!definitions_of(fixer->scope, name)->count && is_used_before(&trial)) return unknown;

    OwnHeader header = own_header_for(fixer, site);
    if (!header.is_usable || (header.scope && !try_in(&trial, header.scope, &fit))) return (Fit){0};
    if (!header.scope) fit = unknown;
    fit.needs_include = !header.is_reached;
    return fit;
}
