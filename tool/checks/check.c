// Expands `NAME(probe)` for each choice of definitions, and asks flow/ what becomes of the probe.
#include "checks/check.h"

#include "flow/failure.h"
#include "flow/slot.h"
#include "flow/status.h"
#include "flow/use.h"
#include "flow/value.h"
#include "macros/lookup.h"
#include "names/visible.h"
#include "syntax/lexer.h"

#define PROBE "cudaDeviceSynchronize"

typedef struct {
    Arena *arena;
    Check *check;
    const Code *code;
    Graphs *graphs;
    Scope *scope;
    const Condition *context;
    PhraseKind kind;
} Reader;

// What the builds of one sort agree on.
typedef struct {
    bool has_any, drops_argument, misses_last_error;
} Builds;

static void read_shape(const Reader *reader, const Variant *variant) {
    Check *check = reader->check;
    const Statement *first = reader->code->bodies.items[0]->root->inner;
    bool is_alone = first && !first->sibling && !first->has_semicolon;
    check->is_expression &= is_alone && first->kind == STATEMENT_SIMPLE;
    check->is_one_statement &=
        is_alone && (first->kind == STATEMENT_SIMPLE || first->kind == STATEMENT_DO);

    array_each (span, &variant->spans)
        if ((*span)->macro) symbols_add(reader->arena, &check->macros, (*span)->macro->name);
    array_each (local, &reader->code->locals->all) {
        const Token *name = &reader->code->tokens[local->variable.name];
        symbols_add(reader->arena, &check->locals, name->symbol);
        check->declares |= name->parent < 0;
        check->is_expression &= name->parent >= 0;
    }
}

static void add_library(Check *check, Library library) {
    if (library) check->libraries |= 1U << library;
}

// `cublasStatus_t`, `CUBLAS_STATUS_SUCCESS`, or a function whose first parameter is such a status
static void read_libraries(const Reader *reader, const Token *token) {
    add_library(reader->check, token->symbol->status_type);
    for (int library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
        if (token_is(token, library_row((Library)library)->success))
            add_library(reader->check, (Library)library);
    if (token[1].mark != '(' || token->symbol->is_cuda) return;

    const Declarations *functions = &namesakes_of(reader->scope, token->symbol)->free;
    array_each (each, functions)
        if ((*each)->parameters.count)
            add_library(reader->check,
                        type_library(reader->scope, (*each)->parameters.items[0], (*each)->nest));
}

static void read_token(const Reader *reader, int index) {
    Check *check = reader->check;
    const Token *token = &reader->code->tokens[index];
    check->is_whole &= token->partner >= 0 || !(token_opens(token) || token_closes(token));
    check->throws |= token_is(token, "throw");
    check->needs_cxx |= token_among(token, ":: static_cast auto template throw");
    check->uses_c_streams |= token_among(token, "stderr stdout");
    check->uses_cxx_streams |= token_among(token, "cerr cout clog");
    check->uses_exceptions |= token_among(token, "runtime_error logic_error invalid_argument");
    check->uses_this |= token_is(token, "this");
    check->needs_host |= token_among(token, "std throw stderr cerr cout");
    if (token->kind != TOKEN_NAME || local_at(reader->code, index)) return;
    read_libraries(reader, token);
    if (is_test_assertion(token->symbol)) {
        check->returns |= RETURNS_NOTHING;
        if (check->manner < MANNER_RETURNS) check->manner = MANNER_RETURNS;
    }
    if (token->is_painted) return;

    bool is_qualified = token_among(&token[-1], ":: . ->");
    if (token_is(&token[-1], "goto"))
        symbols_add(reader->arena, &check->labels, token->symbol);
    else if (!is_qualified && !token_among(&token[1], "( ::"))
        symbols_add(reader->arena, &check->names, token->symbol);
    if (token[1].mark == '=' && !is_qualified)
        symbols_add(reader->arena, &check->variables, token->symbol);
    if (token[1].mark == '(')
        array_push(reader->arena, &check->functions, (Called){token->symbol, is_qualified});
}

static unsigned kind_of_return(const Code *code, const Statement *statement) {
    if (statement->kind != STATEMENT_RETURN) return RETURNS_OTHER;
    Range value = without_parentheses(code->tokens,
                                      (Range){statement->range.begin + 1, statement->range.end});
    if (value.begin == value.end) return RETURNS_NOTHING;

    const Token *last = &code->tokens[value.end - 1];
    if (value.end - value.begin > 1 + (code->tokens[value.begin].mark == '-')) return RETURNS_OTHER;
    if (token_among(last, "true false")) return RETURNS_BOOL;
    if (last->kind == TOKEN_LITERAL || token_is(last, "EXIT_FAILURE")) return RETURNS_NUMBER;
    return local_at(code, value.end - 1) ? RETURNS_STATUS : RETURNS_OTHER;
}

static void read_jumps(const Reader *reader) {
    array_each (body, &reader->code->bodies)
        array_each (each, &(*body)->statements) {
            bool leaves = (*each)->next.count && (*each)->next.items[0] == (*body)->leave;
            if (!leaves || body_function(*body)->kind != BODY_MACRO) continue;

            Check *check = reader->check;
            Manner manner = (*each)->kind == STATEMENT_RETURN ? MANNER_RETURNS : MANNER_JUMPS;
            check->returns |= kind_of_return(reader->code, *each);
            if (manner > check->manner) check->manner = manner;
        }
}

// `if (!(x)) abort()` takes success, which is zero, for the failure.
static bool is_inverted(const Event *probe) {
    const Statement *test = probe->context->code->tokens[probe->call.name].statement;
    if (test->kind != STATEMENT_TEST || test->parent->kind != STATEMENT_IF || test->parent->other)
        return false;
    const Statement *branch = test->parent->inner;
    return !failure_can_take(probe->context, test, 0, NULL) && branch->kind != STATEMENT_BREAK;
}

static void read_probe(const Reader *reader, const Event *probe, Builds *builds) {
    Check *check = reader->check;
    Value *value = probe->node->value;
    Use use = use_of(reader->code, probe->call.range);
    bool is_only_yielded = use.kind == USE_YIELDED && !use.is_changed;
    check->is_value |= use.kind == USE_YIELDED;
    check->runs_argument &= use.kind != USE_ASSERTED;
    check->reaction |= reaction_of(value, reader->context);
    builds->drops_argument |=
        !is_read_by_default(value, reader->context) || is_only_yielded || is_inverted(probe);
}

static void read_call(const Reader *reader, const Event *event) {
    Check *check = reader->check;
    Role role = event->callee.role;
    check->yields_status |=
        event->callee.library && use_of(reader->code, event->call.range).kind == USE_YIELDED;
    check->waits |= role == ROLE_WAIT &&
                    (builds_with(event->node->routine, event->node->condition, reader->context) &
                     builds_of_choice(event->node->routine, reader->context) & BUILD_DEFAULT);
    check->does_more |= event->callee.in_table && event->kind != NODE_READ && role != ROLE_HINT &&
                        role != ROLE_QUERY;
    if (event->kind == NODE_READ)
        check->reaction |= reaction_of(event->node->value, reader->context);
}

static void read_events(const Reader *reader, Builds *builds) {
    Check *check = reader->check;
    int evaluations = 0;
    bool peeks = false;
    array_each (each, &reader->graphs->events) {
        const Event *event = *each;
        if (event->call.name < 0) continue;

        const Token *name = &reader->code->tokens[event->call.name];
        bool is_probe = name->is_painted && event->node->value && token_is(name, PROBE);
        if (is_probe)
            read_probe(reader, event, builds);
        else
            read_call(reader, event);
        evaluations += is_probe || (!name->macro && event->callee.in_table);
        peeks |= event->callee.role == ROLE_PEEK_ERROR;
    }

    unsigned slot = slot_from(reader->graphs->bodies->routine->entry, reader->context);
    check->runs_argument &= evaluations == 1 || (!evaluations && reader->kind == AFTER_LAUNCH);
    check->takes_last_error |= (slot & ANY_READ) && !peeks;
    builds->has_any = true;
    builds->misses_last_error |= (slot & LAUNCH_ALL) != LAUNCH_READ;
}

static void read_manner(const Reader *reader) {
    Check *check = reader->check;
    if (check->reaction & REACTION_ENDS)
        check->manner = MANNER_ENDS;
    else if (check->throws || (check->reaction & REACTION_THROWS))
        check->manner = MANNER_THROWS;
    if (check->manner >= MANNER_THROWS || !check->reaction) return;

    Manner heard = manner_of_calls(reader->scope, reader->code);
    if (heard > check->manner) check->manner = heard;
}

static Tokens trial_use(Arena *arena, Scope *scope, const Phrase *phrase) {
    const char *text = phrase->kind == AFTER_LAUNCH
                           ? arena_printf(arena, "%s%s", phrase->head, phrase->tail)
                           : arena_printf(arena, "%s(%s" PROBE "()%s)", phrase->head,
                                          phrase->lead ? phrase->lead : "", phrase->tail);
    Tokens tokens = lex(arena, &scope->project->symbols, text_of(text));
    array_each (token, &tokens)
        if (phrase->kind != AFTER_LAUNCH && token_is(token, PROBE)) token->is_painted = true;
    return tokens;
}

static bool is_from_outside(Scope *scope, const Symbol *name) {
    return !definitions_of(scope, name)->count && !namesakes_of(scope, name)->all.count;
}

Check check_read(Arena *arena, Scope *scope, const Phrase *phrase, uint32_t offset,
                 const Arm *arm) {
    Check check = {
        .runs_argument = true, .is_whole = true, .is_expression = true, .is_one_statement = true};
    Variants each = {.scope = scope, .examined = phrase->name, .kind = BODY_MACRO};
    each.tokens = trial_use(&each.arena, scope, phrase);
    array_each (token, &each.tokens) {
        token->begin = token->end = offset;
        token->arm = arm;
    }

    Builds by_default = {0};
    Builds with_options = {0};
    while (variants_next(&each)) {
        Arena *scratch = &each.current_arena;
        Graphs *graphs = graphs_build(scratch, scratch, scope, &each.current);
        Routine *routine = graphs->bodies->routine;
        values_find(graphs);
        Reader reader = {arena,       &check, each.current.code,
                         graphs,      scope,  context_for(routine, arm->condition),
                         phrase->kind};

        read_shape(&reader, &each.current);
        for (int i = 0; i < reader.code->count; i++) read_token(&reader, i);
        read_jumps(&reader);
        read_events(&reader, builds_of_choice(routine, reader.context) & BUILD_DEFAULT
                                 ? &by_default
                                 : &with_options);
        read_manner(&reader);
    }

    const Builds *builds = by_default.has_any ? &by_default : &with_options;
    check.reads_argument = !builds->drops_argument;
    check.reads_last_error = !builds->misses_last_error;
    check.is_whole &= !each.flaw.cause;
    if (!is_from_outside(scope, phrase->name)) return check;

    // It may be any statement that needs the host.
    check.manner = manner_of_name(phrase->name);
    if (check.manner == MANNER_RETURNS && !check.returns) check.returns = RETURNS_OTHER;
    check.is_expression = false;
    check.is_one_statement = phrase->name->check != NULL;
    check.needs_host = true;
    check.needs_cxx |= check.manner == MANNER_THROWS;
    return check;
}

bool check_acts(const Check *check, PhraseKind kind) {
    if (!check->is_whole || check->yields_status || !check->runs_argument) return false;
    return kind == AROUND_CALL ? check->reads_argument : check->reads_last_error;
}
