// Walks the loop twice: a query that succeeds must leave it, and one that fails must never.
#include "checks/polling.h"

#include "checks/counter.h"
#include "flow/function.h"
#include "flow/reopen.h"
#include "flow/status.h"
#include "names/link.h"

// So many loops around a query are looked at.
enum { LOOP_LIMIT = 3 };

// The path may have changed what the loop's test goes by.
enum { MARK_COUNTED = 1U << 0U };

// What the polled call yields.
typedef struct {
    Library library;
    Held on_success, on_failure;
} Answers;

static bool is_query(const Graphs *graphs, const Event *call) {
    return call->callee.in_table && call->callee.role == ROLE_QUERY &&
           text_ends_with(graphs->code->tokens[call->call.name].text, "Query");
}

// The innermost, but for `do { ... } while (0)`; or NULL.
static const Statement *loop_around(const Statement *statement) {
    const Token *tokens = statement->body->code->tokens;
    for (; statement; statement = statement->parent) {
        const Statement *test = statement->test;
        bool is_loop = statement->kind == STATEMENT_LOOP || statement->kind == STATEMENT_DO;
        if (is_loop && test && !token_among(&tokens[test->range.begin], "0 false"))
            return statement;
        if (is_loop && test && test->range.end > test->range.begin + 1) return statement;
    }
    return NULL;
}

// Inside `while (!done)`, the local is false until the loop sets it.
static void learn_flag(Supposition *given, const Statement *test) {
    int name = test->range.begin + (given->code->tokens[test->range.begin].mark == '!');
    const Local *local = local_at(given->code, name);
    if (!local || test->range.end != name + 1 || local->parameter >= 0 ||
        local->variable.type.is_reference || !symbol_among(local->variable.type.name, "bool int") ||
        range_has(given->code->tokens, local->variable.specifiers, "static volatile extern"))
        return;

    // Another thread may set it.
    array_each (mention, &local->mentions) {
        const Token *token = &given->code->tokens[*mention];
        if (token[-1].mark == '&' || !token->statement || token->statement->body != local->body)
            return;
    }
    Held held = name > test->range.begin ? HELD_FALSE : HELD_TRUE;
    supposition_learn(given, (Fact){.operand = {name, name + 1}, .held = (uint8_t)held});
}

// A check of another call, or a function that watches the clock.
static bool may_break_off(const Graphs *graphs, const Statement *statement, const Event *poll) {
    const Events *events = events_at(graphs, statement);
    array_each (event, events) {
        if (event == poll) continue;
        if (event->reaction) return true;
        if (event->kind != NODE_CALL || event->call.name < 0) continue;

        const Symbol *name = graphs->code->tokens[event->call.name].symbol;
        if (!functions_called(event->node)->count && !name->text_library &&
            wording_of_name(name->text) > NAMED_TO_PRINT)
            return true;
        if (ending_of_callees(event->node, NULL) & (REACTION_ENDS | REACTION_THROWS)) return true;
    }
    return false;
}

// Whether some path leaves the loop, while the call yields the same each time.
static bool can_leave(const Inspection *inspection, const Statement *loop, Supposed status,
                      Held held) {
    const Graphs *graphs = inspection->graphs;
    const Event *call = inspection->call;
    Conduct conduct = {.walk = walk_after_call(graphs, call, status, held)};
    conduct.walk.lets_others_fail = true;
    bool counts = tests_only_counters(loop->test);

    for (Position *at = NULL; (at = walk_next(&conduct.walk));) {
        // `left > 0` holds until the path changes `left`.
        if (counts && at->statement == loop->test && !(at->marks & MARK_COUNTED))
            at->statement = loop->test->next.items[0];

        const Statement *statement = at->statement;
        if (counts && may_change_counter(statement, loop->test)) at->marks |= MARK_COUNTED;
        if (at->first_event) learn_flag(&at->given, loop->test);
        if (statement == graphs->code->tokens[call->call.range.begin].statement) {
            supposition_learn(&at->given, (Fact){call->call.range, (uint8_t)held, true, true});
            at->first_event = (size_t)(call - events_at(graphs, statement)->items) + 1;
        }

        if (!statement_holds(loop, statement) || may_break_off(graphs, statement, call) ||
            !conduct_step(&conduct, at))
            return true;
        walk_on(&conduct.walk, at);
    }
    return conduct.walk.is_cut_short ||
           (conduct.deeds.does & (DOES_END | DOES_THROW | DOES_UNKNOWN));
}

// bool is_done() { return cudaEventQuery(event) == cudaSuccess; }
static void read_answers(const Graphs *graphs, const Body *body, void *data) {
    Answers *answers = data;
    array_each (each, &graphs->events) {
        const Event *call = *each;
        if (!is_query(graphs, call) || !range_holds(body->range, call->call.name)) continue;

        Library library = call->callee.library;
        Deeds on_failure = deeds_on_failure(graphs, call);
        Deeds on_success = deeds_after(graphs, call, (Supposed){library, CONSTANT_SUCCESS, NULL});
        if (!(on_failure.does & (DOES_END | DOES_THROW | DOES_UNKNOWN)))
            *answers = (Answers){library, deeds_result(&on_success), deeds_result(&on_failure)};
    }
}

static Answers answers_of(const Inspection *inspection) {
    const Event *call = inspection->call;
    if (is_query(inspection->graphs, call))
        return (Answers){call->callee.library, HELD_STATUS, HELD_STATUS};

    Answers answers = {0};
    if (call->callee.lambda) read_answers(inspection->graphs, call->callee.lambda, &answers);

    // A function is opened only where a test takes its result, or it yields a status.
    const Declarations *own = &call->callee.own.declarations;
    const Statement *statement = inspection->graphs->code->tokens[call->call.name].statement;
    if (call->kind != NODE_CALL || !own->count || !call->callee.own.is_sure ||
        !(call->callee.library ||
          (statement->kind == STATEMENT_TEST && symbol_among(own->items[0]->type.name, "bool"))))
        return answers;

    const Functions *functions = functions_called(call->node);
    const Declaration *definition = functions->count == 1 ? functions->items[0]->declaration : NULL;
    if (definition && definition->file->mentions_cuda &&
        role_of_functions(call->node) == ROLE_QUERY)
        function_reopen(call->context->scope->project, definition, read_answers, &answers);
    return answers;
}

// The first loop, from this one outwards, that only a success can leave; or NULL.
static const Statement *endless_loop(const Inspection *inspection, const Statement *loop,
                                     Answers answers) {
    Supposed success = {answers.library, CONSTANT_SUCCESS, NULL};
    Supposed failure = {answers.library, CONSTANT_FAILURE, NULL};
    for (int depth = 0; loop && depth < LOOP_LIMIT; depth++) {
        if (!can_leave(inspection, loop, failure, answers.on_failure))
            return can_leave(inspection, loop, success, answers.on_success) ? loop : NULL;
        loop = loop->parent ? loop_around(loop->parent) : NULL;
    }
    return NULL;
}

Fault find_endless_poll(const Inspection *inspection) {
    const Token *first = &inspection->graphs->code->tokens[inspection->call->call.range.begin];
    const Statement *loop = loop_around(first->statement);

    // A loop that counts is no reason to look into the functions that it calls.
    if (!loop || (loop->step && !inspection->call->callee.in_table)) return (Fault){0};

    Answers answers = answers_of(inspection);
    if (!answers.on_success || !answers.on_failure) return (Fault){0};

    loop = endless_loop(inspection, loop, answers);
    if (!loop) return (Fault){0};

    Spot cause = macro_spelling_both(inspection, loop->range.begin);
    return (Fault){.kind = FAULT_ENDLESS_POLL, .name = cause.name, .cause = cause};
}
