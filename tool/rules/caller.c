// Carries an outlook past the end of a function or macro, to its uses.
#include "rules/outlook.h"

#include "project/users.h"
#include "rules/ast.h"
#include "rules/effect.h"
#include "rules/flow.h"
#include "rules/mention.h"
#include "rules/namesake.h"

// What is still to be decided when a body ends.
enum {
    LAUNCH_OPEN = LAUNCH_PENDING | LAUNCH_BREAKS | LAUNCH_RETURNS,
    CALL_OPEN = CALL_PENDING | CALL_PENDING_LATE,
};

enum {
    OBJECT_USE_LIMIT = 64,
    HOP_LIMIT = 3, // other files on an error's way to a read: two wrappers, and the reader
};

static Outlook after_expression(Scope *scope, const Code *code, Range expression, Outlook start);

static bool reads_at_times(Outlook outlook) {
    return outlook_reads_launch(outlook) || ((outlook & LAUNCH_PARTLY) && !(outlook & LAUNCH_LOST));
}

// Whether a read follows some call of the variable after this token: `f(x)` or `table[i](x)`.
static bool is_read_after_variable(Scope *scope, const Code *code, int variable, Outlook open) {
    const Token *tokens = code->tokens;
    Mentions uses =
        mentions_in(scope, code, tokens[variable].text, (Range){variable + 1, code->count});
    for (size_t i = 0; i < uses.count && i < OBJECT_USE_LIMIT; i++) {
        int after = uses.items[i].token + 1;
        while (tokens[after].mark == '[') after = token_skip(tokens, after);
        if (tokens[after].mark == '(' && tokens[after].partner > after &&
            reads_at_times(after_expression(
                scope, code, (Range){uses.items[i].token, tokens[after].partner + 1}, open)))
            return true;
    }
    return false;
}

// The variable that the statement stores a function in: `Caller table[] = {f, g};`. Or -1.
static int variable_holding(Mention function) {
    const Token *tokens = function.code->tokens;
    Range whole = tokens[function.token].statement->range;
    int sign = find_mark(tokens, whole, '=');
    int name = sign - 1;
    while (tokens[name].mark == ']' && tokens[name].partner > whole.begin)
        name = tokens[name].partner - 1;
    return sign < function.token && name >= whole.begin && tokens[name].kind == TOKEN_NAME ? name
                                                                                           : -1;
}

// A call through a variable may be of another function, so it clears no launch.
static Outlook after_use(Scope *scope, const Body *body, Mention use, Outlook open) {
    Call call = call_at(use.code, use.token);
    if (call.open >= 0 || (body->kind == BODY_MACRO && !body->code->macro->has_parameters))
        return after_expression(scope, use.code, call.range, open);
    int variable = body->kind == BODY_FUNCTION ? variable_holding(use) : -1;
    if (variable >= 0 && is_read_after_variable(scope, use.code, variable, open))
        return LAUNCH_PARTLY;
    return outlook_then(open, EFFECT_CLEAR);
}

// Whether the use is the last thing that its function does, as in a thin wrapper.
static bool is_forwarding(Mention use) {
    const Statement *statement = use.code->tokens[use.token].statement;
    const Statement *next = statement->next.count == 1 ? statement->next.items[0] : NULL;
    if (next && (next->kind == STATEMENT_BREAK ||
                 (next->kind == STATEMENT_RETURN && next->range.end == next->range.begin + 1)))
        next = next->next.items[0];
    return next == statement->body->exit;
}

// Callers in other files never clear a launch, since there may be more of them than the project
// shows. But one that reads has a check of its own, which must stay in charge. An error is followed
// into a third file only through a function that forwards.
static bool is_read_elsewhere(Scope *scope, const Body *body, Outlook open) {
    Text name = body_name(body);
    int hops = scope->family->hops;
    if (!name.length || body->kind == BODY_LAMBDA || hops == HOP_LIMIT) return false;
    Users users = users_of(scope, name);
    bool is_read = false;
    array_each (user, &users) {
        if (is_read) break;
        const Mentions *uses = mentions_of_body(user->scope, body);
        for (size_t i = 0; !is_read && i < uses->count; i++) {
            bool forwards = is_forwarding(uses->items[i]);
            scope->family->hops = forwards ? hops + 1 : HOP_LIMIT;
            is_read = (forwards || user->sees_last_error) &&
                      reads_at_times(after_use(user->scope, body, uses->items[i], open));
        }
    }
    scope->family->hops = hops;
    return is_read;
}

// Whether a read follows the call of an object whose class the token names: `Owner<T>()(x)`, or
// `Owner<T> f; ... f(x)`.
static bool is_read_after_object(Scope *scope, Mention owner, Outlook open) {
    const Token *tokens = owner.code->tokens;
    int after = skip_item(tokens, owner.token);
    int call = token_skip(tokens, after);
    if (token_opens(&tokens[after]))
        return tokens[call].mark == '(' && tokens[call].partner > call &&
               reads_at_times(after_expression(
                   scope, owner.code, (Range){owner.token, tokens[call].partner + 1}, open));
    after += tokens[after].mark == '&';
    return tokens[after].kind == TOKEN_NAME &&
           is_read_after_variable(scope, owner.code, after, open);
}

// A call of `operator()` does not spell its name, so like a caller elsewhere it clears no launch.
static bool is_read_after_functor(Scope *scope, const Body *body, Outlook open) {
    if (body->kind != BODY_FUNCTION || !text_is(body_name(body), "operator") ||
        body->code->tokens[body->name + 1].mark != '(')
        return false;
    const Declarations *operators =
        map_get(&file_unit(scope->project, scope->file)->declarations_by_name, body_name(body));
    for (size_t i = 0; operators && i < operators->count; i++) {
        if (operators->items[i]->body != body) continue;
        Mentions owners = mentions_in(scope, body->code, operators->items[i]->owner,
                                      (Range){0, body->code->count});
        array_each (owner, &owners)
            if (is_read_after_object(scope, *owner, open)) return true;
    }
    return false;
}

typedef struct {
    bool some, all; // uses after which a launch's error is read
    bool in_doubt;  // one of those seems to call another function of the name
    Outlook calls;
} Uses;

// With `by_ast`, a use counts only if it may be of this very function, and clears a launch only if
// it seems to be.
static Uses look_at_uses(Scope *scope, const Body *body, Outlook open, bool by_ast) {
    const Mentions *mentions = mentions_of_body(scope, body);
    Uses uses = {.all = true, .calls = mentions->count ? 0 : CALL_LOST};
    array_each (use, mentions) {
        const Resolved *resolved = by_ast && !use->code->macro
                                       ? ast_name(scope->ast, &use->code->tokens[use->token])
                                       : NULL;
        bool is_known = resolved && resolved->definition;
        if (is_known && resolved->definition != body->code->tokens[body->name].begin) continue;
        // The AST also lacks the definition if this one did not parse, so the tokens must agree.
        if (resolved && resolved->is_certain && !is_known &&
            calls_namesake(scope, body, use->code, use->token))
            continue;
        Outlook after = after_use(scope, body, *use, open);
        uses.calls |= after & CALL_ANY;
        if (!(after & LAUNCH_ANY)) continue; // it calls itself last, or the program ends
        uses.some |= reads_at_times(after);
        uses.all &= outlook_reads_launch(after);
        if (!is_known && !uses.in_doubt && reads_at_times(after))
            uses.in_doubt = calls_namesake(scope, body, use->code, use->token);
    }
    return uses;
}

static Outlook after_uses(Scope *scope, const Body *body, Outlook open) {
    Uses uses = look_at_uses(scope, body, open, false);
    if (!(open & LAUNCH_OPEN)) return uses.calls;
    if (uses.some && scope->ast && (uses.in_doubt || has_namesake(scope, body)))
        uses = look_at_uses(scope, body, open, true);
    if (uses.some) return (uses.all && !uses.in_doubt ? LAUNCH_READ : LAUNCH_PARTLY) | uses.calls;
    bool is_read = is_read_after_functor(scope, body, open & LAUNCH_OPEN) ||
                   is_read_elsewhere(scope, body, open & LAUNCH_OPEN);
    return (is_read ? LAUNCH_PARTLY : LAUNCH_LOST) | uses.calls;
}

static Outlook after_body(Scope *scope, const Body *body, Outlook open) {
    static const char question = 0;
    void **note = scope_note(scope, &question, body, ((uint64_t)scope->family->hops << 32U) | open);
    if (*note) return *(Outlook *)*note;
    if (!scope_enter(scope)) return EFFECT_CLEAR;
    Outlook *outlook = *note = arena_new(scope->arena, Outlook, 1); // empty while it calls itself
    *outlook = after_uses(scope, body, open);
    scope_leave(scope);
    return *outlook;
}

// A function's callers can read a launch's error; a macro's uses can read a call's too.
static Outlook past_the_body(Scope *scope, const Body *body, Outlook outlook) {
    Outlook open = outlook & (LAUNCH_OPEN | CALL_OPEN);
    outlook &= ~open;
    if (body->kind != BODY_MACRO) {
        if (open & CALL_OPEN) outlook |= CALL_LOST;
        if (open & (LAUNCH_BREAKS | LAUNCH_RETURNS)) outlook |= LAUNCH_LOST;
        open &= LAUNCH_PENDING;
    }
    if (!open) return outlook;
    return outlook | (after_body(scope, body, open) &
                      (open & CALL_OPEN ? LAUNCH_ANY | CALL_ANY : LAUNCH_ANY));
}

static Outlook after_expression(Scope *scope, const Code *code, Range expression, Outlook start) {
    const Statement *statement = code->tokens[expression.begin].statement;
    Outlook outlook = past_the_body(scope, body_around(statement->body),
                                    outlook_within(scope, code, expression, start, false));
    if (!statement_is_parallel(statement)) return outlook;
    // Each thread has its own slot, so a read after the region sees one thread's errors only.
    Outlook inside = outlook_within(scope, code, expression, start, true);
    if (outlook_reads_launch(outlook) && !outlook_reads_launch(inside))
        outlook = (outlook & CALL_ANY) | LAUNCH_PARTLY;
    if ((outlook & CALL_ANY) == CALL_READ && (inside & CALL_LOST))
        outlook = (outlook & LAUNCH_ANY) | CALL_READ_LATE;
    return outlook;
}

Outlook outlook_after(Scope *scope, const Code *code, Range expression) {
    return after_expression(scope, code, expression, EFFECT_NONE);
}

Outlook outlook_after_call(Scope *scope, const Code *code, Range call) {
    return after_expression(scope, code, call, CALL_PENDING);
}
