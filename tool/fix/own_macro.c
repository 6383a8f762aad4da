// Finds the definition that the site would get, and holds what it does against the site.
#include "fix/own_macro.h"

#include "base/bytes.h"
#include "fix/include_line.h"
#include "fix/leaving.h"
#include "fix/needs.h"
#include "fix/porting.h"
#include "fix/vicinity.h"
#include "flow/node.h"
#include "macros/lookup.h"
#include "names/visible.h"

typedef struct {
    Fixer *fixer;
    const Site *site;
    Form form;
    const Nominee *nominee;
    Scope *defining; // where the check's names are looked up
    bool is_used_on_library;
    bool may_borrow; // from the includers of a header that cannot gain the include
    Fit fit;
} Trial;

static bool has_include_between(const Fixer *fixer, uint32_t begin, uint32_t end) {
    array_each (include, &fixer->scope->file->includes)
        if (begin < include->offset && include->offset < end) return true;
    return false;
}

// A use in code that is compiled whenever the site is, with nothing included in between, shows that
// the name is in force.
static void find_proof(Trial *trial) {
    const Site *site = trial->site;
    const Scope *scope = trial->fixer->scope;
    const UsageList *usages = usages_in_file(scope->project, scope->file);
    array_each (each, usages) {
        const Usage *usage = *each;
        const KnownCheck *known = usage->phrase.name->check;
        bool is_its_twin = known && text_is(trial->fit.phrase.name->text, known->quiet);
        if ((usage->phrase.name != trial->fit.phrase.name && !is_its_twin) ||
            !condition_follows(usage->arm->condition, site->placement.arm->condition) ||
            (!site->placement.home &&
             has_include_between(trial->fixer, site->begin, usage->offset)))
            continue;

        // Other files may use a header's macro without the check in sight.
        if (site->placement.home && source_is_header(scope->file->path) &&
            usage->offset > site->begin)
            continue;
        trial->fit.is_used_in_file = true;
        trial->fit.is_used_in_function |= is_in_same_function(usage, site);
        trial->fit.is_used_in_body |= is_in_same_body(usage, vicinity_of(trial->fixer, site));
        trial->is_used_on_library |= usage->library == site->library;
    }
}

static bool is_named_before(const Trial *trial) {
    const Site *site = trial->site;
    array_each (token, &trial->fixer->scope->unit->layout.code) {
        if (token->begin >= site->begin || site->placement.home) break;
        if (token->symbol == trial->fit.phrase.name &&
            arm_encloses(token->arm, site->placement.arm))
            return true;
    }
    return false;
}

// `#ifdef __DRIVER_TYPES_H__` holds once the toolkit's header has been read.
static bool is_met_by_toolkit(const Trial *trial, const Definition *definition,
                              const Symbol *name) {
    bool is_guard = name && !definitions_of(trial->defining, name)->count &&
                    (text_ends_with(name->text, "_H__") || text_ends_with(name->text, "_h__") ||
                     text_ends_with(name->text, "_H_"));
    uint32_t offset =
        trial->defining == trial->fixer->scope ? definition->offset : trial->site->begin;
    return is_guard && (library_is_included_before(trial->fixer, trial->site->library, offset) ||
                        library_is_included_before(trial->fixer, LIBRARY_RUNTIME, offset));
}

static bool is_met_by_compiler(const Trial *trial, const Symbol *name) {
    const char *path = trial->fixer->scope->file->path;
    if (symbol_among(name, "__cplusplus")) return source_kind(path) != SOURCE_C;
    return symbol_among(name, "__CUDACC__") &&
           (file_is_for_cuda_compiler(path) || trial->site->kind == SITE_LAUNCH ||
            trial->fit.is_in_settings);
}

static bool is_always_defined(const Trial *trial, const InForce *in_force) {
    if (in_force->possible.count != 1 || trial->fit.is_used_in_file) return true;

    const Definition *definition = in_force->possible.items;
    const Condition *fact = definition->macro->condition;
    while (fact && fact->holds &&
           (is_met_by_compiler(trial, fact->test->name) ||
            is_met_by_toolkit(trial, definition, fact->test->name)))
        fact = fact->outer;
    return condition_holds_at(trial->fixer, trial->site, fact) || is_named_before(trial);
}

// What a header's other includers define is in its sight, but does not come with it.
static bool is_provided(const Trial *trial, const File *file) {
    if (trial->defining != trial->fixer->scope) return scope_reaches(trial->defining, file);
    if (trial->may_borrow) return file_comes_with_includers(trial->fixer, file);
    return trial->fit.is_used_in_file || file_is_reached(trial->fixer, trial->site, file);
}

static uint32_t offset_of_use(const Trial *trial) {
    bool is_in_place = trial->defining == trial->fixer->scope && !trial->site->placement.home;
    return is_in_place ? trial->site->begin : ANYWHERE;
}

// Returns whether the site can count on a definition or a declaration of the name.
static bool find_in(Trial *trial, Scope *defining) {
    const Phrase *phrase = &trial->fit.phrase;
    trial->defining = defining;
    InForce in_force = definitions_at(trial->fixer->arena, defining, phrase->name,
                                      offset_of_use(trial), trial->site->placement.arm->condition);

    const char *fault = is_always_defined(trial, &in_force) ? NULL : "some builds do not define it";
    bool is_qualified = strchr(phrase->head, ':');
    size_t given = 1;
    for (const char *byte = phrase_key(trial->fixer->arena, phrase); *byte; byte++)
        given += *byte == ',';
    array_each (each, &in_force.possible) {
        const Macro *macro = each->macro;
        if (!trial->fit.home && is_provided(trial, macro->file)) trial->fit.home = macro->file;
        if (phrase->kind != AFTER_LAUNCH && macro->parameters.count > given + macro->is_variadic)
            fault = "it takes more arguments";
        if (is_qualified && (!macro->body.count || macro->body.items->kind != TOKEN_NAME))
            fault = "it takes no qualifier here";
        trial->fit.needs_parentheses |= !macro->is_variadic;
    }

    const Declarations *functions = &namesakes_of(defining, phrase->name)->all;
    for (size_t i = 0; !in_force.possible.count && !trial->fit.home && i < functions->count; i++)
        if (is_provided(trial, functions->items[i]->file))
            trial->fit.home = functions->items[i]->file;
    if (trial->fit.home) trial->fit.fault = fault;
    return trial->fit.home != NULL;
}

static bool is_defined_too_late(const Trial *trial) {
    return map_get(&trial->fixer->scope->file->macros_by_name, MAP_KEY(trial->fit.phrase.name));
}

// A check from outside is in sight if the file has all the outside headers that a user of it has.
static bool has_includes_of(const Trial *trial, File *user) {
    Arena scratch = {0};
    Project *project = trial->fixer->scope->project;
    Scope *scope = scope_of_includes(&scratch, project, user);
    bool has = !source_is_header(user->path) || scope_reaches(trial->fixer->scope, user);
    array_each (way, &scope->ways) {
        const File *file = (*way)->file;
        for (size_t i = 0; has && i < file->includes.count; i++) {
            const char *name = file->includes.items[i].name;
            bool is_standard =
                !strchr(name, '.') || (file->includes.items[i].angled && !strchr(name, '/') &&
                                       text_starts_with(text_of(name), "std"));
            has = file->included[i].count || is_standard || is_toolkit_header(name) ||
                  outside_header_is_reached(trial->fixer, trial->site, name);
        }
    }
    arena_free(&scratch);
    return has;
}

static OwnHeader header_for(const Trial *trial) {
    Fixer *fixer = trial->fixer;
    const Nominee *nominee = trial->nominee;
    const KnownCheck *known = nominee->phrase.name->check;
    if (nominee->is_in_settings && (fixer->settings->macros.include || !known))
        return own_header_of_settings(fixer, trial->site);

    const Record *record =
        nominee->example ? record_of(fixer->scope->project, nominee->example) : nominee->record;
    if (record && record->file) return own_header_of_project(fixer, trial->site, record->file);
    if (nominee->example && !(known && *known->headers) &&
        has_includes_of(trial, nominee->example->file))
        return (OwnHeader){0};
    if (known) return own_header_of_known(fixer, trial->site, known);
    return (OwnHeader){.fault = "no use in this file shows it to be in sight"};
}

// Sets `defining` and `home`, and the header that the file must gain. Returns NULL, or the fault.
static const char *find_definition(Trial *trial) {
    Scope *scope = trial->fixer->scope;
    Fit *fit = &trial->fit;
    if (find_in(trial, scope)) return fit->fault;
    if (is_defined_too_late(trial)) return "it is not defined at this place in the file";

    bool is_from_outside = !definitions_of(scope, fit->phrase.name)->count;
    fit->needs_parentheses = true;
    if (is_from_outside && (fit->is_used_in_file || is_named_before(trial))) return NULL;

    fit->header = header_for(trial);
    if (fit->header.fault && !trial->fit.is_in_settings) {
        trial->may_borrow = true;
        if (find_in(trial, scope)) fit->header = (OwnHeader){0};
        return trial->fit.home ? fit->fault : fit->header.fault;
    }
    if (fit->header.fault || !fit->header.scope) return fit->header.fault;
    fit->needs_parentheses = false;
    return find_in(trial, fit->header.scope) ? fit->fault : "its header does not define it";
}

// An overload for each library may stand under the guard of that library's header, which must then
// be included first.
static bool library_comes_first(const Trial *trial) {
    const Way *way = scope_way(trial->fixer->scope, trial->fit.home);
    Library library = trial->site->library;
    bool comes_with_another = !library_is_included_before(trial->fixer, library, UINT32_MAX);
    return !way || comes_with_another ||
           library_is_included_before(trial->fixer, library, way->offset);
}

static bool takes_library(const Trial *trial) {
    const Site *site = trial->site;
    const Nominee *nominee = trial->nominee;
    unsigned libraries = trial->fit.check.libraries;
    if (nominee->phrase.kind != AROUND_CALL || !site->library || nominee->is_in_settings)
        return true;
    if (libraries >> site->library & 1U) return true;

    // Behind a porting header, CUDA's status is HIP's.
    unsigned runtimes = 1U << LIBRARY_RUNTIME | 1U << LIBRARY_HIP;
    if (libraries)
        return library_has_slot(site->library) && (libraries & runtimes) &&
               trial->is_used_on_library;
    if (trial->is_used_on_library || !nominee->example) return true;

    // Projects give one name to different checks.
    const Record *record = record_of(trial->fixer->scope->project, nominee->example);
    return library_has_slot(site->library) ||
           (record->file == trial->fit.home && library_comes_first(trial));
}

// `on-error: throw` and `on-error: warn` say that this file must not end the program.
static bool breaks_policy(const Trial *trial) {
    OnError policy = trial->fixer->settings->on_error;
    unsigned reaction = trial->fit.home ? trial->fit.check.reaction : 0;
    if (!trial->fit.is_in_settings || trial->form != FORM_FATAL || policy == ON_ERROR_EXIT)
        return false;
    return (reaction & REACTION_ENDS) || (policy == ON_ERROR_WARN && (reaction & REACTION_THROWS));
}

// The settings vouch for a launch check, whose read may be hidden outside the project.
static const char *work_fault(const Trial *trial) {
    const Check *check = &trial->fit.check;
    PhraseKind kind = trial->fit.phrase.kind;
    bool is_vouched_for = trial->fit.is_in_settings && kind != AROUND_CALL;
    if (!check->is_whole || check->yields_status) return "it is no check";
    if (!check->runs_argument) return "it does not run its argument exactly once";
    if (!is_vouched_for && !check_acts(check, kind))
        return "it does not check in the default build";
    if (!takes_library(trial)) return "it is for another library's status";
    return breaks_policy(trial) ? "`on-error` forbids what it does" : NULL;
}

static const char *shape_fault(const Trial *trial) {
    const Placement *placement = &trial->site->placement;
    const Fit *fit = &trial->fit;
    bool may_stand = fit->phrase.kind == AFTER_LAUNCH
                         ? placement->is_statement
                         : fit->check.is_expression || placement->is_whole_statement;
    if (!may_stand) return "it is a statement, and the site is not";
    if (trial->site->is_statement_only && fit->phrase.kind == AROUND_LAUNCH &&
        fit->check.is_expression)
        return "it takes an expression, and the site is a statement";

    bool is_quiet = !(trial->site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) ||
                    trial->fit.home || fit->check.manner != MANNER_UNKNOWN;
    return is_quiet || fit->is_used_in_function ? NULL : "it may throw, and nothing may throw here";
}

static bool is_behind_porting_header(const Trial *trial) {
    const Fit *fit = &trial->fit;
    Text tail = text_of(fit->phrase.tail);
    if (fit->phrase.kind != AFTER_LAUNCH || !tail.length) return false;

    Symbol *read =
        symbol_of(&trial->fixer->scope->project->symbols, text_slice(tail, 1, skip_name(tail, 1)));
    return porting_lacks(trial->fixer, trial->site, read);
}

// `check` is `lib::check` outside its namespace.
static void qualify(Trial *trial) {
    Phrase *phrase = &trial->fit.phrase;
    const Declaration *function = trial->site->placement.function;
    const Declarations *free = &namesakes_of(trial->defining, phrase->name)->free;
    if (!free->count || strchr(phrase->head, ':') || trial->fit.is_in_settings ||
        trial->fit.is_used_in_function || !function ||
        definitions_of(trial->defining, phrase->name)->count ||
        visible_names(trial->defining, phrase->name, NULL, function->nest).declarations.count)
        return;

    for (const Nest *nest = free->items[0]->nest; nest; nest = nest->outer)
        if (nest->name)
            phrase->head =
                arena_printf(trial->fixer->arena, "%s::%s", nest->name->text.bytes, phrase->head);
}

Fit own_macro_fit(Fixer *fixer, const Judgement *judgement, const Nominee *nominee) {
    const Site *site = &judgement->site;
    Trial trial = {.fixer = fixer,
                   .site = site,
                   .form = judgement->verdict.form,
                   .nominee = nominee,
                   .fit = {.phrase = nominee->phrase, .is_in_settings = nominee->is_in_settings}};
    Fit *fit = &trial.fit;
    fit->omits_semicolon = nominee->example && !nominee->example->has_semicolon &&
                           nominee->example->phrase.kind == AFTER_LAUNCH;
    find_proof(&trial);
    const Usage *example = nominee->example;
    bool is_out_of_place = example && fit->phrase.is_local &&
                           (example->file != fixer->scope->file ||
                            !is_in_same_body(example, vicinity_of(fixer, site)));
    fit->fault =
        is_out_of_place ? "it names a variable of another function" : find_definition(&trial);
    if (fit->fault) return *fit;

    qualify(&trial);
    fit->check = check_read(fixer->arena, trial.defining, &fit->phrase, offset_of_use(&trial),
                            site->placement.arm);
    fit->fault = work_fault(&trial);
    if (!fit->fault) fit->fault = shape_fault(&trial);

    Attempt attempt = {fixer, site, fit, trial.defining};
    if (!fit->fault) fit->fault = needs_fault(&attempt);
    if (!fit->fault) fit->fault = leaving_fault(&attempt);
    if (!fit->fault && is_behind_porting_header(&trial)) fit->fault = PORTING_FAULT;
    return *fit;
}
