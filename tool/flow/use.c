// Climbs from an expression to whatever takes its value.
#include "flow/use.h"

#include "macros/outside.h"
#include "syntax/expression.h"

static bool is_assignment(const Token *token) {
    return token->kind == TOKEN_MARK && token_among(token, "= += -= *= /= %= &= |= ^= <<= >>=");
}

static bool precedes_operand(const Token *token) {
    return token_opens(token) || token->mark == ',' || is_assignment(token) ||
           (token->symbol && token_among(token, "return throw co_return co_yield"));
}

// The whole operand of a comma, an assignment or a `return` that holds the expression.
static Range operand_around(const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[expression.begin].statement;
    Range *last = &statement->body->code->last_operand;
    if (range_holds(*last, expression.begin) &&
        tokens[last->begin].parent == tokens[expression.begin].parent)
        return *last;

    Range whole = statement->range;
    int begin = expression.begin;
    while (begin > whole.begin && !precedes_operand(&tokens[begin - 1])) {
        const Token *before = &tokens[begin - 1];
        begin =
            token_closes(before) && before->partner >= whole.begin ? before->partner : begin - 1;
    }

    int end = expression.end;
    while (end < whole.end && tokens[end].mark != ',' && !token_closes(&tokens[end]))
        end = skip_item(tokens, end);
    return *last = (Range){begin, end < whole.end ? end : whole.end};
}

static bool ends_operand_at(const Token *tokens, Range expression) {
    const Token *after = &tokens[expression.end];
    return expression.end >= tokens[expression.begin].statement->range.end || after->mark == ',' ||
           token_closes(after);
}

// Widens the expression for as long as the wider one has the same value, or is dropped with it.
static Range widen(const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    Range whole = tokens[expression.begin].statement->range;

    while (expression.begin > whole.begin) {
        const Token *before = &tokens[expression.begin - 1];
        const Token *after = &tokens[expression.end];
        bool is_last = ends_operand_at(tokens, expression);
        bool is_branch =
            (before->mark == '?' || before->mark == ':') && (is_last || after->mark == ':');
        int open = after->mark == ')' && expression.end < whole.end ? after->partner : -1;

        Range wider = expression;
        if (is_branch || (is_last && token_among(before, "&& ||")))
            wider = operand_around(code, expression);
        else if (open >= whole.begin && (before->mark == '(' || before->mark == ',') &&
                 callee_before(code, open) < 0)
            wider = (Range){open, expression.end + 1};

        if (wider.begin >= expression.begin) break;
        expression = wider;
    }
    return expression;
}

bool stands_in_assert(const Code *code, int token) {
    for (int open = token_group(code->tokens, token); open >= 0;
         open = token_group(code->tokens, open))
        if (token_is(&code->tokens[open - 1], "assert")) return true;
    return false;
}

static Use use_of_widened(const Code *code, Range expression);

// Something is made of the value. If that is dropped, the value was still looked at.
static Use use_of_changed(const Code *code, Range made) {
    Use use = use_of_widened(code, widen(code, made));
    use.is_changed = true;
    if (use.kind == USE_DROPPED || use.kind == USE_PASSED) use.kind = USE_KEPT;
    return use;
}

static Use use_of_statement(const Code *code, const Statement *statement, Range expression) {
    const Body *body = statement->body;
    Use use = {.kind = USE_KEPT, .expression = expression};
    if (statement->kind == STATEMENT_TEST) use.kind = USE_TESTED;
    if (statement->kind == STATEMENT_RETURN) use.kind = USE_RETURNED;
    if (statement->kind != STATEMENT_SIMPLE) return use;

    // ({ ...; value; })
    bool is_last = statement->parent == body->root && !statement->sibling;
    if (is_last && body->kind == BODY_VALUE)
        return use_of_widened(code,
                              widen(code, (Range){body->range.begin - 1, body->range.end + 1}));

    bool is_whole_macro = is_last && body->kind == BODY_MACRO && body->root->inner == statement;
    bool is_plain_argument =
        body->kind == BODY_ARGUMENT && code->tokens[statement->range.begin].mark == ',';
    if (!is_plain_argument)
        use.kind = is_whole_macro && !statement->has_semicolon ? USE_YIELDED : USE_DROPPED;
    return use;
}

static Use use_of_assigned(const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    int target = expression.begin - 2;
    const Statement *statement = tokens[expression.begin].statement;
    Use use = {.kind = USE_KEPT, .expression = expression, .token = target};
    if (token_is(&tokens[target], "ignore") && token_is(&tokens[target - 1], "::"))
        use.kind = USE_DISCARDED;
    if (statement->kind == STATEMENT_TEST) use.kind = USE_TESTED;
    if (use.kind != USE_KEPT || !local_at(code, target) || tokens[target].statement != statement)
        return use;

    if (!declares_local(code, target)) {
        Use outer = use_of_widened(code, widen(code, (Range){target, expression.end}));
        if (outer.kind != USE_DROPPED) return outer.kind == USE_RETURNED ? outer : use;
    }
    use.kind = USE_STORED;
    return use;
}

static Use use_of_argument(const Code *code, Range expression, int open) {
    const Token *tokens = code->tokens;
    Use use = {.kind = USE_KEPT, .expression = expression, .token = open};

    // cudaError_t status{call};
    if (declares_local(code, open - 1) && tokens[open].partner == expression.end) {
        const Symbol *type = local_at(code, open - 1)->variable.type.name;
        if (type && (type->status_type || symbol_among(type, "auto")))
            use = (Use){USE_STORED, expression, open - 1, false};
        return use;
    }
    if (tokens[open].mark != '(' || tokens[open].partner < 0) return use;

    int name = callee_before(code, open);
    const Token *callee = &tokens[name];
    if (name < 0)
        use.kind = USE_DROPPED; // before a comma operator
    else if (token_is(callee, "void") || (token_is(callee, "static_cast") &&
                                          token_is(&callee[2], "void") && callee[3].mark == '>'))
        use.kind = USE_DISCARDED;
    else if (callee->kind == TOKEN_KEYWORD || passes_argument_on(callee))
        return use_of_changed(code, (Range){name, tokens[open].partner + 1});
    else
        use.kind = USE_PASSED;
    return use;
}

static Use use_of_widened(const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[expression.begin].statement;
    const Token *before = &tokens[expression.begin - 1];
    Use use = {.kind = USE_KEPT, .expression = expression};
    if (!statement) return use;

    // Without a semicolon between them, a macro's statement may be followed by the next.
    bool is_glued = statement->declarative && tokens[expression.end].kind == TOKEN_NAME;
    bool is_last = ends_operand_at(tokens, expression) || is_glued;
    bool is_inside = expression.begin > statement->range.begin;

    // (void)cudaFree(p)
    if (is_last && before->mark == ')' && before[-2].mark == '(' && token_is(&before[-1], "void"))
        return (Use){.kind = USE_DISCARDED, .expression = expression};

    if (!is_last ||
        (is_inside && !precedes_operand(before) && !starts_statement(code, expression.begin))) {
        Range operand = operand_around(code, expression);
        bool is_wider = operand.end - operand.begin > expression.end - expression.begin;
        return is_wider ? use_of_changed(code, operand) : use;
    }
    if (is_inside && before->mark == '=') return use_of_assigned(code, expression);
    if (is_inside && (is_assignment(before) || token_among(before, "throw co_return co_yield")))
        return use;

    int open = token_group(tokens, expression.begin);
    if (open >= 0) return use_of_argument(code, expression, open);
    if (statement->kind == STATEMENT_HEAD) return use;
    if (expression.end >= statement->range.end)
        return use_of_statement(code, statement, expression);
    return (Use){.kind = USE_DROPPED, .expression = expression};
}

Use use_of(const Code *code, Range expression) {
    if (stands_in_assert(code, expression.begin))
        return (Use){.kind = USE_ASSERTED, .expression = expression};
    return use_of_widened(code, widen(code, expression));
}
