// Turns the answers of flow/ into the fields of a site.
#include "sites/sighting.h"

#include "api/system.h"
#include "checks/precedent.h"
#include "flow/answer.h"
#include "flow/function.h"
#include "flow/slot.h"
#include "flow/status.h"
#include "flow/use.h"
#include "macros/outside.h"

const Condition *context_of_event(const Event *event) {
    return context_for(event->node->routine, event->node->condition);
}

static StatusUse use_of_status(Value *value, const Condition *context) {
    unsigned fate = fate_of(value, context);
    if ((fate & FATE_ASSERTED) && !(fate & (BUILD_RELEASE | FATE_RETURNED))) return STATUS_ASSERTED;
    if (is_read_by_default(value, context) || (fate & FATE_DISCARDED)) return STATUS_READ;
    if (fate & FATE_HANDED_ON) return STATUS_UNCHECKED;
    return value->is_stored ? STATUS_UNREAD : STATUS_DROPPED;
}

static bool is_tested_by_caller(const Node *node, Outputs outputs) {
    Function *function = node->routine->function;
    if (!function || !(outputs.is_returned || outputs.is_callers)) return false;

    function_with_calls(node->routine->project, function);
    array_each (call, &function->calls)
        if (outputs.is_returned ? (*call)->is_result_tested : (*call)->is_output_tested)
            return true;
    return false;
}

static bool cannot_fail(const Graphs *graphs, const Event *event) {
    const Declarations *own = &event->callee.own.declarations;
    if (event->callee.in_table || !own->count) return false;

    size_t given = (size_t)argument_count(graphs->code->tokens, event->call.open);
    return fails_by_other_means(event->node, given <= own->items[0]->required);
}

// In `CHECK(call)` another build of the macro may read it.
static bool is_own_statement(const Code *code, Call call) {
    const Token *first = &code->tokens[call.range.begin];
    const Statement *statement = first->statement;
    bool is_whole_span = first->span && first->span->tokens.begin == call.range.begin &&
                         first->span->tokens.end == call.range.end;
    return statement->range.begin == call.range.begin && statement->range.end == call.range.end &&
           statement->has_semicolon && !statement->declarative && !is_whole_span;
}

const char *broken_precedent(const Graphs *graphs, const Event *event) {
    Call call = event->call;
    bool is_free_call = event->kind == NODE_CALL && call.name >= 0 && call.open >= 0 &&
                        call.form != CALL_MEMBER && !local_at(graphs->code, call.name);
    if (!is_free_call || event->callee.library || !is_own_statement(graphs->code, call) ||
        use_of(graphs->code, call.range).kind != USE_DROPPED)
        return NULL;
    return precedent_for(event->context->scope, graphs->code->tokens, call.name);
}

void sighting_follow_precedent(const Graphs *graphs, const Event *event, Sighting *sighting) {
    Site *site = &sighting->site;
    site->precedent = broken_precedent(graphs, event);
    site->use = STATUS_DROPPED;
    site->role = api_guess_role(graphs->code->tokens[event->call.name].text);
    site->is_output_tested = outputs_of(graphs->code, event->call, false).is_tested;
}

void sighting_follow_status(const Graphs *graphs, const Event *event, Sighting *sighting) {
    Site *site = &sighting->site;
    Node *node = event->node;
    site->use = use_of_status(node->value, context_of_event(event));
    if (site->use != STATUS_READ && cannot_fail(graphs, event)) site->use = STATUS_READ;
    if (site->use == STATUS_READ) return;

    if (!event->callee.in_table && !site->role) site->role = role_of_functions(node);
    Outputs outputs = outputs_of(graphs->code, event->call, site->role == ROLE_ALLOCATE);
    site->is_output_tested =
        site->use == STATUS_DROPPED && (outputs.is_tested || is_tested_by_caller(node, outputs));
}

// `CUFIX_LAUNCH(k<<<1, 1>>>())` and `(void)k<<<1, 1>>>()`
static bool is_taken_care_of(const Graphs *graphs, Range launch) {
    const Token *tokens = graphs->code->tokens;
    for (int open = token_group(tokens, launch.begin); open >= 0; open = token_group(tokens, open))
        if (tokens[open - 1].symbol && is_cufix_macro(tokens[open - 1].symbol)) return true;
    return !tokens[launch.begin - 1].macro && use_of(graphs->code, launch).kind == USE_DISCARDED;
}

void sighting_follow_error(const Graphs *graphs, const Event *event, Sighting *sighting) {
    Node *node = event->node;
    bool is_launch = event->kind == NODE_LAUNCH;
    if (is_launch && is_taken_care_of(graphs, event->call.range)) {
        sighting->within = sighting->in_all = LAUNCH_READ | STRICT_READ;
        return;
    }
    if (!is_launch && (sighting->site.use == STATUS_READ ||
                       !library_has_slot(sighting->site.library) || event->callee.empties_slot))
        return;

    // Only the runtime's own functions are sure to leave their failure in the slot.
    unsigned start = ANY_PENDING | (event->callee.in_table ? CALL_PENDING : CALL_LOST);
    if (is_launch) start = LAUNCH_PENDING | STRICT_PENDING | ANY_PENDING;

    unsigned after = slot_after(node, context_of_event(event));
    unsigned within = slot_then(start, after) | (after & LAUNCH_OTHER_THREAD);
    sighting->within = sighting->in_all = within;

    bool is_decided = (within & (LAUNCH_LOST | CALL_LOST)) && (within & ANY_LIVE_READ);
    if (is_decided || !(within & (LAUNCH_PENDING | CALL_PENDING | CALL_PENDING_LATE | ANY_PENDING)))
        return;

    unsigned callers = slot_in_callers(node->routine->project, node->routine->function);
    sighting->in_all =
        slot_then(within, callers) |
        (within & (CALL_PENDING | LAUNCH_PENDING) ? callers & LAUNCH_OTHER_THREAD : 0);
}

bool sighting_is_settled(const Sighting *sighting) {
    if (sighting->site.kind == SITE_CALL) return sighting->site.use == STATUS_READ;
    return (sighting->within & LAUNCH_ALL) == LAUNCH_READ;
}
