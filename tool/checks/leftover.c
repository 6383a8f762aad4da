// Follows a tolerated failure to the first thing that empties the slot, into the callers too.
#include "checks/leftover.h"

#include "checks/record.h"
#include "flow/function.h"
#include "flow/reopen.h"
#include "flow/slot.h"
#include "flow/status.h"
#include "flow/use.h"

// The failure is followed through so many returns, and to so many calls of those functions in all.
enum { RETURN_LIMIT = 3, CALLER_LIMIT = 32 };

// What has run since the failure, and can be blamed for it.
enum { MARK_CALL = 1U << 0U, MARK_LAUNCH = 1U << 1U };

typedef struct {
    Supposed status;
    unsigned blamable; // the marks of which a read needs one; none if any read will do
    bool needs_fatal_read;
    bool is_cleared; // on some path, so the program knows of the slot
    int callers;     // so far
    Spot reader;
} Search;

// How the path has left a function.
typedef struct {
    Search *search;
    int depth;
    unsigned marks;
    Held result;
    bool must_be_tested; // the function has said that it failed, and its caller decides
    const Node *call;
} Return;

static void follow(const Graphs *graphs, const Event *call, Return from);

static Spot spot_of_event(const Event *event) {
    return (Spot){event->node->routine->file, event->node->offset, NULL};
}

// Whether the read does something about the error, other than to drop it or pass it over.
static bool read_acts(const Search *search, const Graphs *graphs, const Event *read,
                      bool is_launch) {
    unsigned fatal = DOES_END | DOES_THROW | DOES_SEEM_TO_END | DOES_REPORT_FAILURE |
                     DOES_RETURN_STATUS | DOES_RETURN_VERDICT | DOES_RETURN;
    bool needs_fatal = search->needs_fatal_read || !is_launch;
    if (read->reaction) return !needs_fatal || read->reaction != REACTION_GOES_ON;

    Deeds deeds = deeds_after(graphs, read, search->status);
    bool is_handed_out = (deeds.does & DOES_UNKNOWN) && (deeds.does & DOES_HAND_ON);
    return (deeds.does & fatal) || (!needs_fatal && (deeds_complain(&deeds) || is_handed_out));
}

static bool can_blame(const Search *search, unsigned marks) {
    return !search->blamable || (marks & search->blamable);
}

static bool runs_on_host(const Token *tokens, Range call) {
    for (int i = call.begin; i < call.end; i++)
        if (token_among(&tokens[i], "host seq")) return true;
    return false;
}

// The slot's summaries do not look into a file that sees nothing of CUDA.
static bool never_returns(const Graphs *graphs, const Event *call) {
    if (call->call.name < 0 || !wording_has(graphs->code->tokens[call->call.name].text,
                                            "abort|exit|fatal|die|panic|throw"))
        return false;
    return !functions_called(call->node)->count ||
           !(ending_of_callees(call->node, NULL) & REACTION_GOES_ON);
}

// These two return whether the error is still in the slot.

static bool pass_function(Search *search, Position *at, const Event *call) {
    Node *node = call->node;
    const Condition *context = context_for(node->routine, node->condition);
    unsigned effect = slot_effect(node, context);
    if ((effect & LAUNCH_LOST) || !(effect & (LAUNCH_PENDING | LAUNCH_READ))) {
        search->is_cleared |= (effect & LAUNCH_LOST) && !(at->marks & MARK_LAUNCH);
        return false;
    }

    bool reads_at_once = !at->marks && (effect & STRICT_READ);
    if (effect & STRICT_LOST) at->marks |= MARK_CALL;
    if (effect & CALL_READ_LATE) at->marks |= MARK_LAUNCH;
    if (!(effect & LAUNCH_READ)) return true;

    bool is_fatal = ending_of_callees(node, context) & (REACTION_ENDS | REACTION_THROWS);
    bool acts = is_fatal || (!search->needs_fatal_read && (at->marks & MARK_LAUNCH));
    if (acts && !reads_at_once && at->marks && can_blame(search, at->marks))
        search->reader = spot_of_event(call);
    return false;
}

static bool pass_event(Search *search, const Graphs *graphs, Position *at, const Event *event) {
    if (event->body || supposed_to_run(&at->given, event->call.range.begin) == TRUTH_NO)
        return true;

    switch (event->kind) {
    case NODE_LAUNCH: at->marks |= MARK_LAUNCH; return true;
    case NODE_RUNTIME_CALL:
        // A read after the cleanup is there to give the failure itself.
        if (event->callee.role != ROLE_RELEASE) at->marks |= MARK_CALL;
        return true;
    case NODE_CALL:
        if (never_returns(graphs, event)) return false;
        return !event->node->callees || pass_function(search, at, event);
    case NODE_CLEAR:
        if (!runs_on_host(graphs->code->tokens, event->call.range) && !search->needs_fatal_read)
            search->reader = spot_of_event(event);
        return false;
    case NODE_READ: break;
    default: return true;
    }

    bool is_own_failure = at->branch && !(at->marks & MARK_LAUNCH);
    if (!is_own_failure && can_blame(search, at->marks) &&
        read_acts(search, graphs, event, at->marks & MARK_LAUNCH))
        search->reader = spot_of_event(event);
    else if (event->callee.role == ROLE_PEEK_ERROR)
        return true;
    search->is_cleared |= !search->reader.file && !(at->marks & MARK_LAUNCH);
    return false;
}

static void follow_in_caller(const Graphs *graphs, const Body *body, void *data) {
    const Return *from = data;
    array_each (each, &graphs->events) {
        const Event *call = *each;
        if (call->kind == NODE_CALL && call->call.open >= 0 && call->node->callees &&
            call->node->offset == from->call->offset && range_holds(body->range, call->call.open) &&
            functions_called(call->node)->count &&
            functions_called(call->node)->items[0] == from->call->callees->functions.items[0])
            follow(graphs, call, *from);
    }
}

static int compare_calls(const void *a, const void *b) {
    const Node *first = *(Node *const *)a;
    const Node *second = *(Node *const *)b;
    int by_path = strcmp(first->routine->file->path, second->routine->file->path);
    if (by_path) return by_path;
    return (first->offset > second->offset) - (first->offset < second->offset);
}

static void follow_callers(const Graphs *graphs, const Routine *routine, Return from) {
    Function *function = routine->function;
    if (from.depth > RETURN_LIMIT || !function || !function->declaration) return;

    // The solver knows whether there is any read to find.
    if (!(slot_in_callers(routine->project, function) & ANY_READ)) return;

    Array(Node *) calls = {0};
    for (size_t i = 0; i < function->call_count; i++) {
        Node *call = function->calls.items[i];
        const Function *caller = call->routine->function;
        if (call->kind == NODE_CALL && !call->is_guess && caller && caller->declaration)
            array_push(graphs->scratch, &calls, call);
    }
    array_sort(&calls, compare_calls);

    for (size_t i = 0; i < calls.count && !from.search->reader.file; i++) {
        if (i && !compare_calls((void *)&calls.items[i - 1], (void *)&calls.items[i])) continue;
        if (++from.search->callers > CALLER_LIMIT) break;
        from.call = calls.items[i];
        function_reopen(routine->project, from.call->routine->function->declaration,
                        follow_in_caller, &from);
    }
}

// The status itself, or a code for the failure, is the caller's to judge as a site of its own.
static void note_return(const Conduct *conduct, const Position *at, Return *returns) {
    Deeds deeds = {0};
    if (at->statement->kind == STATEMENT_RETURN) deeds_note_return(&deeds, at);
    if (deeds.does & (DOES_RETURN_STATUS | DOES_REPORT_FAILURE)) return;

    Held result = deeds_result(&deeds);
    bool is_derived = at->branch || supposition_touches(&at->given, at->statement->range);
    Return *way = &returns[is_derived ? result : HELD_UNKNOWN];
    way->marks = way->depth ? way->marks & at->marks : at->marks;
    way->depth = 1;

    Range range = at->statement->range;
    bool is_unknown_code = !result && range.end > range.begin + 1;
    way->must_be_tested |= is_derived && (is_unknown_code || deeds_complain(&conduct->deeds));
}

// `if (reserve() < 0)`, `if (status != MY_OK)`
static bool is_test_in_doubt(const Position *at) {
    Range range = at->statement->range;
    if (at->statement->kind != STATEMENT_TEST || !supposition_touches(&at->given, range))
        return false;

    Supposition reversed = supposition_reversed(&at->given);
    return supposed_truth(&at->given, range) == TRUTH_MAYBE &&
           supposed_truth(&reversed, range) == TRUTH_MAYBE;
}

static void follow(const Graphs *graphs, const Event *call, Return from) {
    Search *search = from.search;
    Conduct conduct = {.walk = walk_after_call(graphs, call, search->status, from.result)};
    conduct.walk.is_default_only = true;
    conduct.walk.positions.items[0]->marks = from.marks;
    Return returns[HELD_FALSE + 1] = {0};
    Records records = {0};

    for (Position *at = NULL; !search->is_cleared && (at = walk_next(&conduct.walk));) {
        const Events *events = events_at(graphs, at->statement);
        Spot known = search->reader;
        bool is_pending = true;
        for (size_t i = at->first_event; is_pending && i < events->count; i++)
            is_pending =
                &events->items[i] == call || pass_event(search, graphs, at, &events->items[i]);

        bool is_undecided = from.must_be_tested && !at->is_tested;
        if (known.file || is_undecided) search->reader = known;
        if (!is_pending || records_decide(&records, at)) continue;
        records_note(graphs->scratch, &records, at, call);

        conduct.deeds.does &= ~(unsigned)(DOES_GO_ON | DOES_RETURN | DOES_CALL_HANDLER);
        if (conduct_step(&conduct, at) && !(conduct.deeds.does & DOES_CALL_HANDLER) &&
            !is_test_in_doubt(at))
            walk_on(&conduct.walk, at);
        else if ((conduct.deeds.does & (DOES_GO_ON | DOES_RETURN)) && !is_undecided)
            note_return(&conduct, at, returns);
        search->is_cleared |= (conduct.deeds.does & DOES_TAKE_ERROR) != 0;
    }

    for (unsigned held = 0; held < COUNT_OF(returns); held++)
        if (returns[held].depth && !search->reader.file && !search->is_cleared)
            follow_callers(graphs, call->node->routine,
                           (Return){search, from.depth + 1, returns[held].marks, (Held)held,
                                    returns[held].must_be_tested, NULL});
}

// A kernel's fault, or a missing driver, fails every later call too, and cannot be cleared.
static bool fails_for_itself(const Graphs *graphs, const Event *call) {
    Role role = call->callee.role;
    if (role == ROLE_WAIT || role == ROLE_QUERY || call->kind != NODE_RUNTIME_CALL) return false;

    Text name = graphs->code->tokens[call->call.name].text;
    return !text_ends_with(name, "GetDevice") && !wording_has(name, "GetDeviceCount|Version|Reset");
}

static void find_returned_failure(const Graphs *graphs, const Body *body, void *data) {
    bool *is_left = data;
    array_each (each, &graphs->events) {
        const Event *call = *each;
        if (!range_holds(body->range, call->call.open) || !fails_for_itself(graphs, call)) continue;

        unsigned does = deeds_on_failure(graphs, call).does;
        *is_left |= (does & DOES_RETURN_STATUS) && !(does & DOES_TAKE_ERROR);
    }
}

// Of the runtime's own functions, and of `cudaError_t pin(...) { return cudaHostRegister(...); }`
static bool leaves_failure_in_slot(const Graphs *graphs, const Event *call) {
    if (call->kind != NODE_CALL) return fails_for_itself(graphs, call);

    const Functions *functions = functions_called(call->node);
    bool is_left = false;
    if (functions->count == 1 && functions->items[0]->declaration &&
        !(slot_effect(call->node, NULL) & (ANY_READ | LAUNCH_LOST)))
        function_reopen(call->context->scope->project, functions->items[0]->declaration,
                        find_returned_failure, &is_left);
    return is_left;
}

static bool goes_on(const Deeds *deeds) {
    if (!(deeds->does & DOES_TEST) || !(deeds->does & (DOES_GO_ON | DOES_RETURN))) return false;
    if (deeds->does & (DOES_SEEM_TO_END | DOES_CALL_HANDLER)) return false;
    return (deeds->does & DOES_TEST_BY_HAND) ||
           !(deeds->does & (DOES_END | DOES_THROW | DOES_UNKNOWN | DOES_RETURN));
}

// A check that serves every call lets some failure pass that only a few of them can have.
static bool can_fail_so(Text function, Text failure) {
    static const struct {
        const char *failure, *function;
    } pairs[] = {{"PeerAccessAlreadyEnabled", "EnablePeer"},
                 {"PeerAccessNotEnabled", "DisablePeer"},
                 {"AlreadyRegistered", "HostRegister"},
                 {"NotRegistered", "HostUnregister"},
                 {"MemoryAllocation|OutOfMemory", "Alloc"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (wording_has(failure, pairs[i].failure)) return wording_has(function, pairs[i].function);
    return false;
}

static bool tolerates_named(const Inspection *inspection, Supposed named) {
    Text function = inspection->graphs->code->tokens[inspection->call->call.name].text;
    if (wording_has(named.name->text, "Unloading|Deinitialized|NoDevice|Driver")) return false;

    Deeds deeds = deeds_after(inspection->graphs, inspection->call, named);
    return goes_on(&deeds) &&
           ((deeds.does & DOES_TEST_BY_HAND) || can_fail_so(function, named.name->text));
}

// A check that only logs, wherever it stands, tolerates nothing: the program is lost anyway.
static bool tolerates_any(const Inspection *inspection) {
    const Deeds *deeds = &inspection->on_failure;
    Text function = inspection->graphs->code->tokens[inspection->call->call.name].text;

    // Programs test this one out of habit, and do not expect it to fail.
    if (text_contains(function, "GetDeviceProperties") && !deeds_complain(deeds)) return false;
    return goes_on(deeds) && ((deeds->does & DOES_TEST_BY_HAND) || (deeds->says & SAYS_GOING_ON));
}

static Fault find_for(const Inspection *inspection, Search search) {
    if (!leaves_failure_in_slot(inspection->graphs, inspection->call)) return (Fault){0};

    follow(inspection->graphs, inspection->call,
           (Return){.search = &search, .result = HELD_STATUS});
    if (!search.reader.file || search.is_cleared) return (Fault){0};
    return (Fault){.kind = FAULT_LEFTOVER, .name = search.status.name, .reader = search.reader};
}

Fault find_leftover(const Inspection *inspection) {
    const Event *call = inspection->call;
    Supposed status = {call->callee.library, CONSTANT_FAILURE, NULL};
    if (!library_has_slot(status.library) ||
        (call->kind != NODE_RUNTIME_CALL && call->kind != NODE_CALL) ||
        !(builds_of_choice(call->node->routine, call->node->condition) & BUILD_DEFAULT))
        return (Fault){0};

    // `(void)cudaHostUnregister(p);` may well fail. Before a getter, the cast says that it cannot.
    const Code *code = inspection->graphs->code;
    if (use_of(code, call->call.range).kind == USE_DISCARDED &&
        !text_contains(code->tokens[call->call.name].text, "Get"))
        return find_for(inspection, (Search){.status = status, .blamable = MARK_LAUNCH});

    Fault fault = {0};
    const Deeds *deeds = &inspection->on_failure;
    for (size_t i = 0; i < NAMED_LIMIT && deeds->named[i] && !fault.kind; i++) {
        Supposed named = {status.library, CONSTANT_FAILURE, deeds->named[i]};
        if (tolerates_named(inspection, named))
            fault = find_for(inspection, (Search){.status = named});
    }
    if (fault.kind || !tolerates_any(inspection)) return fault;

    bool only_logs = deeds_complain(deeds) && !(deeds->says & SAYS_GOING_ON);
    return find_for(inspection, (Search){.status = status,
                                         .blamable = MARK_CALL | MARK_LAUNCH,
                                         .needs_fatal_read = only_logs});
}
