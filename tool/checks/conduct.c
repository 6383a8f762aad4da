// Goes through the calls of each statement. A function that is handed the status, or that only this
// status leads to, is walked too, once a run for each thing that it is handed.
#include "checks/conduct.h"

#include "checks/handover.h"
#include "flow/reopen.h"
#include "flow/use.h"
#include "macros/outside.h"
#include "names/link.h"

// How a function is entered.
typedef struct {
    Handover handover;
    Supposed status;
    const Condition *context;
    bool is_governed; // only this status leads to the call
    bool is_brief;
    int depth;
    Spot function;
    Deeds deeds; // of its bodies so far
} Entry;

static void walk_body(const Graphs *graphs, const Body *body, void *data) {
    Entry *entry = data;
    const Routine *routine = graphs->bodies[body->index].routine;
    if (!builds_of_choice(routine, entry->context)) return;

    const Condition *context =
        condition_and(&routine->project->symbols, entry->context, routine->choice, NULL);
    Position start = {.statement = body->root,
                      .given = handover_received(graphs, body, entry->handover, entry->status),
                      .branch = entry->is_governed ? body->root : NULL};
    entry->deeds = conduct_finish((Conduct){walk_from(graphs, context, start), entry->deeds,
                                            entry->is_brief, entry->depth, entry->function});
}

static const Deeds *deeds_of_function(Project *project, const Declaration *definition,
                                      Entry entry) {
    const struct {
        uintptr_t words[8];
        Handover handover;
    } key = {{(uintptr_t)definition, (uintptr_t)entry.context, (uintptr_t)entry.status.name,
              entry.status.library, entry.status.meaning, entry.is_governed, entry.is_brief,
              (uintptr_t)entry.depth},
             entry.handover};
    void **known = map_slot(&project->arena, &flow_of(project)->conducts, MAP_KEY(key));
    if (*known) return *known;

    entry.function = spot_of_function(definition);
    function_reopen(project, definition, walk_body, &entry);
    Deeds deeds = entry.deeds;
    return *known = arena_keep(&project->arena, deeds);
}

static void join(Deeds *all, const Deeds *one) {
    deeds_add_call(all, one, 0);
    all->does |= one->does;
    all->results |= one->results;
}

// Of the bodies that the call may be of. It does nothing at all if none is in sight.
static Deeds deeds_inside(const Conduct *conduct, const Event *call, const Declarations *candidates,
                          Entry entry) {
    Deeds all = {0};
    if (entry.depth > CONDUCT_DEPTH_LIMIT) return all;
    if (call->callee.lambda) {
        walk_body(conduct->walk.graphs, call->callee.lambda, &entry);
        return entry.deeds;
    }

    Project *project = call->context->scope->project;
    array_each (candidate, candidates) {
        const Declarations *definitions = definitions_for(project, *candidate);
        array_each (each, definitions)
            if (!handover_tells_apart(*candidate, *each, entry.handover))
                join(&all, deeds_of_function(project, *each, entry));
    }
    return all;
}

static void note_throw(Conduct *conduct, const Position *at) {
    if (!walk_to_handlers(&conduct->walk, at)) conduct->deeds.does |= DOES_THROW;
}

// From here on, a function that steps or leaves returns whether the path goes on.

static bool leave_by(Conduct *conduct, const Position *at, unsigned does) {
    if (does & DOES_THROW) note_throw(conduct, at);
    conduct->deeds.does |= does & (DOES_END | DOES_UNKNOWN | DOES_SEEM_TO_END);
    return does & (DOES_GO_ON | DOES_RETURN);
}

// C10_CUDA_CHECK(status)
static bool step_into_outside_check(Conduct *conduct, const Position *at, const Event *call) {
    const Symbol *name = at->given.code->tokens[call->call.name].symbol;
    const KnownCheck *known = name ? name->check : NULL;
    Library library = known ? known->library : LIBRARY_NONE;

    // That of NVIDIA's samples is a template, for every library.
    if (library && !libraries_agree(library, at->given.status.library) &&
        !symbol_among(name, "checkCudaErrors"))
        deeds_note_foreign(&conduct->deeds,
                           (Foreign){FOREIGN_CHECK, library, name, call->call.name});

    conduct->deeds.does |= DOES_TEST;
    if (at->given.status.meaning == CONSTANT_SUCCESS) return true;
    if (known && known->clears) conduct->deeds.does |= DOES_TAKE_ERROR;
    if (call->reaction == REACTION_THROWS) return leave_by(conduct, at, DOES_THROW);
    return leave_by(conduct, at, call->reaction == REACTION_ENDS ? DOES_END : DOES_UNKNOWN);
}

// throw std::runtime_error("...")
static bool makes_exception(const Position *at, int token) {
    for (int i = at->statement->range.begin; i < token; i++)
        if (token_is(&at->given.code->tokens[i], "throw")) return true;
    return false;
}

static bool step_by_name(Conduct *conduct, const Position *at, const Event *call, Entry entry) {
    const Token *name = &at->given.code->tokens[call->call.name];
    if (call->call.name < 0 || !name->symbol || passes_argument_on(name) ||
        name->symbol->status_type)
        return true;

    // What is handed the status itself probably puts it into words.
    if (entry.is_governed && entry.handover.status >= 0) conduct->deeds.does |= DOES_GET_TEXT;
    if (makes_exception(at, call->call.name)) return true;

    Naming naming = token_is(&name[2], "FATAL") ? NAMED_TO_FAIL : wording_of_name(name->text);

    if (naming == NAMED_TO_ASSERT || naming == NAMED_TO_DEMAND) {
        Range claim = argument_at(at->given.code->tokens, call->call.open, 0);
        if (entry.handover.derived & 1U) conduct->deeds.does |= DOES_TEST;
        if (supposed_truth(&at->given, claim) != TRUTH_NO) return true;
        if (!entry.is_governed && !(entry.handover.derived & 1U))
            return leave_by(conduct, at, DOES_UNKNOWN);
        return leave_by(conduct, at, naming == NAMED_TO_DEMAND ? DOES_THROW : DOES_END);
    }

    if (naming == NAMED_TO_PRINT) return true;
    if (!entry.is_governed) return leave_by(conduct, at, DOES_UNKNOWN);
    if (naming == NAMED_TO_THROW) return leave_by(conduct, at, DOES_THROW);
    return naming == NAMED_PLAINLY || leave_by(conduct, at, DOES_UNKNOWN | DOES_SEEM_TO_END);
}

static void note_parameter(Conduct *conduct, const Event *call, const Declaration *function,
                           Entry entry) {
    Library library = handover_library(call->context, function, entry.handover);
    Deeds *deeds = &conduct->deeds;
    if (!library) return;

    if (libraries_agree(library, entry.status.library)) {
        if (!deeds->specialist.file && !entry.is_governed)
            deeds->specialist = spot_of_function(function);
    } else if (!function->is_variadic && call->callee.own.declarations.count == 1) {
        deeds_note_foreign(deeds,
                           (Foreign){FOREIGN_CHECK, library, function->name, call->call.open});
    }
}

static bool step_into_function(Conduct *conduct, Position *at, const Event *call, Entry entry) {
    Declarations candidates = handover_candidates(call, entry.handover, entry.status.library);
    if (candidates.count &&
        handover_is_refused(call, candidates.items[0], entry.handover, entry.status.library))
        return leave_by(conduct, at, DOES_UNKNOWN);

    Deeds inside = deeds_inside(conduct, call, &candidates, entry);

    // A function that knows nothing of the status, and can return, fails for its own reasons.
    bool is_unconcerned =
        !entry.handover.derived && (inside.does & (DOES_GO_ON | DOES_RETURN | DOES_UNKNOWN));
    if (is_unconcerned && conduct->is_brief) return true;

    deeds_add_call(&conduct->deeds, &inside, call->call.range.begin);
    if (candidates.count) note_parameter(conduct, call, candidates.items[0], entry);
    if (!inside.does) return step_by_name(conduct, at, call, entry);
    if (is_unconcerned && (inside.does & (DOES_GO_ON | DOES_RETURN))) return true;

    supposition_learn(&at->given,
                      (Fact){call->call.range, (uint8_t)deeds_result(&inside), true, true});
    if (call->node->has_outside_twin) inside.does |= DOES_UNKNOWN;
    return leave_by(conduct, at, inside.does);
}

static void note_text(Conduct *conduct, const Position *at, const Event *call, Entry entry) {
    const Symbol *name = at->given.code->tokens[call->call.name].symbol;
    if (entry.is_governed) conduct->deeds.does |= DOES_GET_TEXT;
    if (!libraries_agree(name->text_library, at->given.status.library))
        deeds_note_foreign(&conduct->deeds,
                           (Foreign){FOREIGN_TEXT, name->text_library, name, call->call.name});
}

static void note_read(Conduct *conduct, const Position *at, const Event *read) {
    if (read->callee.role != ROLE_PEEK_ERROR) conduct->deeds.does |= DOES_TAKE_ERROR;

    bool is_for_message = at->branch && read->callee.in_table &&
                          use_of(at->given.code, read->call.range).kind == USE_PASSED;
    if (is_for_message && !conduct->deeds.rereader.file)
        conduct->deeds.rereader = conduct->function;
}

// Whether the token runs, and the opposite status would not let it.
static bool is_governed(const Position *at, int token) {
    if (at->branch) return true;
    Supposition reversed = supposition_reversed(&at->given);
    return supposed_to_run(&reversed, token) == TRUTH_NO;
}

static bool is_cuda_work(const Event *event) {
    bool is_call = event->kind == NODE_RUNTIME_CALL || event->kind == NODE_LIBRARY_CALL;
    return event->kind == NODE_LAUNCH || event->kind == NODE_CLEAR ||
           (is_call && event->callee.role != ROLE_RELEASE && event->callee.role != ROLE_QUERY);
}

static bool step_over_call(Conduct *conduct, Position *at, const Event *event, Entry entry) {
    const Token *name = &at->given.code->tokens[event->call.name];
    if (event->call.name >= 0 && name->symbol && name->symbol->text_library) {
        if (entry.handover.status == 0) note_text(conduct, at, event, entry);
        return true;
    }

    if (event->kind == NODE_READ) note_read(conduct, at, event);
    if (event->kind == NODE_STOP && entry.is_governed) return leave_by(conduct, at, DOES_END);
    if (event->kind == NODE_STOP || event->kind == NODE_FINISH ||
        (conduct->is_brief && at->branch && is_cuda_work(event)))
        return leave_by(conduct, at, DOES_UNKNOWN);

    if (entry.handover.status >= 0) conduct->deeds.does |= DOES_HAND_ON;
    if (event->reaction && entry.handover.status >= 0)
        return step_into_outside_check(conduct, at, event);
    if (event->kind != NODE_CALL || !(entry.handover.derived || entry.is_governed)) return true;
    return step_into_function(conduct, at, event, entry);
}

static bool step_over_event(Conduct *conduct, Position *at, const Event *event) {
    int token = event->call.range.begin;
    if (event->body || event->kind == NODE_REFERENCE) return true;

    // e == cudaSuccess || fail()
    if (supposed_to_run(&at->given, token) == TRUTH_NO) {
        if (supposition_touches(&at->given, at->statement->range)) conduct->deeds.does |= DOES_TEST;
        return true;
    }

    Entry entry = {.handover = handover_at(&at->given, event),
                   .status = at->given.status,
                   .context = conduct->walk.context,
                   .is_governed = is_governed(at, token),
                   .is_brief = conduct->is_brief,
                   .depth = conduct->depth + 1};
    if (entry.is_governed && !at->branch)
        conduct->deeds.does |=
            at->given.code->tokens[token].macro ? DOES_TEST : DOES_TEST | DOES_TEST_BY_HAND;
    return step_over_call(conduct, at, event, entry);
}

// A template or a macro that goes by the status's type takes another way for each library.
static bool tests_type(const Token *tokens, const Statement *statement) {
    for (int i = statement->range.begin; i < statement->range.end; i++) {
        const Token *token = &tokens[i];
        if (token->symbol && token_is(token, "_Generic")) return true;
        if (statement->kind == STATEMENT_TEST && token->symbol &&
            (text_starts_with(token->text, "is_same") || token_is(&token[-2], "constexpr") ||
             token_among(token, "same_as typeid __builtin_types_compatible_p")))
            return true;
    }
    return false;
}

// `throw error;`, and `ok ? void() : throw error`      Returns whether the path goes on.
static bool step_over_throw(Conduct *conduct, const Position *at) {
    const Statement *statement = at->statement;
    const Token *tokens = at->given.code->tokens;
    for (int i = statement->range.begin; i < statement->range.end; i++) {
        if (tokens[i].kind != TOKEN_KEYWORD || tokens[i].statement != statement ||
            !token_is(&tokens[i], "throw") || supposed_to_run(&at->given, i) != TRUTH_YES)
            continue;
        if (!is_governed(at, i)) return leave_by(conduct, at, DOES_UNKNOWN);
        return leave_by(conduct, at, DOES_THROW);
    }
    return true;
}

static bool is_open_test(const Position *at) {
    const Statement *test = at->statement;
    return test->kind == STATEMENT_TEST && supposed_truth(&at->given, test->range) == TRUTH_MAYBE;
}

// In `e == cudaSuccess && p.major < 7`, the further condition is the real test.
static bool needs_more_than_success(const Position *at) {
    return at->given.status.meaning == CONSTANT_SUCCESS && is_open_test(at) &&
           supposition_touches(&at->given, at->statement->range);
}

bool conduct_step(Conduct *conduct, Position *at) {
    const Graphs *graphs = conduct->walk.graphs;
    const Statement *statement = at->statement;
    bool has_expression = statement->kind <= STATEMENT_THROW;
    if ((has_expression && tests_type(graphs->code->tokens, statement)) ||
        (conduct->is_brief && at->branch && is_open_test(at)))
        return leave_by(conduct, at, DOES_UNKNOWN);

    const Events *events = events_at(graphs, statement);
    bool goes_on = true;
    for (size_t i = at->first_event; goes_on && i < events->count; i++)
        goes_on = step_over_event(conduct, at, &events->items[i]);

    deeds_note_statement(&conduct->deeds, graphs, at, conduct->function);
    if (!goes_on || (has_expression && !step_over_throw(conduct, at))) return false;
    if (conduct->is_brief && needs_more_than_success(at))
        return leave_by(conduct, at, DOES_UNKNOWN);
    if (!leaves_function(graphs, statement)) return true;

    if (statement->kind == STATEMENT_RETURN) {
        deeds_note_return(&conduct->deeds, at);
    } else {
        conduct->deeds.does |= statement == statement->body->exit ? DOES_GO_ON : DOES_UNKNOWN;
        conduct->deeds.results |= 1U << HELD_UNKNOWN;
    }
    return false;
}

Deeds conduct_finish(Conduct conduct) {
    for (Position *at = NULL; (at = walk_next(&conduct.walk));) {
        // A checker is walked to its end, for its result.
        bool is_over = !conduct.depth && !at->branch && !at->first_event &&
                       !supposition_lasts(&at->given, at->statement->range.begin);
        if (is_over)
            conduct.deeds.does |= DOES_GO_ON;
        else if (conduct_step(&conduct, at))
            walk_on(&conduct.walk, at);
    }
    if (conduct.walk.is_cut_short) conduct.deeds.does |= DOES_UNKNOWN;
    return conduct.deeds;
}

Deeds deeds_after(const Graphs *graphs, const Event *call, Supposed status) {
    return conduct_finish((Conduct){.walk = walk_after_call(graphs, call, status, HELD_STATUS)});
}

Deeds deeds_on_failure(const Graphs *graphs, const Event *call) {
    return deeds_after(graphs, call, (Supposed){call->callee.library, CONSTANT_FAILURE, NULL});
}
