// Expands `NAME(probe)` for each choice of definitions, and asks flow/ what becomes of the probe.
#include "checks/check.h"

#include "flow/failure.h"
#include "flow/slot.h"
#include "flow/status.h"
#include "flow/use.h"
#include "flow/value.h"
#include "syntax/lexer.h"

#define PROBE "cudaDeviceSynchronize"

typedef struct {
    Arena *arena;
    Check *check;
    const Code *code;
    Graphs *graphs;
} Reader;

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

static void read_token(const Reader *reader, int index) {
    Check *check = reader->check;
    const Token *token = &reader->code->tokens[index];
    check->is_whole &= token->partner >= 0 || !(token_opens(token) || token_closes(token));
    check->throws |= token_is(token, "throw");
    check->needs_cxx |= token_among(token, ":: static_cast auto template throw");
    check->uses_c_streams |= token_among(token, "stderr stdout");
    check->uses_cxx_streams |= token_among(token, "cerr cout clog");
    check->needs_host |= token_among(token, "std throw stderr cerr cout");
    if (token->kind != TOKEN_NAME || token->is_painted || local_at(reader->code, index)) return;

    bool is_qualified = token_among(&token[-1], ":: . ->");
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
            if (leaves && body_function(*body)->kind == BODY_MACRO)
                reader->check->returns |= kind_of_return(reader->code, *each);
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

static void read_probe(const Reader *reader, const Event *probe) {
    Check *check = reader->check;
    Value *value = probe->node->value;
    Use use = use_of(reader->code, probe->call.range);
    bool is_only_yielded = use.kind == USE_YIELDED && !use.is_changed;
    check->runs_argument &= use.kind != USE_ASSERTED;
    check->reads_argument &=
        is_read_by_default(value, NULL) && !is_only_yielded && !is_inverted(probe);
    check->reaction |= reaction_of(value, NULL);
}

static void read_events(const Reader *reader) {
    Check *check = reader->check;
    int evaluations = 0;
    array_each (each, &reader->graphs->events) {
        const Event *event = *each;
        if (event->call.name < 0) continue;

        if (reader->code->tokens[event->call.name].is_painted && event->node->value &&
            token_is(&reader->code->tokens[event->call.name], PROBE)) {
            evaluations++;
            read_probe(reader, event);
        } else if (event->callee.library &&
                   use_of(reader->code, event->call.range).kind == USE_YIELDED) {
            check->yields_status = true;
        }
        if (event->kind == NODE_READ) check->reaction |= reaction_of(event->node->value, NULL);
    }
    check->runs_argument &= evaluations == 1;
    check->reads_last_error &=
        (slot_from(reader->graphs->bodies->routine->entry, NULL) & LAUNCH_ALL) == LAUNCH_READ;
}

static Check read_check(Arena *arena, Scope *scope, Tokens tokens, uint32_t offset,
                        const Arm *arm) {
    Check check = {.runs_argument = true,
                   .reads_argument = true,
                   .reads_last_error = true,
                   .is_whole = true,
                   .is_expression = true,
                   .is_one_statement = true};
    array_each (token, &tokens) {
        token->begin = token->end = offset;
        token->arm = arm;
    }

    Variants each = {
        .scope = scope, .tokens = tokens, .examined = tokens.items->symbol, .kind = BODY_MACRO};
    while (variants_next(&each)) {
        Arena *scratch = &each.current_arena;
        Reader reader = {arena, &check, each.current.code,
                         graphs_build(scratch, scratch, scope, &each.current)};
        values_find(reader.graphs);

        read_shape(&reader, &each.current);
        for (int i = 0; i < reader.code->count; i++) read_token(&reader, i);
        read_jumps(&reader);
        read_events(&reader);
    }
    check.is_whole &= !each.flaw.cause;
    return check;
}

Check check_around(Arena *arena, Scope *scope, const char *name, uint32_t offset, const Arm *arm) {
    Tokens tokens =
        lex(arena, &scope->project->symbols, text_of(arena_printf(arena, "%s(" PROBE "())", name)));
    tokens.items[tokens.count - 4].is_painted = true;
    return read_check(arena, scope, tokens, offset, arm);
}

Check check_as_written(Arena *arena, Scope *scope, const char *statement, uint32_t offset,
                       const Arm *arm) {
    return read_check(arena, scope, lex(arena, &scope->project->symbols, text_of(statement)),
                      offset, arm);
}
