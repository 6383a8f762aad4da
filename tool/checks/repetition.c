// Looks for a second copy of a macro's argument, and for a second call by hand, on the paths from
// the first.
#include "checks/repetition.h"

#include "flow/use.h"

// A macro that expands to more tokens than this is no check.
enum { CHECK_SIZE_LIMIT = 2000 };

enum {
    MARK_OPEN_TEST = 1U << 0U, // the path has passed a test that the status does not decide
    MARK_WORK = 1U << 1U,      // or a call that may mend the failure
};

// One call as two uses of a macro's parameter give it.
typedef struct {
    const Span *use; // of the macro
    const Span *first, *second;
    const Event *twin;
} Copies;

static const Span *use_of_macro_around(const Span *parameter) {
    const Span *use = parameter;
    while (use && (!use->macro || use->macro != parameter->spelling.home)) use = use->parent;
    return use;
}

static bool holds_statements(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].mark == ';' || tokens[i].mark == '{') return true;
    return false;
}

// Another use of one of the same macro's parameters that holds the token, or NULL.
static const Span *other_parameter(const Token *token, const Span *parameter, const Span *use) {
    for (const Span *span = token->span; span && span != use; span = span->parent)
        if (!span->macro && span->spelling.home == parameter->spelling.home &&
            span->spelling.begin != parameter->spelling.begin)
            return span;
    return NULL;
}

static bool is_ignored(const Code *code, Range expression) {
    if (!code->tokens[expression.begin].statement) return true;

    UseKind kind = use_of(code, expression).kind;
    return kind == USE_DROPPED || kind == USE_DISCARDED;
}

// A macro from outside that only quotes its argument, or takes its type: `BOOST_PP_STRINGIZE`.
static bool only_spells_argument(const Token *name) {
    Text text = name->text;
    if (name->kind != TOKEN_NAME) return false;
    if (text_contains(text, "STRINGI") || text_starts_with(text, "__stringify")) return true;
    if (wording_has(text, "err|status|result")) return false;

    return text_ends_with(text, "STR") || text_ends_with(text, "STRING") ||
           text_ends_with(text, "QUOTE") || text_ends_with(text, "TYPEOF") ||
           text_ends_with(text, "DECLTYPE");
}

// `__builtin_constant_p(call)`, `false && call`, `if (0) call;`
static bool is_never_run(const Code *code, int token) {
    const Token *tokens = code->tokens;
    for (int open = token_group(tokens, token); open >= 0; open = token_group(tokens, open))
        if (token_among(&tokens[open - 1], "__builtin_constant_p static_assert _Generic") ||
            only_spells_argument(&tokens[open - 1]))
            return true;

    Supposition nothing = {.code = code, .origin = -1};
    for (const Statement *inner = tokens[token].statement; inner->parent; inner = inner->parent) {
        const Statement *outer = inner->parent;
        if (outer->kind == STATEMENT_IF && outer->inner == inner &&
            supposed_truth(&nothing, outer->test->range) == TRUTH_NO)
            return true;
    }
    return supposed_to_run(&nothing, token) == TRUTH_NO;
}

static bool has_work_before(const Graphs *graphs, const Position *at, int end) {
    const Events *events = events_at(graphs, at->statement);
    for (size_t i = at->first_event; i < events->count; i++) {
        const Event *event = &events->items[i];
        if (event->call.range.end > end || event->body || event->kind == NODE_REFERENCE) continue;

        const Symbol *name =
            event->call.name < 0 ? NULL : graphs->code->tokens[event->call.name].symbol;
        if (!name || (!name->text_library && wording_of_name(name->text) != NAMED_TO_PRINT))
            return true;
    }
    return false;
}

// Where the path comes to the twin, or NULL.
static const Position *position_of_twin(const Inspection *inspection, Copies copies,
                                        StatusConstant meaning) {
    const Graphs *graphs = inspection->graphs;
    Supposed status = {inspection->call->callee.library, meaning, NULL};
    Conduct conduct = {.walk = walk_after_call(graphs, inspection->call, status, HELD_STATUS)};
    int twin = copies.twin->call.range.begin;

    for (Position *at = NULL; (at = walk_next(&conduct.walk));) {
        const Statement *statement = at->statement;
        if (!at->first_event && !range_holds(copies.use->tokens, statement->range.begin)) continue;
        if (has_work_before(graphs, at, twin)) at->marks |= MARK_WORK;

        if (graphs->code->tokens[twin].statement == statement) {
            Supposition reversed = supposition_reversed(&at->given);
            if (!at->branch && supposed_to_run(&reversed, twin) == TRUTH_NO) at->branch = statement;
            if (supposed_to_run(&at->given, twin) != TRUTH_NO) return at;
        }

        // A check that is not in sight lets success pass.
        bool may_be_check = meaning == CONSTANT_SUCCESS && statement->kind == STATEMENT_SIMPLE;
        if (!conduct_step(&conduct, at) && !may_be_check) continue;

        if (statement->kind == STATEMENT_TEST &&
            !supposition_touches(&at->given, statement->range) &&
            supposed_truth(&at->given, statement->range) == TRUTH_MAYBE)
            at->marks |= MARK_OPEN_TEST;
        walk_on(&conduct.walk, at);
    }
    return NULL;
}

static bool is_in_loop_of(const Span *use, const Statement *statement) {
    for (; statement && range_holds(use->tokens, statement->range.begin);
         statement = statement_around(statement))
        if (statement->kind == STATEMENT_LOOP) return true;
    return false;
}

// if ((call) != cudaSuccess) { empty_cache(); CHECK(call); }
static bool is_retry(const Inspection *inspection, Copies copies, const Position *at) {
    if (wording_has(copies.use->macro->name->text, "retry|again|twice|repeat")) return true;
    if (!(at->marks & MARK_WORK) && !is_in_loop_of(copies.use, at->statement)) return false;
    return deeds_on_failure(inspection->graphs, copies.twin).does & DOES_TEST;
}

// CHECK(call); start_clock(); CHECK(call);
static bool are_both_checked(const Inspection *inspection, Copies copies) {
    unsigned twin = deeds_on_failure(inspection->graphs, copies.twin).does;
    return (inspection->on_failure.does & DOES_TEST) && twin == inspection->on_failure.does &&
           !(twin & DOES_GO_ON);
}

static Fault fault_of_copies(const Inspection *inspection, Copies copies) {
    const Code *code = inspection->graphs->code;
    if (is_ignored(code, copies.first->tokens) && is_ignored(code, copies.second->tokens))
        return (Fault){0};

    if (is_never_run(code, inspection->call->call.name) ||
        is_never_run(code, copies.twin->call.open))
        return (Fault){0};

    Fault fault = {.kind = FAULT_REPETITION,
                   .name = copies.use->macro->name,
                   .cause = spot_of_macro(copies.use->macro)};
    const Position *failed = position_of_twin(inspection, copies, CONSTANT_FAILURE);
    if (failed && failed->branch) return is_retry(inspection, copies, failed) ? (Fault){0} : fault;

    const Position *worked = position_of_twin(inspection, copies, CONSTANT_SUCCESS);
    if (!worked || (worked->marks & MARK_OPEN_TEST) || are_both_checked(inspection, copies))
        return (Fault){0};
    fault.variety = CASE_EVEN_ON_SUCCESS;
    return fault;
}

static Fault find_in_parameter(const Inspection *inspection, const Span *parameter) {
    const Graphs *graphs = inspection->graphs;
    Call call = inspection->call->call;
    const Token *open = &graphs->code->tokens[call.open];
    Copies copies = {.use = use_of_macro_around(parameter), .first = parameter};

    Fault fault = {0};
    if (!copies.use || copies.use->tokens.end - copies.use->tokens.begin > CHECK_SIZE_LIMIT ||
        holds_statements(graphs->code->tokens, parameter->tokens))
        return fault;

    for (int i = parameter->tokens.end; !fault.kind && i < copies.use->tokens.end; i++) {
        const Token *token = &graphs->code->tokens[i];
        if (!graphs->by_open[i] || token->begin != open->begin || token->macro != open->macro)
            continue;
        copies.twin = graphs->by_open[i];
        copies.second = other_parameter(token, parameter, copies.use);
        if (copies.second && same_tokens(graphs->code->tokens, call.range, copies.twin->call.range))
            fault = fault_of_copies(inspection, copies);
    }
    return fault;
}

static Fault find_in_macro(const Inspection *inspection) {
    const Token *tokens = inspection->graphs->code->tokens;
    Call call = inspection->call->call;
    Fault fault = {0};
    for (const Span *span = tokens[call.open].span; span && !fault.kind; span = span->parent) {
        if (span->tokens.end - span->tokens.begin > CHECK_SIZE_LIMIT) break;
        if (!span->macro && range_holds(span->tokens, call.range.begin))
            fault = find_in_parameter(inspection, span);
    }
    return fault;
}

static bool is_for_text(const Code *code, const Event *call) {
    Use use = use_of(code, call->call.range);
    int name = use.kind == USE_PASSED ? callee_before(code, use.token) : -1;
    return name >= 0 && code->tokens[name].symbol && code->tokens[name].symbol->text_library;
}

// A second read that is tested asks whether the error is sticky, and a dropped one only clears.
static bool is_read_for_message(const Graphs *graphs, const Event *read) {
    if (!read->callee.in_table || is_ignored(graphs->code, read->call.range)) return false;

    UseKind kind = use_of(graphs->code, read->call.range).kind;
    if (kind == USE_TESTED || kind == USE_ASSERTED) return false;
    if (kind != USE_STORED) return true;

    Deeds deeds = deeds_on_failure(graphs, read);
    return read->node->value->consumers.count && !(deeds.does & DOES_TEST_BY_HAND);
}

static bool repeats(const Inspection *inspection, const Event *second) {
    const Graphs *graphs = inspection->graphs;
    const Event *first = inspection->call;
    if (first->callee.role == ROLE_TAKE_ERROR)
        return second->kind == NODE_READ && is_read_for_message(graphs, second);
    return second->call.open >= 0 &&
           same_tokens(graphs->code->tokens, first->call.range, second->call.range) &&
           is_for_text(graphs->code, second);
}

static bool may_fill_slot(const Event *event) {
    bool is_own = event->kind == NODE_CALL && event->callee.own.declarations.count &&
                  !event->node->is_transparent;
    return is_own || event->kind == NODE_LAUNCH || event->kind == NODE_RUNTIME_CALL ||
           event->kind == NODE_LIBRARY_CALL || event->kind == NODE_CLEAR;
}

static Fault second_call(const Inspection *inspection, const Event *second) {
    Spot cause = macro_spelling_both(inspection, second->call.range.begin);
    return (Fault){.kind = FAULT_REPETITION,
                   .variety = second->kind == NODE_READ ? CASE_SECOND_READ : CASE_PLAIN,
                   .call = second,
                   .name = cause.name,
                   .cause = cause};
}

// printf("%d %s", cudaGetLastError(), cudaGetErrorString(cudaGetLastError()));
static bool share_message(const Inspection *inspection, const Position *at, const Event *second) {
    const Code *code = inspection->graphs->code;
    Range first = inspection->call->call.range;
    if (!at->first_event || second->call.open < 0 || is_ignored(code, first) ||
        is_never_run(code, first.begin) ||
        supposed_to_run(&at->given, second->call.range.begin) == TRUTH_NO)
        return false;
    return is_for_text(code, inspection->call) || is_for_text(code, second);
}

// if (cudaGetLastError() != cudaSuccess) puts(cudaGetErrorString(cudaGetLastError()));
static Fault find_by_hand(const Inspection *inspection) {
    const Graphs *graphs = inspection->graphs;
    Supposed status = {inspection->call->callee.library, CONSTANT_FAILURE, NULL};
    Conduct conduct = {.walk = walk_after_call(graphs, inspection->call, status, HELD_STATUS)};

    for (Position *at = NULL; (at = walk_next(&conduct.walk));) {
        const Events *events = events_at(graphs, at->statement);
        Supposition reversed = supposition_reversed(&at->given);
        bool is_over = !at->branch && !at->first_event &&
                       !supposition_lasts(&at->given, at->statement->range.begin);

        for (size_t i = at->first_event; !is_over && i < events->count; i++) {
            const Event *event = &events->items[i];
            bool is_governed =
                at->branch || supposed_to_run(&reversed, event->call.range.begin) == TRUTH_NO;
            bool is_same_message = share_message(inspection, at, event);
            if ((is_governed || is_same_message) && event != inspection->call &&
                repeats(inspection, event))
                return second_call(inspection, event);
            is_over = may_fill_slot(event);
        }
        if (!is_over && conduct_step(&conduct, at)) walk_on(&conduct.walk, at);
    }
    return (Fault){0};
}

Fault find_repetition(const Inspection *inspection) {
    const Event *call = inspection->call;
    if (!call->callee.library || call->callee.role == ROLE_PEEK_ERROR) return (Fault){0};

    Fault fault = find_in_macro(inspection);
    if (fault.kind && call->callee.role == ROLE_TAKE_ERROR) fault.variety = CASE_SECOND_READ;
    if (fault.kind) return fault;

    Spot rereader = inspection->on_failure.rereader;
    if (call->callee.role == ROLE_TAKE_ERROR && rereader.file)
        return (Fault){.kind = FAULT_REPETITION,
                       .variety = CASE_SECOND_READ,
                       .name = rereader.name,
                       .cause = rereader};

    // Most checks keep the status, and are no reason for another walk.
    bool may_repeat = call->callee.role == ROLE_TAKE_ERROR ||
                      use_of(inspection->graphs->code, call->call.range).kind == USE_TESTED;
    return may_repeat ? find_by_hand(inspection) : fault;
}
