// Links each statement to its successors.
#include "syntax/control_flow.h"

#include "base/map.h"

typedef struct {
    Arena *arena;
    Body *body;
    Map labels;
} Linker;

// Where control goes from inside a statement.
typedef struct {
    Statement *next, *on_break, *on_continue;
    Statement *selector; // the test of the innermost switch
} Targets;

static void link_statement(Linker *linker, Statement *statement, Targets targets);

static void add_edge(Linker *linker, Statement *from, Statement *to) {
    array_push(linker->arena, &from->next, to);
}

static void link_to(Linker *linker, Statement *statement, Statement *next, Targets targets) {
    targets.next = next;
    if (statement) link_statement(linker, statement, targets);
}

// The statement runs its inner list, if it has one.
static void link_list(Linker *linker, Statement *owner, Targets targets) {
    add_edge(linker, owner, owner->inner ? owner->inner : targets.next);
    for (Statement *each = owner->inner; each; each = each->sibling)
        link_to(linker, each, each->sibling ? each->sibling : targets.next, targets);
}

static void link_test(Linker *linker, Statement *test, Statement *if_true, Statement *if_false) {
    const Token *first = &linker->body->code->tokens[test->range.begin];
    int length = test->range.end - test->range.begin;
    bool is_loop = test->parent->kind != STATEMENT_IF; // `if (0)` is left to be switched on again
    if (is_loop && (length == 0 || (length == 1 && token_among(first, "1 true"))))
        if_false = if_true;
    if (is_loop && length == 1 && token_among(first, "0 false")) if_true = if_false;
    add_edge(linker, test, if_true);
    add_edge(linker, test, if_false);
}

static void link_start(Linker *linker, Statement *statement, Targets targets) {
    add_edge(linker, statement, statement->start ? statement->start : statement->test);
    link_to(linker, statement->start, statement->test, targets);
}

static void link_if(Linker *linker, Statement *branch, Targets targets) {
    link_start(linker, branch, targets);
    link_test(linker, branch->test, branch->inner, branch->other ? branch->other : targets.next);
    link_to(linker, branch->inner, targets.next, targets);
    link_to(linker, branch->other, targets.next, targets);
}

static void link_loop(Linker *linker, Statement *loop, Targets targets) {
    if (loop->kind == STATEMENT_DO)
        add_edge(linker, loop, loop->inner);
    else
        link_start(linker, loop, targets);
    Statement *again = loop->test ? loop->test : targets.next;
    if (loop->test) link_test(linker, loop->test, loop->inner, targets.next);
    link_to(linker, loop->step, again, targets);
    targets.on_break = targets.next;
    targets.on_continue = loop->step ? loop->step : again;
    link_to(linker, loop->inner, targets.on_continue, targets);
}

static void link_switch(Linker *linker, Statement *choice, Targets targets) {
    link_start(linker, choice, targets);
    targets.on_break = targets.next;
    targets.selector = choice->test;
    link_statement(linker, choice->inner, targets);
    array_each (label, &choice->test->next)
        if (token_is(&linker->body->code->tokens[(*label)->range.begin], "default")) return;
    add_edge(linker, choice->test, targets.next);
}

static Statement *jump_target(const Linker *linker, const Statement *jump, Targets targets) {
    const Body *body = linker->body;
    if (jump->kind == STATEMENT_BREAK) return targets.on_break;
    if (jump->kind == STATEMENT_CONTINUE) return targets.on_continue;
    if (jump->kind == STATEMENT_RETURN)
        return body->kind == BODY_FUNCTION || body->kind == BODY_LAMBDA ? body->exit : body->leave;
    Statement *label = map_get(&linker->labels, body->code->tokens[jump->range.begin + 1].text);
    return label ? label : body->leave;
}

static void link_statement(Linker *linker, Statement *statement, Targets targets) {
    switch (statement->kind) {
    case STATEMENT_IF: link_if(linker, statement, targets); break;
    case STATEMENT_LOOP:
    case STATEMENT_DO: link_loop(linker, statement, targets); break;
    case STATEMENT_SWITCH: link_switch(linker, statement, targets); break;
    case STATEMENT_RETURN:
    case STATEMENT_GOTO:
    case STATEMENT_BREAK:
    case STATEMENT_CONTINUE:
        add_edge(linker, statement, jump_target(linker, statement, targets));
        break;
    case STATEMENT_THROW: break;
    case STATEMENT_ARMS:
        for (Statement *arm = statement->inner; arm; arm = arm->sibling) {
            add_edge(linker, statement, arm);
            link_list(linker, arm, targets);
        }
        break;
    default:
        if (statement->kind == STATEMENT_CASE && targets.selector)
            add_edge(linker, targets.selector, statement);
        link_list(linker, statement, targets);
        for (Statement *handler = statement->other; handler; handler = handler->sibling)
            link_list(linker, handler, targets);
    }
}

void control_flow_link(Arena *arena, Body *body) {
    Linker linker = {arena, body, {0}};
    array_each (statement, &body->statements)
        if ((*statement)->kind == STATEMENT_LABEL)
            *map_slot(arena, &linker.labels, body->code->tokens[(*statement)->range.begin].text) =
                *statement;
    link_statement(&linker, body->root, (Targets){body->exit, body->leave, body->leave, NULL});
}
