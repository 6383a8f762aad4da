// Inspects each call, and turns its faults into plain data at the place that the file spells.
#include "sites/wrong_check.h"

#include "checks/escape.h"
#include "checks/inversion.h"
#include "checks/leftover.h"
#include "checks/mismatch.h"
#include "checks/polling.h"
#include "checks/repetition.h"
#include "flow/function.h"

bool may_hold_wrong_check(Scope *scope, const Tokens *tokens) {
    array_each (token, tokens) {
        const Symbol *name = token->symbol;
        bool is_destructor = token->mark == '~' && token + 3 <= array_last(tokens) &&
                             token[2].mark == '(' && token_among(&token[3], ") void");
        if (is_destructor || (token->kind == TOKEN_KEYWORD && token_is(token, "noexcept")))
            return true;
        if (token->kind == TOKEN_KEYWORD && token + 2 <= array_last(tokens) &&
            token[2].mark == '!' && token_is(token, "while") && scope->file->mentions_cuda)
            return true;
        if (name && name->defined_in.count && macro_traits(scope, name).mentions_cuda) return true;
    }
    return false;
}

static const char *copy_of_name(Arena *arena, const Symbol *name) {
    return name ? arena_copy(arena, name->text.bytes, name->text.length) : NULL;
}

static const Step *step_at_spot(Arena *arena, Project *project, Spot spot) {
    if (!spot.file) return NULL;

    uint32_t line = project_line_of(project, spot.file, spot.offset);
    Step step = {arena_printf(arena, "%s", spot.file->path), line, copy_of_name(arena, spot.name)};
    return arena_keep(arena, step);
}

// The finding stands at the call if the file's own code spells that, and else at the macro's use.
static void add_fault(Arena *arena, WrongChecks *found, Scope *scope, Graphs *graphs, Fault fault) {
    const Event *call = fault.call;
    Place place = place_of_use(place_of(graphs->code, call));
    uint32_t key[] = {place.location.spelling.begin, fault.kind};
    if (place.location.spelling.home || !map_add(arena, &found->seen, MAP_KEY(key))) return;

    WrongCheck wrong = {.kind = fault.kind,
                        .variety = fault.variety,
                        .name = copy_of_name(arena, fault.name),
                        .other = fault.other,
                        .reader = step_at_spot(arena, scope->project, fault.reader)};
    Site site = {.kind = SITE_CHECK,
                 .library = call->callee.library,
                 .role = call->callee.role,
                 .wrong = arena_keep(arena, wrong),
                 .check = step_at_spot(arena, scope->project, fault.cause)};
    place_describe(arena, scope, graphs, call, place, &site);
    site.placement.locals = arena_new(arena, LocalNames, 1);

    const Token *name = &graphs->code->tokens[call->call.name];
    if (name->macro) site.subject = copy_of_name(arena, name->symbol);
    array_push(arena, &found->sites, site);
}

static bool is_inspected(const Graphs *graphs, const Event *event) {
    if (event->call.name < 0 || event->call.open < 0 ||
        graphs->by_open[event->call.open] != event || event->context->is_on_device)
        return false;
    if (event->callee.library) return !event->callee.doubt && !event->callee.is_ambiguous;
    return event->kind == NODE_READ || event->callee.lambda || event->callee.own.declarations.count;
}

static void inspect(Arena *arena, WrongChecks *found, Graphs *graphs, const Event *call) {
    // The walks of one call are of no use to the next.
    Arena walks = {0};
    Graphs walked = *graphs;
    walked.scratch = &walks;

    Inspection inspection = {.graphs = &walked, .call = call};
    const Value *status = call->callee.library ? call->node->value : NULL;
    if (status && status->consumers.count) inspection.on_failure = deeds_on_failure(&walked, call);

    // A check that is repeated or inverted does not mean to tolerate what it lets pass.
    Fault repetition = find_repetition(&inspection);
    Fault inversion = find_inversion(&inspection);
    Fault faults[] = {repetition,
                      inversion,
                      repetition.kind || inversion.kind ? (Fault){0} : find_leftover(&inspection),
                      find_mismatch(&inspection),
                      find_escape(&inspection),
                      find_endless_poll(&inspection)};
    arena_free(&walks);

    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        if (!faults[i].call) faults[i].call = call;
        if (faults[i].kind) add_fault(arena, found, call->context->scope, graphs, faults[i]);
    }
}

void wrong_checks_add(Arena *arena, WrongChecks *found, Graphs *graphs) {
    array_each (each, &graphs->events)
        if (is_inspected(graphs, *each)) inspect(arena, found, graphs, *each);
}

// Of the macros that pass the call on, the last that builds define differently; else the last.
static const Macro *idle_macro(const Graphs *graphs, const Event *call) {
    const Macro *last = NULL;
    const Macro *conditional = NULL;
    for (const Span *span = graphs->code->tokens[call->call.range.begin].span; span;
         span = span->parent) {
        Range argument = without_casts(graphs->code->tokens, span->tokens);
        if (span->macro || argument.begin != call->call.range.begin ||
            argument.end != call->call.range.end)
            continue;

        last = span->spelling.home;
        if (definitions_of(call->context->scope, last->name)->count > 1) conditional = last;
    }
    return conditional ? conditional : last;
}

const Step *idle_check_of(Arena *arena, const Graphs *graphs, const Event *call) {
    Project *project = call->context->scope->project;
    array_each (consumer, &call->node->value->consumers) {
        const Functions *functions =
            consumer->kind == CONSUMER_CALL ? functions_called(consumer->node) : NULL;
        if (functions && functions->count && functions->items[0]->declaration)
            return step_at_spot(arena, project, spot_of_function(functions->items[0]->declaration));
    }
    return step_at_spot(arena, project, spot_of_macro(idle_macro(graphs, call)));
}
