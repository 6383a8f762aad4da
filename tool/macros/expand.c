// Tokens are read from a stack, onto which each replacement is pushed to be read again. Two markers
// enclose a replacement or an argument, and become a Span at the end.
#include "macros/expand.h"

#include "syntax/lexer.h"

enum { MARKER_LIMIT = 32 };

typedef struct {
    Arena *arena;
    Chooser *chooser;
    const Macro *alone;
    const Token *use; // the latest name of the text itself that may start an expansion
    long fuel;
    int depth;
    const Token *limit;
} Expander;

typedef struct {
    Tokens pending; // the next is the last
    const Token *next, *end;
} Input;

typedef struct {
    Tokens raw, expanded;
    bool is_expanded;
} Argument;

// One use of a macro.
typedef struct {
    const Macro *macro;
    Span *span;
    Array(Argument) arguments;
    Tokens late_markers; // of the spans that the use has run out of
} Invocation;

static void expand_all(Expander *expander, Input input, Tokens *out);

static bool is_marker(const Token *token) {
    return token->kind == TOKEN_SPAN_OPEN || token->kind == TOKEN_SPAN_CLOSE;
}

static Token marker(TokenKind kind, Span *span) {
    return (Token){.kind = (uint8_t)kind, .text = {"", 0}, .span = span};
}

static bool has_fuel(Expander *expander) {
    if (expander->fuel > 0 && expander->depth < EXPANSION_DEPTH_LIMIT) return true;
    if (!expander->limit) expander->limit = expander->use;
    return false;
}

static void append(Expander *expander, Tokens *out, const Token *tokens, size_t count) {
    expander->fuel -= (long)count;
    for (size_t i = 0; i < count; i++) array_push(expander->arena, out, tokens[i]);
}

// The token so many places ahead, or NULL.
static const Token *peek(const Input *input, size_t ahead) {
    if (ahead < input->pending.count)
        return &input->pending.items[input->pending.count - 1 - ahead];
    ahead -= input->pending.count;
    return ahead < (size_t)(input->end - input->next) ? input->next + ahead : NULL;
}

// A macro can be used again once its replacement has been read.
static Token take(Input *input) {
    Token token =
        input->pending.count ? input->pending.items[--input->pending.count] : *input->next++;
    if (token.kind == TOKEN_SPAN_CLOSE && token.span->is_active) {
        token.span->is_active = false;
        token.span->macro->name->is_expanding = false;
    }
    if (token.symbol && token.symbol->is_expanding) token.is_painted = true;
    return token;
}

static bool has_arguments(Expander *expander, const Input *input) {
    size_t ahead = 0;
    while (peek(input, ahead) && is_marker(peek(input, ahead))) ahead++;
    if (!peek(input, ahead) || peek(input, ahead)->mark != '(') return false;

    int depth = 0;
    for (const Token *token = NULL; (token = peek(input, ahead)); ahead++) {
        depth += (token->mark == '(') - (token->mark == ')');
        if (!depth) return true;
    }
    expander->fuel -= (long)ahead;
    return false;
}

// A comma may split a span, as that of `__VA_ARGS__`, whose markers then go.
static void drop_markers(Tokens *argument, size_t open_count) {
    int closes = 0;
    for (size_t i = argument->count; open_count && i-- > 0;) {
        const Token *token = &argument->items[i];
        closes += (token->kind == TOKEN_SPAN_CLOSE) - (token->kind == TOKEN_SPAN_OPEN);
        if (closes >= 0) continue;

        memmove(&argument->items[i], &argument->items[i + 1],
                (--argument->count - i) * sizeof(Token));
        closes = 0;
        open_count--;
    }
}

// A macro that is scanned again and again, to fake recursion, would gather markers without end. Its
// tokens then count as spelled by the use around them.
static void thin_markers(Tokens *argument) {
    size_t markers = 0;
    array_each (token, argument) markers += is_marker(token);
    if (markers <= MARKER_LIMIT + (4 * (argument->count - markers))) return;

    Tokens kept = array_emptied(*argument);
    array_each (token, argument)
        if (!is_marker(token)) kept.items[kept.count++] = *token;
    *argument = kept;
}

// The use now ends at `end`, and so do the spans that it has run out of, if they are spelled there.
static void extend_spans(Invocation *use, Spelling end) {
    Spelling *own = &use->span->spelling;
    use->span->is_broken = own->home != end.home || own->begin > end.begin;
    if (!use->span->is_broken) own->end = end.end;

    array_each (late, &use->late_markers) {
        Spelling *spelling = &late->span->spelling;
        if (spelling->home == end.home && spelling->begin <= end.begin)
            spelling->end = spelling->end > end.end ? spelling->end : end.end;
        else
            late->span->is_broken = true;
    }
}

// arguments: '(' argument (',' argument)* ')'
static void read_arguments(Expander *expander, Input *input, Invocation *use) {
    const Span *opened = NULL; // around the parenthesis, as in `f arguments`
    for (Token token = take(input); token.mark != '('; token = take(input)) {
        if (token.kind == TOKEN_SPAN_OPEN && !opened) opened = token.span;
        if (token.kind == TOKEN_SPAN_CLOSE && !opened)
            array_push(expander->arena, &use->late_markers, token);
        if (token.kind == TOKEN_SPAN_CLOSE && token.span == opened) opened = NULL;
    }

    const Macro *macro = use->macro;
    Argument argument = {0};
    size_t open_count = 0;
    for (int depth = 0;;) {
        Token token = take(input);
        depth += (token.mark == '(') - (token.mark == ')');
        bool takes_rest = macro->is_variadic && use->arguments.count + 1 >= macro->parameters.count;
        if (depth < 0 || (token.mark == ',' && !depth && !takes_rest)) {
            drop_markers(&argument.raw, open_count);
            thin_markers(&argument.raw);
            array_push(expander->arena, &use->arguments, argument);
            argument = (Argument){0};
            open_count = 0;
            if (depth == 0) continue;

            extend_spans(use, opened ? opened->spelling : token_spelling(&token));
            return;
        }

        if (token.kind == TOKEN_SPAN_CLOSE && !open_count) continue;
        open_count +=
            (size_t)(token.kind == TOKEN_SPAN_OPEN) - (size_t)(token.kind == TOKEN_SPAN_CLOSE);
        append(expander, &argument.raw, &token, 1);
    }
}

static const Tokens *argument_for(Expander *expander, Invocation *use, int parameter, bool is_raw) {
    static const Tokens none = {0};
    if ((size_t)parameter >= use->arguments.count) return &none;
    Argument *argument = &use->arguments.items[parameter];
    if (is_raw || !argument->raw.count) return &argument->raw;

    if (!argument->is_expanded) {
        expander->depth++;
        array_reserve(expander->arena, &argument->expanded, argument->raw.count);
        expand_all(
            expander,
            (Input){.next = argument->raw.items, .end = argument->raw.items + argument->raw.count},
            &argument->expanded);
        expander->depth--;
    }
    argument->is_expanded = true;
    return &argument->expanded;
}

static bool is_empty(const Tokens *tokens) {
    array_each (token, tokens)
        if (!is_marker(token)) return false;
    return true;
}

// The result counts as spelled where its two operands are.
static void paste(Expander *expander, Token *left, const Token *right, const Token *spelled) {
    const char *text =
        arena_printf(expander->arena, "%.*s%.*s", TEXT_ARG(left->text), TEXT_ARG(right->text));
    SymbolTable *symbols = &expander->chooser->scope->project->symbols;
    Tokens lexed = lex(expander->arena, symbols, text_of(text));
    expander->fuel -= (long)strlen(text);

    left->end = spelled->end;
    left->is_painted = false;
    left->is_pasted = true;
    if (lexed.count != 1 || lexed.items->kind == TOKEN_COMMENT) return;
    left->text = symbol_of(symbols, lexed.items->text)->text;
    left->symbol = lexed.items->symbol;
    left->kind = lexed.items->kind;
    left->mark = lexed.items->mark;
}

// An operand of `##` is not expanded. `glues` is whether its first token joins the last of `out`.
static bool add_operand(Expander *expander, const Tokens *operand, const Token *spelled, bool glues,
                        Tokens *out) {
    bool has_token = glues;
    array_each (each, operand) {
        if (is_marker(each)) continue;
        Token token = *each;
        token.macro = spelled->macro;
        token.begin = spelled->begin;
        token.end = spelled->end;
        if (glues)
            paste(expander, array_last(out), &token, spelled);
        else
            append(expander, out, &token, 1);
        glues = false;
        has_token = true;
    }
    return has_token;
}

static void add_argument(Expander *expander, const Tokens *argument, const Token *parameter,
                         Tokens *out) {
    Span made = {.spelling = token_spelling(parameter)};
    Span *span = arena_keep(expander->arena, made);
    array_push(expander->arena, out, marker(TOKEN_SPAN_OPEN, span));
    append(expander, out, argument->items, argument->count);
    array_push(expander->arena, out, marker(TOKEN_SPAN_CLOSE, span));
}

static const Token *closing_parenthesis(const Token *open, const Token *end) {
    int depth = 0;
    for (const Token *token = open; token < end; token++) {
        depth += (token->mark == '(') - (token->mark == ')');
        if (!depth) return token;
    }
    return end - 1;
}

static bool is_stringizing(const Macro *macro, const Token *token, const Token *end) {
    return token->mark == '#' && token + 1 < end && macro_parameter(macro, &token[1]) >= 0;
}

// For `#x`. No stage looks into a string.
static Token string_for(const Token *hash, const Macro *macro) {
    return (Token){.kind = TOKEN_LITERAL,
                   .text = text_of("\"\""),
                   .begin = hash->begin,
                   .end = hash[1].end,
                   .macro = macro};
}

static bool opens_option(const Token *token, const Token *end) {
    return token + 2 < end && token_is(token, "__VA_OPT__") && token[1].mark == '(';
}

static void substitute(Expander *expander, Invocation *use, const Token *token, const Token *end,
                       Tokens *out) {
    const Macro *macro = use->macro;
    int variadic = macro->is_variadic ? (int)macro->parameters.count - 1 : -1;
    bool has_left = false; // the operand before a `##` was not empty

    for (const Token *first = token; token < end && has_fuel(expander); token++) {
        int parameter = macro_parameter(macro, token);
        bool after_paste = token > first && token_is(&token[-1], "##");
        bool before_paste = token + 1 < end && token_is(&token[1], "##");
        if (token_is(token, "##")) continue;

        if (is_stringizing(macro, token, end)) {
            Token string = string_for(token, macro);
            has_left = add_operand(expander, &(Tokens){&string, 1, 1}, &string,
                                   after_paste && has_left, out);
            token++;
        } else if (variadic >= 0 && opens_option(token, end)) {
            const Token *close = closing_parenthesis(token + 1, end);
            if (!is_empty(argument_for(expander, use, variadic, false)))
                substitute(expander, use, token + 2, close, out);
            token = close;
            has_left = false;
        } else if (after_paste && has_left && parameter >= 0 && parameter == variadic &&
                   array_last(out)->mark == ',') {
            // `, ##__VA_ARGS__` only takes the comma away from an empty list
            out->count -= is_empty(argument_for(expander, use, parameter, true));
            add_argument(expander, argument_for(expander, use, parameter, true), token, out);
            has_left = false;
        } else if (after_paste || before_paste) {
            Token own = *token;
            const Tokens *operand = parameter >= 0 ? argument_for(expander, use, parameter, true)
                                                   : &(Tokens){&own, 1, 1};
            has_left = add_operand(expander, operand, token, after_paste && has_left, out);
        } else if (parameter >= 0) {
            add_argument(expander, argument_for(expander, use, parameter, false), token, out);
        } else {
            append(expander, out, token, 1);
        }
    }
}

static void replace(Expander *expander, Input *input, const Token *name, const Macro *macro,
                    Tokens *out) {
    Span made = {.macro = macro, .spelling = token_spelling(name), .origin = expander->use->begin};
    Invocation use = {.macro = macro, .span = arena_keep(expander->arena, made)};
    if (macro->has_parameters) read_arguments(expander, input, &use);

    // The marker keeps what is known of the name's place.
    Token open = *name;
    open.kind = TOKEN_SPAN_OPEN;
    open.symbol = NULL;
    open.span = use.span;
    array_push(expander->arena, out, open);

    Tokens *pending = &input->pending;
    for (size_t i = use.late_markers.count; i-- > 0;)
        array_push(expander->arena, pending, use.late_markers.items[i]);
    array_push(expander->arena, pending, marker(TOKEN_SPAN_CLOSE, use.span));

    // Pushed in its own order, then turned round.
    size_t first = pending->count;
    if (macro->body.count)
        substitute(expander, &use, macro->body.items, macro->body.items + macro->body.count,
                   pending);
    for (size_t last = pending->count - 1; first < last; first++, last--) {
        Token token = pending->items[first];
        pending->items[first] = pending->items[last];
        pending->items[last] = token;
    }
    use.span->is_active = macro->name->is_expanding = true;
}

// Looks through the arguments that follow, if any do.
static void note_arguments(Scope *scope, const Input *input, MacroUse *use) {
    int depth = 0;
    const Token *token = NULL;
    for (size_t ahead = 0; !use->passes_cuda && (token = peek(input, ahead)); ahead++) {
        if (depth) {
            use->passes_code |= token->mark == '(' ||
                                (token->symbol && definitions_of(scope, token->symbol)->count);
            use->passes_cuda = token->symbol ? macro_traits(scope, token->symbol).mentions_cuda
                                             : token->mark == '<' && peek(input, ahead + 1) &&
                                                   peek(input, ahead + 1)->mark == '<';
        }
        depth += (token->mark == '(') - (token->mark == ')');
        if (depth <= 0 && !is_marker(token)) break;
    }
    use->passes_code |= use->passes_cuda;
}

static const Macro *macro_named(Expander *expander, const Input *input, const Token *name) {
    const Macro *alone = expander->alone;
    if (name->is_painted || (alone && name->macro == alone && macro_parameter(alone, name) >= 0))
        return NULL;

    const Token *use = expander->use;
    const Condition *given = alone ? alone->condition : use->arm->condition;
    Scope *scope = expander->chooser->scope;
    MacroUse macro_use = {name->symbol, alone ? ANYWHERE : use->begin, given, false, false};
    if (definitions_of(scope, name->symbol)->count > 1 ||
        macro_traits(scope, name->symbol).size > LARGE_MACRO)
        note_arguments(scope, input, &macro_use);

    const Macro *macro = choose_macro(expander->arena, expander->chooser, macro_use);
    if (!macro || (macro->has_parameters && !has_arguments(expander, input))) return NULL;

    return has_fuel(expander) ? macro : NULL;
}

static void expand_all(Expander *expander, Input input, Tokens *out) {
    while (input.pending.count || input.next < input.end) {
        if (!expander->depth && !input.pending.count) expander->use = input.next;
        Token token = take(&input);

        bool may_be_macro = token.symbol && token.symbol->defined_in.count && !expander->limit;
        const Macro *macro = may_be_macro ? macro_named(expander, &input, &token) : NULL;
        if (macro)
            replace(expander, &input, &token, macro, out);
        else
            array_push(expander->arena, out, token);
    }
}

static void inherit_place(Token *token, const Token *before) {
    token->after_line_end |= before->after_line_end;
    token->after_space |= before->after_space;
    token->after_directive |= before->after_directive;
    token->after_openmp |= before->after_openmp;
    token->after_parallel |= before->after_parallel;
}

// `_Pragma("omp parallel for")`      Returns the number of its tokens, or 0.
static size_t read_pragma(const Token *token, const Token *end, Token *place) {
    if (token->kind != TOKEN_NAME || !token_is(token, "_Pragma") || end - token < 4 ||
        token[1].mark != '(' || token[3].mark != ')')
        return 0;
    inherit_place(place, token);
    place->after_openmp |= text_starts_with(token[2].text, "\"omp ");
    place->after_parallel |= text_starts_with(token[2].text, "\"omp parallel") ||
                             text_starts_with(token[2].text, "\"omp task ");
    return 4;
}

typedef struct {
    Arena *arena;
    Expanded *result;
    Span *innermost;
    Spans patterns; // what the open markers hold: an argument that is used twice has them twice
    const Arm *arm;
} Nesting;

static int position(const Nesting *nesting) {
    return (int)nesting->result->run.count - CODE_PADDING;
}

static void open_span(Nesting *nesting, Span *pattern) {
    Span *span = arena_keep(nesting->arena, *pattern);
    span->parent = nesting->innermost;
    span->depth = (int)nesting->patterns.count + 1;
    span->tokens.begin = position(nesting);
    if (span->parent) span->origin = span->parent->origin;

    // An argument of the file's own code has its own place there.
    if (span->macro && !span->spelling.home) span->origin = span->spelling.begin;

    nesting->innermost = span;
    array_push(nesting->arena, &nesting->patterns, pattern);
    array_push(nesting->arena, &nesting->result->spans, span);
}

// A marker whose partner was dropped closes nothing.
static void close_span(Nesting *nesting, const Span *pattern) {
    size_t kept = nesting->patterns.count;
    while (pattern && kept && nesting->patterns.items[kept - 1] != pattern) kept--;
    if (!kept) return;

    for (kept = pattern ? kept - 1 : 0; nesting->patterns.count > kept; nesting->patterns.count--) {
        nesting->innermost->tokens.end = position(nesting);
        nesting->innermost = nesting->innermost->parent;
    }
}

// Turns the markers into spans, in place.
static void settle(Nesting *nesting) {
    Tokens *run = &nesting->result->run;
    const Token *end = run->items + run->count;
    run->count = CODE_PADDING;

    Token place = {0};
    for (const Token *each = run->items + CODE_PADDING; each < end; each++) {
        Token token = *each;
        size_t pragma = read_pragma(each, end, &place);
        if (token.arm) nesting->arm = token.arm;

        if (pragma) {
            each += pragma - 1;
        } else if (token.kind == TOKEN_SPAN_OPEN) {
            inherit_place(&place, &token);
            open_span(nesting, token.span);
        } else if (token.kind == TOKEN_SPAN_CLOSE) {
            close_span(nesting, token.span);
        } else {
            inherit_place(&token, &place);
            place = (Token){0};
            token.span = nesting->innermost;
            token.arm = nesting->arm;
            run->items[run->count++] = token;
        }
    }
    close_span(nesting, NULL);
}

Expanded expand(Arena *arena, Chooser *chooser, const Token *tokens, size_t count,
                const Macro *alone) {
    Arena scratch = {0};
    Expander expander = {.arena = &scratch,
                         .chooser = chooser,
                         .alone = alone,
                         .fuel = EXPANSION_TOKEN_LIMIT + (16 * (long)count)};
    Expanded result = {.run = code_start(arena, count + (count / 2))};

    // The run grows in the scratch arena, and only then moves to the caller's.
    const Token *start = result.run.items;
    if (alone) alone->name->is_expanding = true;
    if (count) expand_all(&expander, (Input){.next = tokens, .end = tokens + count}, &result.run);
    if (alone) alone->name->is_expanding = false;
    result.limit = expander.limit;

    const Unit *unit = chooser->scope->unit;
    const Arm *arm = alone ? layout_directive_at(&unit->layout, alone->begin)->arm : NULL;
    settle(&(Nesting){.arena = arena, .result = &result, .arm = arm});
    if (result.run.items != start) {
        Tokens grown = result.run;
        array_reserve(arena, &result.run, grown.count + CODE_PADDING);
        memcpy(result.run.items, grown.items, grown.count * sizeof(Token));
    }
    arena_free(&scratch);
    return result;
}
