// Climbs from an expression to whatever takes its value.
#include "rules/use.h"

#include "api/table.h"
#include "rules/variable.h"
#include "syntax/expression.h"

static void add_invoked(Scope *scope, const Code *code, int name, Invoked *invoked) {
    static const char being_followed = 0;
    if (token_is(&code->tokens[name], "assert")) {
        invoked->asserts = true;
        return;
    }
    Macros macros = scope_macros_at(scope, code, name);
    invoked->has_other |= !macros.count;
    array_each (macro, &macros) {
        int alias = (*macro)->has_parameters ? -1 : macro_alias(*macro);
        if ((*macro)->has_parameters) array_push(scope->arena, &invoked->macros, *macro);
        invoked->has_other |= !(*macro)->has_parameters && alias < 0;
        if (alias < 0) continue;
        // Aliases that several arms repeat are followed once, or their chains would multiply.
        void **visitor = scope_note(scope, &being_followed, *macro, 0);
        if (*visitor == invoked || !scope_enter(scope)) continue;
        *visitor = invoked;
        add_invoked(scope, macro_code(*macro), alias, invoked);
        scope_leave(scope);
    }
}

Invoked macros_invoked(Scope *scope, const Code *code, int name) {
    if (code->tokens[name].kind != TOKEN_NAME ||
        !scope_macros(scope, code->tokens[name].text)->count)
        return (Invoked){.asserts = token_is(&code->tokens[name], "assert"),
                         .has_other = !token_is(&code->tokens[name], "assert")};
    Invoked *invoked = arena_new(scope->arena, Invoked, 1);
    add_invoked(scope, code, name, invoked);
    return *invoked;
}

// The name of the macro whose use could end at this token, or -1.
static int name_ending_at(const Token *tokens, int last) {
    int name = tokens[last].mark == ')' ? tokens[last].partner - 1 : last;
    return name >= 0 && tokens[name].kind == TOKEN_NAME && tokens[name].statement ? name : -1;
}

// Whether the macro leaves an expression open, as `e =` and `(void)` do.
static bool takes_next_value(const Macro *macro) {
    const Code *code = macro_code(macro);
    const Token *last = &code->tokens[code->count - 1];
    return token_among(last, "= return :: . ->") ||
           (last->mark == ')' && token_is(&last[-1], "void"));
}

static bool only_macros_before(const Token *tokens, int name) {
    for (int i = tokens[name].statement->range.begin; i <= name; i = token_skip(tokens, i))
        if (tokens[i].mark != '(' && !text_is_capitals(tokens[i].text)) return false;
    return true;
}

bool starts_statement(Scope *scope, const Code *code, int token) {
    const Token *tokens = code->tokens;
    bool first = token == tokens[token].statement->range.begin;
    int name = name_ending_at(tokens, token - 1);
    if (name < 0) return first;
    Macros macros = scope_macros_at(scope, code, name);
    if (!macros.count && !first) // an unknown macro, unless a declaration follows
        return (tokens[token - 1].mark == ')' ||
                (!tokens[token].statement->declarative && api_function(tokens[token].text))) &&
               only_macros_before(tokens, name) && tokens[token].kind == TOKEN_NAME &&
               !(tokens[token + 1].mark == '(' && holds_parameters(tokens, token + 1));
    array_each (macro, &macros) {
        bool is_empty = !macro_code(*macro)->count && only_macros_before(tokens, name);
        if (first ? takes_next_value(*macro) : !is_empty && !macro_precedes_statement(*macro))
            return false;
    }
    return true;
}

static Use use_with_shift(Scope *scope, const Code *code, Range expression, int shift);

static Use find_use(Scope *scope, const Code *code, Range expression, int shift);

static Use find_parameter_use(Scope *scope, const Macro *macro, int argument) {
    int parameter = macro_receiver(macro, argument);
    if (parameter < 0) return USE_READ;
    const Code *code = macro_code(macro);
    Use all = 0;
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (token->kind != TOKEN_NAME) continue;
        Text name = macro->parameters.items[parameter];
        if (text_contains(token->text, "##")) all |= USE_DISCARDED; // it may be pasted: leave it
        if (!text_equal(token->text, name)) continue;
        Use use = token->statement ? find_use(scope, code, (Range){i, i + 1}, argument - parameter)
                                   : USE_READ;
        if (use == USE_READ || use == USE_RETURNED || use == USE_UNREAD) return USE_READ;
        if (use != USE_NOT_RUN) all |= use;
    }
    if (all & (USE_DROPPED | USE_YIELDED)) all &= ~(Use)USE_DISCARDED;
    return all ? all : USE_NOT_RUN;
}

static Use parameter_use(Scope *scope, const Macro *macro, int argument) {
    static const char question = 0;
    void **note = scope_note(scope, &question, macro, (uint64_t)argument);
    if (*note) return *(Use *)*note;
    if (!scope_enter(scope)) return USE_READ;
    Use *use = *note = arena_new(scope->arena, Use, 1);
    *use = USE_READ; // for a macro that reaches itself
    *use = find_parameter_use(scope, macro, argument);
    scope_leave(scope);
    return *use;
}

// What the callee before `open` does with the argument that holds the token.
static Use argument_use(Scope *scope, const Code *code, int open, int token, int shift) {
    const Token *tokens = code->tokens;
    int name = callee_before(code, open);
    if (name < 0) return USE_READ;
    if (token_among(&tokens[name], "sizeof decltype noexcept typeid typeof __typeof__ __typeof"))
        return USE_NOT_RUN;
    if (token_is(&tokens[name], "void") ||
        (token_is(&tokens[name], "static_cast") && token_is(&tokens[name + 2], "void")))
        return USE_DISCARDED;
    Invoked invoked = macros_invoked(scope, code, name);
    Use use = (invoked.asserts ? USE_ASSERTED : 0U) | (invoked.has_other ? USE_READ : 0U);
    int argument = invoked.macros.count ? argument_index(tokens, open, token) + shift : 0;
    array_each (macro, &invoked.macros) use |= parameter_use(scope, *macro, argument);
    return use ? use : USE_READ;
}

// `= requires(T t) { ... }`, whose calls are not run.
static bool opens_requirements(const Token *tokens, int open) {
    int word = tokens[open - 1].mark == ')' && tokens[open - 1].partner > 0
                   ? tokens[open - 1].partner - 1
                   : open - 1;
    return tokens[open].mark == '{' && token_is(&tokens[word], "requires") &&
           token_among(&tokens[word - 1], "= requires && || ( !");
}

Use use_around(Scope *scope, const Code *code, int token) {
    const Token *tokens = code->tokens;
    const Statement *own = tokens[token].statement;
    Use around = 0;
    for (int open = tokens[token].parent; open >= 0; open = tokens[open].parent) {
        if (opens_requirements(tokens, open)) return USE_NOT_RUN | USE_DISCARDED;
        if (tokens[open].mark != '(' || !tokens[open].statement || tokens[open].partner < 0)
            continue;
        Use use = argument_use(scope, code, open, token, 0);
        if (use == USE_NOT_RUN) return USE_NOT_RUN | USE_DISCARDED;
        around |= use & (tokens[open].statement == own ? USE_ASSERTED | USE_NOT_RUN : USE_NOT_RUN);
    }
    return around;
}

static bool is_assignment(const Token *token) {
    return token->kind == TOKEN_MARK && token_among(token, "= += -= *= /= %= &= |= ^= <<= >>=");
}

// The start of the operand of a comma, an assignment or a `return` that holds the token.
static int value_begin(const Token *tokens, int token) {
    int limit = tokens[token].statement->range.begin;
    while (token > limit) {
        const Token *before = &tokens[token - 1];
        if (token_opens(before) || before->mark == ',' || is_assignment(before) ||
            (before->kind == TOKEN_KEYWORD && token_among(before, "return throw")) ||
            token_among(before, "co_return co_yield"))
            break;
        token = token_closes(before) && before->partner >= limit ? before->partner : token - 1;
    }
    return token;
}

static int value_end(const Token *tokens, int token, int limit) {
    while (token < limit && tokens[token].mark != ',' && !token_closes(&tokens[token]))
        token = skip_item(tokens, token);
    return token < limit ? token : limit;
}

// The value of a whole statement.
static Use statement_use(Scope *scope, const Statement *statement, int shift) {
    const Body *body = statement->body;
    if (statement->kind != STATEMENT_SIMPLE)
        return statement->kind == STATEMENT_RETURN ? USE_RETURNED : USE_READ;
    bool is_last = statement->parent == body->root && !statement->sibling;
    if (is_last && body->kind == BODY_VALUE)
        return use_with_shift(scope, body->code,
                              (Range){body->range.begin - 1, body->range.end + 1}, shift);
    if (is_last && body->kind == BODY_MACRO && body->root->inner == statement &&
        !statement->has_semicolon)
        return USE_YIELDED;
    // What follows a macro's statements may be an ordinary argument.
    if (body->kind == BODY_ARGUMENT && body->code->tokens[statement->range.begin].mark == ',')
        return USE_READ;
    return USE_DROPPED;
}

// `expression` follows an `=`.
static Use assigned_use(Scope *scope, const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    int target = expression.begin - 2;
    if (tokens[target].kind != TOKEN_NAME ||
        tokens[target].statement != tokens[expression.begin].statement)
        return USE_READ;
    if (token_is(&tokens[target], "ignore") && token_is(&tokens[target - 1], "::"))
        return USE_DISCARDED;
    bool stands_alone =
        variable_is_declared_at(scope, code, target)
            ? tokens[target].statement->kind == STATEMENT_SIMPLE
            : use_with_shift(scope, code, (Range){target, expression.end}, 0) == USE_DROPPED;
    return stands_alone ? variable_fate(scope, code, target, expression.end) : USE_READ;
}

// Widens the expression for as long as the wider one has the same value.
static Range widen(const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    Range whole = tokens[expression.begin].statement->range;
    while (expression.begin > whole.begin) {
        const Token *before = &tokens[expression.begin - 1];
        const Token *after = &tokens[expression.end];
        bool ends_item = expression.end >= whole.end || after->mark == ',' || token_closes(after);
        int open = after->mark == ')' && expression.end < whole.end ? after->partner : -1;
        if ((before->mark == '?' || before->mark == ':') && (ends_item || after->mark == ':'))
            expression = (Range){value_begin(tokens, expression.begin),
                                 value_end(tokens, expression.end, whole.end)};
        else if (ends_item && token_among(before, "&& ||"))
            expression.begin = value_begin(tokens, expression.begin);
        else if (open >= whole.begin && (before->mark == '(' || before->mark == ',') &&
                 callee_before(code, open) < 0)
            expression = (Range){open, expression.end + 1};
        else
            break;
    }
    return expression;
}

static Use passed_use(Scope *scope, const Code *code, Range argument, int open, int shift) {
    int name = callee_before(code, open);
    if (name < 0) return USE_DROPPED; // before a comma operator
    Use use = argument_use(scope, code, open, argument.begin, shift);
    if (!(use & USE_YIELDED)) return use;
    Range call = {name, code->tokens[open].partner + 1};
    return (use & ~(Use)USE_YIELDED) | use_with_shift(scope, code, call, 0);
}

// `cudaError_t e(call)` or `auto e{call}`
static bool is_initializer(const Code *code, Range expression) {
    const Token *open = &code->tokens[expression.begin - 1];
    return open->partner == expression.end && open[-1].kind == TOKEN_NAME &&
           open[-2].statement == open[1].statement && open[1].statement->kind == STATEMENT_SIMPLE &&
           (library_of_type(open[-2].text) || token_is(&open[-2], "auto"));
}

// `shift` is the place of the expression among the variable arguments that it stands for.
static Use use_with_shift(Scope *scope, const Code *code, Range expression, int shift) {
    const Token *tokens = code->tokens;
    expression = widen(code, expression);
    const Statement *statement = tokens[expression.begin].statement;
    const Token *before = &tokens[expression.begin - 1];
    const Token *after = &tokens[expression.end];
    bool at_end = expression.end >= statement->range.end;
    bool is_inside = expression.begin > statement->range.begin;
    // Without a semicolon between them, a macro's statement may be followed by the next.
    bool is_glued = statement->declarative && after->kind == TOKEN_NAME;
    if (is_initializer(code, expression))
        return variable_fate(scope, code, expression.begin - 2, expression.end);
    if (!at_end && after->mark != ',' && after->mark != ')' && !is_glued) return USE_READ;
    if (before->mark == ')' && before[-2].mark == '(' && token_is(&before[-1], "void"))
        return USE_DISCARDED;
    if (is_inside && before->mark == '=') return assigned_use(scope, code, expression);

    int open = token_group(tokens, expression.begin);
    if (open >= 0) {
        bool is_item = (before->mark == ',' || before->mark == '(') && tokens[open].mark == '(' &&
                       tokens[open].partner >= 0;
        return is_item ? passed_use(scope, code, expression, open, shift) : USE_READ;
    }
    bool is_item = is_inside && (before->mark == ',' || token_is(before, "return"));
    if (statement->kind == STATEMENT_HEAD ||
        !(is_item || starts_statement(scope, code, expression.begin)))
        return USE_READ;
    return at_end ? statement_use(scope, statement, shift) : USE_DROPPED;
}

// `bool ok = call == cudaSuccess; assert(ok);`
static bool is_compared_for_assert(Scope *scope, const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    Range whole = tokens[expression.begin].statement->range;
    if (token_among(&tokens[expression.end], "== !=") &&
        api_status_constant(tokens[expression.end + 1].text))
        expression.end += 2;
    else if (token_among(&tokens[expression.begin - 1], "== !=") &&
             api_status_constant(tokens[expression.begin - 2].text))
        expression.begin -= 2;
    else
        return false;
    if (expression.begin <= whole.begin || expression.end > whole.end) return false;
    expression = widen(code, expression);
    return expression.end == whole.end && expression.begin > whole.begin &&
           tokens[expression.begin - 1].mark == '=' &&
           assigned_use(scope, code, expression) == USE_ASSERTED;
}

static Use find_use(Scope *scope, const Code *code, Range expression, int shift) {
    Use around = use_around(scope, code, expression.begin);
    if (around & USE_DISCARDED) return USE_NOT_RUN;
    if (around & USE_ASSERTED) return USE_ASSERTED;
    Use use = use_with_shift(scope, code, expression, shift);
    return use == USE_READ && is_compared_for_assert(scope, code, expression) ? USE_ASSERTED : use;
}

Use use_of(Scope *scope, const Code *code, Range expression) {
    return find_use(scope, code, expression, 0);
}
