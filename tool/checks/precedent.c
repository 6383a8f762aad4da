// Bytes show which files may hand the function on, tokens show to what, and an expansion shows
// whether that is a check.
#include "checks/precedent.h"

#include "api/system.h"
#include "checks/status_test.h"
#include "macros/lookup.h"
#include "macros/variant.h"
#include "names/link.h"
#include "names/visible.h"
#include "project/inner_calls.h"
#include "syntax/expression.h"

enum { PLACES_NEEDED = 3 };

// `wd::engage`
typedef struct {
    const Symbol *qualifier, *name;
} Spelled;

// A place that hands the function's result on.
typedef struct {
    const File *file;
    Spelled check; // without a name where the place compares the result with success itself
    const File *check_file; // that defines or declares the check, or NULL
    bool has_more_arguments;
    uint32_t offset; // of the function's name, or of the variable that holds its result
} Handover;

typedef Array(Handover) Handovers;

// What the project does with one function. Each step can rule it out.
typedef struct {
    bool is_ruled_out, is_counted, is_searched;
    Handovers checked;
} Precedent;

static Spelled spelled_at(const Token *tokens, int name) {
    bool is_qualified =
        name >= 2 && token_is(&tokens[name - 1], "::") && tokens[name - 2].kind == TOKEN_NAME;
    return (Spelled){is_qualified ? tokens[name - 2].symbol : NULL, tokens[name].symbol};
}

static bool is_same(Spelled a, Spelled b) {
    return a.name == b.name && a.qualifier == b.qualifier;
}

// The first of its qualifiers, or else the name.
static int start_of(const Token *tokens, int name) {
    while (name >= 1 && token_is(&tokens[name - 1], "::"))
        name -= name >= 2 && tokens[name - 2].kind == TOKEN_NAME ? 2 : 1;
    return name;
}

// The `(` that the `)` here closes, or 0.
static int opening_of(const Token *tokens, int close) {
    int at = close;
    for (int depth = 1; at > 0 && depth > 0;) {
        at--;
        depth += (tokens[at].mark == ')') - (tokens[at].mark == '(');
    }
    return at;
}

// `case 1:`, and not `is_done ? 0 :`
static bool ends_label(const Token *tokens, int colon) {
    int at = colon - 1;
    while (at > 0 && (tokens[at].kind == TOKEN_NAME || tokens[at].kind == TOKEN_LITERAL ||
                      token_is(&tokens[at], "::")))
        at--;
    return at >= 0 && token_among(&tokens[at], "case default ; { }");
}

static bool begins_statement(const Token *tokens, int name) {
    int at = start_of(tokens, name) - 1;
    if (at < 0) return true;

    const Token *before = &tokens[at];
    if (before->mark == ':') return ends_label(tokens, at);
    if (before->mark == ')') {
        int open = opening_of(tokens, at);
        return open > 0 && (token_among(&tokens[open - 1], "if for while") ||
                            text_is_capitals(tokens[open - 1].text));
    }
    return before->mark == ';' || before->mark == '{' || before->mark == '}' ||
           before->kind == TOKEN_ARM_OPEN || before->kind == TOKEN_ARM_CLOSE ||
           (before->kind == TOKEN_KEYWORD && token_among(before, "else do"));
}

// Whether a `;` follows the arguments that open here.
static bool ends_statement(const Tokens *tokens, size_t open) {
    size_t at = open + 1;
    for (int depth = 1; at < tokens->count && depth > 0; at++)
        depth += (tokens->items[at].mark == '(') - (tokens->items[at].mark == ')');
    return at < tokens->count && tokens->items[at].mark == ';';
}

// Whether no file in sight gives it a body, or declares it with a result that is no status.
static bool may_be_from_outside(Scope *scope, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->all) {
        Type result = type_resolve(scope, (*each)->type, (*each)->nest);
        if ((*each)->kind != DECLARED_FUNCTION || (*each)->has_body || (*each)->in_class ||
            result.is_pointer || symbol_among(result.name, "void bool float double size_t"))
            return false;
    }
    return !definitions_of(scope, name)->count;
}

static bool has_body_elsewhere(Scope *scope, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->all)
        if (definitions_for(scope->project, *each)->count) return true;
    return false;
}

// The name of what takes the tokens as a whole argument, in a statement of its own; or -1.
static int taker_of(const Token *tokens, Range value, Range region) {
    while (tokens[value.begin - 1].mark == '(' && tokens[value.begin - 2].mark == '(' &&
           tokens[value.end].mark == ')')
        value = (Range){value.begin - 1, value.end + 1};

    int name = tokens[value.begin].parent - 1;
    bool is_argument =
        token_among(&tokens[value.begin - 1], "( ,") && token_among(&tokens[value.end], ") ,");
    bool is_taken = is_argument && range_holds(region, name) && tokens[name].kind == TOKEN_NAME &&
                    tokens[name + 1].mark == '(';
    return is_taken && begins_statement(tokens, name) ? name : -1;
}

// The second `status` in `status = call; CHECK(status);`, or an empty range.
static Range variable_after(const Token *tokens, Range call) {
    if (tokens[call.begin - 1].mark != '=' || tokens[call.end].mark != ';') return (Range){0, 0};

    int open = call.end + 1;
    while (tokens[open].kind == TOKEN_NAME || token_is(&tokens[open], "::")) open++;
    for (int i = open + 1; tokens[open].mark == '(' && i < tokens[open].partner; i++)
        if (tokens[i].symbol && tokens[i].symbol == tokens[call.begin - 2].symbol)
            return (Range){i, i + 1};
    return (Range){0, 0};
}

// `if (call != WD_SUCCESS)`, `if ((status = call) != WD_SUCCESS)` and
// `status = call; if (status != WD_SUCCESS)`
static bool is_compared_by_hand(const Token *tokens, Range call) {
    if (tokens[call.begin - 1].mark != '=') return is_compared_with_success(tokens, call);
    if (tokens[call.end].mark == ')')
        return tokens[call.end].partner >= 0 &&
               is_compared_with_success(tokens, (Range){tokens[call.end].partner, call.end + 1});
    if (tokens[call.end].mark != ';' || !token_is(&tokens[call.end + 1], "if")) return false;

    int open = call.end + 2;
    for (int i = open + 1; tokens[open].mark == '(' && i < tokens[open].partner; i++)
        if (tokens[i].symbol && tokens[i].symbol == tokens[call.begin - 2].symbol &&
            is_compared_with_success(tokens, (Range){i, i + 1}))
            return true;
    return false;
}

// MPI ends the job on an error by default, so projects test some of its calls and trust the rest.
static bool aborts_by_itself(Spelled function) {
    return text_starts_with(function.name->text, "MPI_");
}

static Handovers handovers_in(Arena *arena, const Token *tokens, Range region, Spelled function) {
    Handovers found = {0};
    for (int i = region.begin; i < region.end; i++) {
        if (tokens[i].symbol != function.name || !is_same(spelled_at(tokens, i), function) ||
            tokens[i + 1].mark != '(' || tokens[i + 1].partner < 0)
            continue;

        Range call = {start_of(tokens, i), tokens[i + 1].partner + 1};
        if (token_among(&tokens[call.begin - 1], ". ->")) continue;
        if (is_compared_by_hand(tokens, call) && !aborts_by_itself(function)) {
            array_push(arena, &found, (Handover){.offset = tokens[i].begin});
            continue;
        }

        Range variable = variable_after(tokens, call);
        int taker = taker_of(tokens, variable.end ? variable : call, region);
        if (taker < 0) continue;

        Handover handover = {.check = spelled_at(tokens, taker),
                             .has_more_arguments = argument_count(tokens, taker + 1) > 1,
                             .offset = tokens[variable.end ? variable.begin : i].begin};
        array_push(arena, &found, handover);
    }
    return found;
}

static bool is_checked(Scope *scope, const Code *code, const Handover *handover) {
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (token->begin != handover->offset || token->macro || token->kind != TOKEN_NAME ||
            !token->statement)
            continue;
        if (!handover->check.name || is_tested_as_status(scope, code, call_at(code, i).range))
            return true;
    }
    return false;
}

typedef struct {
    Arena *scratch;
    Scope *scope;
    Spelled function;
    Map seen; // the offsets of the file's places that count
    Handovers *checked;
} Search;

static const File *file_defining(Scope *scope, const Symbol *name) {
    const Definitions *macros = definitions_of(scope, name);
    if (macros->count) return macros->items->macro->file;

    const Declarations *functions = &namesakes_of(scope, name)->all;
    return functions->count ? functions->items[0]->file : NULL;
}

static void add_place(const Search *search, Handover handover) {
    Scope *scope = search->scope;
    handover.file = scope->file;
    if (handover.check.name) handover.check_file = file_defining(scope, handover.check.name);
    array_push(&scope->project->arena, search->checked, handover);
}

static void search_region(Search *search, const Region *region) {
    Scope *scope = search->scope;
    Tokens own = region_tokens(search->scratch, region);
    if (!own.count) return;

    Handovers handovers = handovers_in(search->scratch, own.items - region->tokens.begin,
                                       region->tokens, search->function);
    if (!handovers.count || !may_be_from_outside(scope, search->function.name)) return;

    // More places than are needed in one function add nothing.
    size_t enough = search->checked->count + PLACES_NEEDED;
    Variants variants = variants_of_region(scope, region);
    while (variants_next(&variants))
        array_each (each, &handovers)
            if (search->checked->count < enough && is_checked(scope, variants.current.code, each) &&
                map_add(search->scratch, &search->seen, MAP_KEY(each->offset)))
                add_place(search, *each);
}

static void search_project(Project *project, Spelled function, Handovers *checked) {
    Arena scratch = {0};
    Files files = files_with_inner_call(&scratch, project, function.name->text);
    array_each (file, &files) {
        Search search = {&scratch, scope_hold(project, *file), function, {0}, checked};
        const Regions *regions = regions_of(project, *file);
        array_each (region, &regions->all)
            if (!(*region)->is_outline) search_region(&search, *region);
        scope_release(search.scope);
    }
    arena_free(&scratch);
}

static bool is_check_in_sight(const Scope *scope, const Handover *handover) {
    return handover->check_file && scope_way(scope, handover->check_file);
}

// What one sample of a collection does is no precedent for the next, unless they share the check.
static bool counts_for(const Scope *scope, const Handover *handover) {
    return is_check_in_sight(scope, handover) ||
           !are_in_separate_programs(scope->project, scope->file, handover->file);
}

static bool has_enough_places(const Scope *scope, const Handovers *checked) {
    size_t count = 0;
    for (size_t i = 0; i < checked->count && count < PLACES_NEEDED; i++)
        count += counts_for(scope, &checked->items[i]);
    return count == PLACES_NEEDED;
}

static const char *best_check(Scope *scope, const Handovers *checked) {
    Arena scratch = {0};
    Map uses = {0};
    Spelled best = {0};
    size_t best_rank = 0;
    array_each (each, checked) {
        if (!each->check.name || each->has_more_arguments || !counts_for(scope, each)) continue;

        size_t count = ++*map_entry(&scratch, &uses, MAP_KEY(each->check), size_t);
        size_t rank = count + (is_check_in_sight(scope, each) ? checked->count : 0);
        if (rank <= best_rank) continue;
        best = each->check;
        best_rank = rank;
    }
    arena_free(&scratch);

    if (!best.qualifier) return best.name ? best.name->text.bytes : "";
    return arena_printf(&scope->project->arena, "%s::%s", best.qualifier->text.bytes,
                        best.name->text.bytes);
}

// A name in capitals is a macro from outside, which need not have a value everywhere.
static bool is_spelled_like_a_library(Spelled function) {
    const Symbol *name = function.name;
    if (name->is_cuda || name->check || text_is_capitals(name->text)) return false;
    return function.qualifier
               ? !symbol_among(function.qualifier, "std chrono this_thread thrust cub boost")
               : !api_is_system_function(name->text);
}

static Precedent *precedent_of(Project *project, Spelled function) {
    void **slot = map_slot(&project->arena, &project->precedents, MAP_KEY(function));
    if (*slot) return *slot;

    Precedent precedent = {.is_ruled_out = !is_spelled_like_a_library(function)};
    return *slot = arena_keep(&project->arena, precedent);
}

// The cheapest question comes first. NULL if there is no precedent.
static const Handovers *checked_places(Scope *scope, Spelled function) {
    Project *project = scope->project;
    Precedent *precedent = precedent_of(project, function);

    // Most runs on one file end here, and do not read the rest of the project.
    if (precedent->is_ruled_out ||
        (!project->inner_calls && !may_be_from_outside(scope, function.name)))
        return NULL;

    if (!precedent->is_counted)
        precedent->is_ruled_out = inner_call_count(project, function.name->text) < PLACES_NEEDED;
    precedent->is_counted = true;
    if (precedent->is_ruled_out || !may_be_from_outside(scope, function.name)) return NULL;

    if (!precedent->is_searched) search_project(project, function, &precedent->checked);
    precedent->is_searched = true;
    precedent->is_ruled_out = precedent->checked.count < PLACES_NEEDED;

    bool holds =
        has_enough_places(scope, &precedent->checked) && !has_body_elsewhere(scope, function.name);
    return holds ? &precedent->checked : NULL;
}

const char *precedent_for(Scope *scope, const Token *tokens, int name) {
    const Handovers *checked = checked_places(scope, spelled_at(tokens, name));
    return checked ? best_check(scope, checked) : NULL;
}

bool precedent_may_be_broken(Scope *scope, const Tokens *tokens) {
    for (int i = 0; i + 1 < (int)tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token->kind != TOKEN_NAME || token[1].mark != '(' ||
            !begins_statement(tokens->items, i))
            continue;

        Spelled function = spelled_at(tokens->items, i);
        if (!precedent_of(scope->project, function)->is_ruled_out &&
            ends_statement(tokens, (size_t)i + 1) && checked_places(scope, function))
            return true;
    }
    return false;
}

bool precedent_may_be_broken_in_file(Scope *scope) {
    array_each (macro, &scope->file->macros)
        if (precedent_may_be_broken(scope, &(*macro)->body)) return true;
    return precedent_may_be_broken(scope, &scope->unit->layout.code);
}
