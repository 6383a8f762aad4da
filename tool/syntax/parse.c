// A forgiving recursive-descent reader of statements. Each function's grammar stands above it.
#include "syntax/parse.h"

#include "syntax/arm.h"
#include "syntax/control_flow.h"
#include "syntax/expression.h"
#include "syntax/head.h"
#include "syntax/variable.h"

typedef struct {
    Arena *arena;
    Code *code;
    Token *tokens;
    int depth;
    bool too_deep;
} Parser;

// Where the next statement stands.
typedef struct {
    Body *body;
    Statement *parent;
    int at, end;
    bool declarative, in_class;
} Place;

static Statement *parse_statement(Parser *parser, Place *place);
static Body *parse_body(Parser *parser, BodyKind kind, Statement *host, Range range, Range inside);

static Statement *add_statement(Parser *parser, const Place *place, StatementKind kind) {
    Statement *statement = arena_new(parser->arena, Statement, 1);
    *statement = (Statement){.kind = kind,
                             .range = {place->at, place->at},
                             .body = place->body,
                             .index = (int)place->body->statements.count,
                             .parent = place->parent,
                             .declarative = place->declarative,
                             .in_class = place->in_class};
    array_push(parser->arena, &place->body->statements, statement);
    return statement;
}

// The place for the parts of a statement.
static Place place_inside(const Place *place, Statement *parent, Range range) {
    Place inside = *place;
    inside.parent = parent;
    inside.at = range.begin;
    inside.end = range.end;
    return inside;
}

// Steps over the group that opens here, and returns its inside. An unclosed one takes the rest.
static Range take_group(const Parser *parser, Place *place) {
    int close = parser->tokens[place->at].partner;
    bool closed = close > place->at && close < place->end;
    Range inside = {place->at + 1, closed ? close : place->end};
    place->at = inside.end + closed;
    return inside;
}

static bool take(const Parser *parser, Place *place, const char *text) {
    bool found = place->at < place->end && token_is(&parser->tokens[place->at], text);
    place->at += found;
    return found;
}

// list: statement*
static Statement *parse_list(Parser *parser, Place inside) {
    Statement *first = NULL;
    for (Statement **link = &first; inside.at < inside.end; link = &(*link)->sibling)
        *link = parse_statement(parser, &inside);
    return first;
}

// nested: lambda | '(' '{' list '}' ')' | '{' list '}' | '(' (argument ',')* list ')'
// Parses the statements, if any, in the bracket at `open`. Returns the tokens that they take.
static Range parse_nested(Parser *parser, Statement *host, int open) {
    const Token *tokens = parser->tokens;
    int close = tokens[open].partner;
    Range inside = {open + 1, close};
    int lambda = tokens[open].mark == '{' ? lambda_start(tokens, open, host->range.begin) : -1;
    if (close < open || close >= host->range.end || (lambda < 0 && !tokens[open].holds_statements))
        return (Range){0, 0};
    if (tokens[open].mark != '{') {
        inside.begin = first_statement_argument(tokens, inside);
        parse_body(parser, BODY_ARGUMENT, host, inside, inside);
        return inside;
    }
    bool is_value = tokens[open - 1].mark == '(' && tokens[close + 1].mark == ')' &&
                    tokens[open - 2].kind != TOKEN_NAME;
    BodyKind kind = is_value ? BODY_VALUE : BODY_ARGUMENT;
    Body *body = parse_body(parser, lambda >= 0 ? BODY_LAMBDA : kind, host,
                            (Range){open, close + 1}, inside);
    if (lambda >= 0) {
        body->head = (Range){lambda, open};
        if (tokens[lambda - 1].mark == '=' && tokens[lambda - 2].kind == TOKEN_NAME &&
            tokens[close + 1].mark != '(')
            body->name = lambda - 2;
    }
    return inside;
}

// Gives the tokens to the statement, but for those of the bodies nested in it.
static void adopt_tokens(Parser *parser, Statement *statement, Range range) {
    Token *tokens = parser->tokens;
    for (int i = range.begin; i < range.end; i++) {
        tokens[i].statement = statement;
        if (tokens[i].mark != '(' && tokens[i].mark != '{') continue;
        Range nested = parse_nested(parser, statement, i);
        if (!nested.end) continue;
        adopt_tokens(parser, statement, (Range){i + 1, nested.begin});
        i = nested.end - 1;
    }
}

static Statement *add_expression(Parser *parser, const Place *place, StatementKind kind,
                                 Range range) {
    Statement *statement = add_statement(parser, place, kind);
    statement->range = range;
    adopt_tokens(parser, statement, range);
    return statement;
}

// block: '{' list '}'
static Statement *parse_block(Parser *parser, Place *place) {
    Statement *block = add_statement(parser, place, STATEMENT_BLOCK);
    Place inside = place_inside(place, block, take_group(parser, place));
    inside.declarative = false;
    block->inner = parse_list(parser, inside);
    return block;
}

// governed: label* statement
static Statement *parse_governed(Parser *parser, Place *place, Statement *parent) {
    Place inside = place_inside(place, parent, (Range){place->at, place->end});
    inside.declarative = false;
    Statement *statement = inside.at < inside.end ? parse_statement(parser, &inside)
                                                  : add_statement(parser, &inside, STATEMENT_BLOCK);
    place->at = inside.at;
    if (statement->kind == STATEMENT_LABEL || statement->kind == STATEMENT_CASE) {
        parser->depth++;
        statement->inner = parse_governed(parser, place, statement);
        parser->depth--;
    }
    return statement;
}

// header: '(' [start ';'] test [';' step] ')'
static void parse_header(Parser *parser, Place *place, Statement *statement) {
    const Token *tokens = parser->tokens;
    Range rest = {place->at, place->at};
    if (place->at < place->end && tokens[place->at].kind == TOKEN_NAME) rest.end = ++place->at;
    if (place->at < place->end && tokens[place->at].mark == '(' && tokens[place->at].partner >= 0)
        rest = take_group(parser, place);
    Place inside = place_inside(place, statement, rest);
    inside.declarative = false;
    int stop = statement->kind == STATEMENT_DO ? rest.end : find_mark(tokens, rest, ';');
    if (stop < rest.end) {
        statement->start =
            add_expression(parser, &inside, STATEMENT_SIMPLE, (Range){rest.begin, stop});
        rest.begin = stop + 1;
        stop = statement->kind == STATEMENT_LOOP ? find_mark(tokens, rest, ';') : rest.end;
    }
    statement->test = add_expression(parser, &inside, STATEMENT_TEST, (Range){rest.begin, stop});
    if (stop < rest.end)
        statement->step =
            add_expression(parser, &inside, STATEMENT_SIMPLE, (Range){stop + 1, rest.end});
}

// branch: ('if' ['constexpr'] | 'while' | 'for' | 'switch') header governed ['else' governed]
static Statement *parse_branch(Parser *parser, Place *place, StatementKind kind) {
    Statement *statement = add_statement(parser, place, kind);
    place->at++;
    take(parser, place, "constexpr");
    parse_header(parser, place, statement);
    statement->inner = parse_governed(parser, place, statement);
    if (kind == STATEMENT_IF && take(parser, place, "else"))
        statement->other = parse_governed(parser, place, statement);
    return statement;
}

// do: 'do' governed 'while' header [';']
static Statement *parse_do(Parser *parser, Place *place) {
    Statement *statement = add_statement(parser, place, STATEMENT_DO);
    place->at++;
    statement->inner = parse_governed(parser, place, statement);
    if (take(parser, place, "while")) parse_header(parser, place, statement);
    statement->has_semicolon = take(parser, place, ";");
    return statement;
}

// try: ['try' governed] ('catch' '(' ... ')' governed)*
static Statement *parse_try(Parser *parser, Place *place) {
    Statement *statement = add_statement(parser, place, STATEMENT_TRY);
    if (take(parser, place, "try")) statement->inner = parse_governed(parser, place, statement);
    for (Statement **link = &statement->other; take(parser, place, "catch");
         link = &(*link)->sibling) {
        *link = add_statement(parser, place, STATEMENT_CATCH);
        (*link)->parent = statement;
        if (place->at < place->end && parser->tokens[place->at].mark == '(')
            take_group(parser, place);
        (*link)->inner = parse_governed(parser, place, *link);
    }
    return statement;
}

// arms: (ARM_OPEN list ARM_CLOSE)+, of one conditional
static Statement *parse_arms(Parser *parser, Place *place) {
    Statement *arms = add_statement(parser, place, STATEMENT_ARMS);
    const Token *tokens = parser->tokens;
    const Conditional *conditional = tokens[place->at].arm->conditional;
    for (Statement **link = &arms->inner;
         place->at < place->end && tokens[place->at].kind == TOKEN_ARM_OPEN &&
         tokens[place->at].arm->conditional == conditional;
         link = &(*link)->sibling) {
        Statement *arm = *link = add_statement(parser, place, STATEMENT_ARM);
        arm->parent = arms;
        arm->inner = parse_list(parser, place_inside(place, arm, take_group(parser, place)));
    }
    return arms;
}

// jump: ('goto' | 'break' | 'continue') ... ';'      label: (NAME | 'default' | 'case' ...) ':'
static Statement *parse_up_to(Parser *parser, Place *place, StatementKind kind, char mark) {
    Statement *statement = add_statement(parser, place, kind);
    int stop = place->at + 1;
    while (stop < place->end && parser->tokens[stop].mark != mark &&
           !is_control_keyword(&parser->tokens[stop]))
        stop = token_skip(parser->tokens, stop);
    statement->range.end = place->at = stop < place->end ? stop : place->end;
    place->at += place->at < place->end && parser->tokens[place->at].mark == mark;
    return statement;
}

// definition: head '{' list '}' ('catch' '(' ... ')' block)*
static Statement *parse_definition(Parser *parser, Place *place, HeadKind kind, Range head) {
    Statement *statement = add_expression(parser, place, STATEMENT_HEAD, head);
    Range whole = {place->at, 0};
    Range inside = take_group(parser, place);
    if (kind == HEAD_FUNCTION && token_is(&parser->tokens[place->at], "catch")) {
        while (take(parser, place, "catch"))
            for (int group = 0; group < 2 && place->at < place->end; group++)
                take_group(parser, place);
        inside = (Range){whole.begin, place->at};
    }
    whole.end = place->at;
    if (kind == HEAD_FUNCTION) {
        Body *body = parse_body(parser, BODY_FUNCTION, statement, whole, inside);
        body->head = head;
        body->name = declarator_of(parser->tokens, head).name;
        return statement;
    }
    Place members = place_inside(place, statement, inside);
    members.declarative = true;
    members.in_class |= kind == HEAD_CLASS;
    statement->inner = parse_list(parser, members);
    return statement;
}

// A macro used without a semicolon: NAME ['(' ... ')'], followed by what starts a statement.
// Returns its end, or 0.
static int glued_macro_end(const Parser *parser, const Place *place) {
    const Token *tokens = parser->tokens;
    if (place->declarative || tokens[place->at].kind != TOKEN_NAME) return 0;
    bool has_arguments = tokens[place->at + 1].mark == '(';
    int end = has_arguments ? token_skip(tokens, place->at + 1) : place->at + 1;
    if (end >= place->end || (has_arguments && tokens[end - 1].mark != ')')) return 0;
    const Token *next = &tokens[end];
    bool is_word = next->kind == TOKEN_NAME || next->kind == TOKEN_KEYWORD;
    if (has_arguments) return is_word || next->mark == '{' ? end : 0;
    if (!next->after_line_end) return 0;
    if (text_is_capitals(tokens[place->at].text)) return is_word || token_is(next, "::") ? end : 0;
    // `Py_BEGIN_ALLOW_THREADS`, unless it is the type of what the next line declares
    int open = skip_item(tokens, end);
    bool is_call = tokens[open].mark == '(' && !holds_parameters(tokens, open) &&
                   !text_ends_with(tokens[place->at].text, "_t");
    return next->kind == TOKEN_NAME && (is_call || opens_launch(tokens, open)) ? end : 0;
}

// each: NAME '(' ... ')' block      The macro is taken for the head of a loop.
static Statement *parse_macro_loop(Parser *parser, Place *place, int end) {
    Statement *loop = add_statement(parser, place, STATEMENT_LOOP);
    Range head = {place->at, end};
    Place inside = place_inside(place, loop, head);
    loop->test = add_expression(parser, &inside, STATEMENT_TEST, head);
    place->at = end;
    loop->inner = parse_governed(parser, place, loop);
    return loop;
}

// simple: ['return' | 'throw'] expression [';'] | definition | each
static Statement *parse_simple(Parser *parser, Place *place, StatementKind kind) {
    const Token *tokens = parser->tokens;
    Range range = {place->at, glued_macro_end(parser, place)};
    if (range.end && tokens[range.end].mark == '{')
        return parse_macro_loop(parser, place, range.end);
    HeadKind head = HEAD_NONE;
    if (!range.end) range.end = simple_end(tokens, (Range){place->at, place->end}, &head);
    place->at = range.end;
    if (head == HEAD_MACRO && place->declarative) head = HEAD_FUNCTION;
    if (head != HEAD_NONE && head != HEAD_MACRO)
        return parse_definition(parser, place, head, range);
    Statement *statement = add_expression(parser, place, kind, range);
    statement->has_semicolon = take(parser, place, ";");
    return statement;
}

static Statement *parse_keyword_statement(Parser *parser, Place *place) {
    const Token *token = &parser->tokens[place->at];
    if (token_is(token, "if")) return parse_branch(parser, place, STATEMENT_IF);
    if (token_among(token, "for while")) return parse_branch(parser, place, STATEMENT_LOOP);
    if (token_is(token, "switch")) return parse_branch(parser, place, STATEMENT_SWITCH);
    if (token_is(token, "do")) return parse_do(parser, place);
    if (token_among(token, "try catch")) return parse_try(parser, place);
    if (token_is(token, "return")) return parse_simple(parser, place, STATEMENT_RETURN);
    if (token_is(token, "throw")) return parse_simple(parser, place, STATEMENT_THROW);
    if (token_is(token, "goto")) return parse_up_to(parser, place, STATEMENT_GOTO, ';');
    if (token_is(token, "break")) return parse_up_to(parser, place, STATEMENT_BREAK, ';');
    if (token_is(token, "continue")) return parse_up_to(parser, place, STATEMENT_CONTINUE, ';');
    if (token_is(token, "case") || (token_is(token, "default") && token[1].mark == ':'))
        return parse_up_to(parser, place, STATEMENT_CASE, ':');
    if (token[1].mark == ':' && token_among(token, "public private protected"))
        return parse_up_to(parser, place, STATEMENT_LABEL, ':');
    if (!token_is(token, "else")) return parse_simple(parser, place, STATEMENT_SIMPLE);

    Statement *branch = add_statement(parser, place, STATEMENT_IF); // a macro made its `if`
    Place inside = place_inside(place, branch, (Range){place->at, place->at + 1});
    branch->test = add_expression(parser, &inside, STATEMENT_TEST, (Range){inside.at, inside.end});
    place->at++;
    branch->inner = parse_governed(parser, place, branch);
    return branch;
}

static Statement *parse_any_statement(Parser *parser, Place *place) {
    const Token *token = &parser->tokens[place->at];
    while (token->mark == '[' && token[1].mark == '[' && token->partner > place->at &&
           token->partner + 1 < place->end &&
           !token_is(&token[2], "maybe_unused")) { // [[likely]] and its like
        place->at = token->partner + 1;
        token = &parser->tokens[place->at];
    }
    if (token->kind == TOKEN_KEYWORD) return parse_keyword_statement(parser, place);
    if (token->kind == TOKEN_ARM_OPEN) return parse_arms(parser, place);
    if (token->mark == '{' && place->declarative) // an old-style definition, or a macro's
        return parse_definition(parser, place, HEAD_FUNCTION, (Range){place->at, place->at});
    if (token->mark == '{') return parse_block(parser, place);
    if (token->kind == TOKEN_NAME && token[1].mark == ':')
        return parse_up_to(parser, place, STATEMENT_LABEL, ':');
    if (token->mark != '}' && token->mark != ';')
        return parse_simple(parser, place, STATEMENT_SIMPLE);
    Statement *statement =
        add_statement(parser, place, token->mark == '}' ? STATEMENT_STRAY_BRACE : STATEMENT_BLOCK);
    place->at++;
    return statement;
}

static Statement *parse_statement(Parser *parser, Place *place) {
    parser->too_deep |= ++parser->depth > NESTING_LIMIT;
    if (parser->too_deep) place->at = place->end;
    Statement *statement = parser->too_deep ? add_statement(parser, place, STATEMENT_BLOCK)
                                            : parse_any_statement(parser, place);
    parser->depth--;
    return statement;
}

static Body *parse_body(Parser *parser, BodyKind kind, Statement *host, Range range, Range inside) {
    Body *body = arena_new(parser->arena, Body, 1);
    *body = (Body){.kind = kind,
                   .code = parser->code,
                   .index = (int)parser->code->bodies.count,
                   .sibling = host ? host->nested : NULL,
                   .head = {range.begin, range.begin},
                   .range = range,
                   .name = -1,
                   .host = host};
    array_push(parser->arena, &parser->code->bodies, body);
    if (host) host->nested = body;

    Place place = {
        .body = body, .at = inside.begin, .end = inside.end, .declarative = kind == BODY_FILE};
    place.parent = body->root = add_statement(parser, &place, STATEMENT_BLOCK);
    body->root->inner = parse_list(parser, place);
    place.at = inside.end;
    body->exit = add_statement(parser, &place, STATEMENT_EXIT);
    body->leave = add_statement(parser, &place, STATEMENT_LEAVE);
    return body;
}

Code *code_parse(Arena *arena, Tokens run, BodyKind kind) {
    Code *code = code_make(arena, run);
    Parser parser = {arena, code, code->tokens, 0, false};
    Range all = {0, code->count};
    parse_body(&parser, kind, NULL, all, all);
    if (parser.too_deep) {
        code = code_parse(arena, code_start(arena, 0), kind);
        code->error = NESTING_ERROR;
        return code;
    }

    array_each (body, &code->bodies) control_flow_link(arena, *body);
    locals_find(arena, code);
    return code;
}
