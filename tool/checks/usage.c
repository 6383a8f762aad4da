// Looks for `NAME(call(...));`, `NAME(kernel<<<...>>>(...));` and a statement after a launch.
#include "checks/usage.h"

#include "checks/manner.h"
#include "macros/outside.h"
#include "syntax/expression.h"
#include "syntax/head.h"
#include "syntax/parse.h"

// Arguments of more tokens than this say something about their own site.
enum { PORTABLE_LIMIT = 16 };

typedef struct {
    Arena *arena, *scratch;
    File *file;
    const Code *code;
    const Enclosure **enclosures; // by the index of the body
    Map seen;                     // offsets, since views overlap
    Usages found;
} Scanner;

// The last word of `a::b::c`, which starts here; else -1.
static int last_word(const Token *tokens, int at) {
    at += token_is(&tokens[at], "::");
    while (tokens[at].kind == TOKEN_NAME && token_is(&tokens[at + 1], "::")) at += 2;
    return tokens[at].kind == TOKEN_NAME ? at : -1;
}

// The text, if it would mean the same at any site; else NULL.
static const char *portable_text(Arena *arena, const Token *tokens, Range range) {
    if (range.end - range.begin > PORTABLE_LIMIT) return NULL;

    const char *text = "";
    for (const Token *token = &tokens[range.begin]; token < &tokens[range.end]; token++) {
        bool is_variable = token->kind == TOKEN_NAME && token[1].mark != '(' &&
                           !token_is(&token[1], "::") && !text_starts_with(token->text, "__");
        bool is_keyword = token->kind == TOKEN_KEYWORD && !token_among(token, "true false");
        if (is_variable || is_keyword || !token->text.length || token->after_directive) return NULL;

        Text piece = token->text.bytes[0] == '"' ? text_of(PHRASE_MESSAGE) : token->text;
        text =
            arena_printf(arena, "%s%.*s%s", text, TEXT_ARG(piece), token->mark == ',' ? " " : "");
    }
    return text;
}

// `k<<<1, 1>>>(v);` stands before the token.
static bool follows_launch(const Token *tokens, int at) {
    int open =
        tokens[at - 1].mark == ';' && tokens[at - 2].mark == ')' ? tokens[at - 2].partner : -1;
    return open > 0 && tokens[open - 1].mark == '>' && tokens[open - 2].mark == '>' &&
           tokens[open - 3].mark == '>';
}

static bool holds_launch(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i = token_skip(tokens, i))
        if (opens_launch(tokens, i)) return tokens[range.end - 1].mark == ')';
    return false;
}

static Type result_of(const Body *body) {
    const Token *tokens = body->code->tokens;
    Declarator declarator = declarator_of(tokens, body->head);
    if (body->kind != BODY_FUNCTION || declarator.name < 0) return (Type){0};
    return type_of(tokens, (Range){body->head.begin, declarator.begin});
}

static const Enclosure *enclosure_of(Scanner *scanner, const Body *body) {
    const Enclosure **known = &scanner->enclosures[body->index];
    if (*known) return *known;

    const Token *tokens = scanner->code->tokens;
    Enclosure made = {.begin = tokens[body->range.begin].begin,
                      .end = tokens[body->range.end - 1].end,
                      .is_destructor = body->name >= 0 && tokens[body->name - 1].mark == '~',
                      .is_lambda = body->kind == BODY_LAMBDA,
                      .result = result_of(body)};
    for (int i = body->head.begin; i < body->range.end; i++)
        if (declares_local(scanner->code, i))
            array_push(scanner->arena, &made.locals, tokens[i].symbol);

    array_each (each, &body->statements) {
        const Token *label = &tokens[(*each)->range.begin];
        if ((*each)->kind != STATEMENT_LABEL || !label->symbol) continue;
        if (!made.labels.count) made.first_label = label->begin;
        array_push(scanner->arena, &made.labels, label->symbol);
    }
    return *known = arena_keep(scanner->arena, made);
}

// Fills in what the first argument calls. Returns whether it is one call.
static bool read_call(const Token *tokens, Range argument, Usage *usage) {
    int name = last_word(tokens, argument.begin);
    if (name < 0) return false;
    int open = skip_item(tokens, name);
    if (tokens[open].mark != '(' || tokens[open].partner != argument.end - 1) return false;

    const ApiFunction *function = tokens[name].symbol->function;
    usage->callee = tokens[name].symbol;
    usage->library = function ? function->library : LIBRARY_NONE;
    usage->role = function ? function->role : ROLE_PLAIN;
    if (token_is(&tokens[argument.begin], "cub")) usage->library = LIBRARY_RUNTIME;
    return true;
}

static bool reads_slot(const Usage *usage) {
    return usage->role == ROLE_TAKE_ERROR || usage->role == ROLE_PEEK_ERROR;
}

// Sets the kind of the usage, and returns the tokens of its tail. They begin at -1 if it is none.
static Range read_arguments(const Token *tokens, int name, Usage *usage) {
    Range none = {-1, -1};
    bool sounds_right = sounds_like_check(tokens[name].symbol);
    usage->phrase.kind = AFTER_LAUNCH;
    if (tokens[name + 1].mark != '(') {
        bool is_alone = tokens[name + 1].mark == ';' || tokens[name + 1].starts_line;
        return is_alone && usage->follows_launch ? (Range){name + 1, name + 1} : none;
    }

    Range all = {name + 1, tokens[name + 1].partner + 1};
    if (all.end <= all.begin) return none;
    if (holds_launch(tokens, without_parentheses(tokens, all))) {
        usage->phrase.kind = AROUND_LAUNCH;
        return (Range){all.end, all.end};
    }

    Range first = argument_at(tokens, all.begin, 0);
    bool is_call = read_call(tokens, without_parentheses(tokens, first), usage);
    bool is_unknown_read =
        is_call && !usage->library && usage->follows_launch && tokens[first.end - 2].mark == '(';
    if (!is_call || is_unknown_read || reads_slot(usage))
        return usage->follows_launch || sounds_right || reads_slot(usage) ? all : none;

    usage->phrase.kind = AROUND_CALL;
    return usage->library || sounds_right ? (Range){first.end, all.end - 1} : none;
}

static bool starts_a_statement(const Token *tokens, int at) {
    const Statement *statement = tokens[at].statement;
    if (!statement || statement->kind != STATEMENT_SIMPLE || statement->declarative) return false;
    return statement->range.begin == at;
}

static void scan_statement(Scanner *scanner, int at) {
    const Token *tokens = scanner->code->tokens;
    int name = last_word(tokens, at);
    if (name < 0 || tokens[name].symbol->is_cuda || is_cufix_macro(tokens[name].symbol)) return;

    Usage usage = {.phrase.name = tokens[name].symbol,
                   .follows_launch = follows_launch(tokens, at),
                   .file = scanner->file,
                   .offset = tokens[at].begin,
                   .arm = tokens[at].arm};
    Range tail = read_arguments(tokens, name, &usage);
    const char *text = tail.begin < 0 ? NULL : portable_text(scanner->scratch, tokens, tail);
    const Token *next =
        &tokens[tokens[name + 1].mark == '(' ? token_skip(tokens, name + 1) : name + 1];
    bool ends = next->mark == ';' || next->mark == '}' || next->starts_line;
    if (!text || !ends || next->mark == '{' ||
        !map_add(scanner->scratch, &scanner->seen, MAP_KEY(usage.offset)))
        return;

    usage.phrase.head = tokens[name].symbol->text.bytes;
    for (int i = name - 1; i >= at; i--)
        usage.phrase.head =
            arena_printf(scanner->arena, "%.*s%s", TEXT_ARG(tokens[i].text), usage.phrase.head);
    usage.phrase.tail = *text ? arena_printf(scanner->arena, "%s", text) : "";
    usage.end = next[-1].end;
    usage.has_semicolon = next->mark == ';';
    usage.enclosure = enclosure_of(scanner, body_function(tokens[at].statement->body));
    array_push(scanner->arena, &scanner->found, usage);
}

static int compare_usages(const void *a, const void *b) {
    return ((const Usage *)a)->offset < ((const Usage *)b)->offset ? -1 : 1;
}

Usages usages_read(Arena *arena, Project *project, File *file) {
    Arena scratch = {0};
    Scanner scanner = {.arena = arena, .scratch = &scratch, .file = file};
    const Views *views = file_views(project, file);
    array_each (view, views) {
        Tokens run = code_start(&scratch, (size_t)(*view)->count);
        for (int i = 0; i < (*view)->count; i++) array_push(&scratch, &run, (*view)->tokens[i]);

        const Code *code = scanner.code = code_parse(&scratch, run, BODY_FILE);
        scanner.enclosures = arena_new(&scratch, const Enclosure *, code->bodies.count);
        for (int i = 0; i < code->count; i++)
            if (starts_a_statement(code->tokens, i)) scan_statement(&scanner, i);
    }

    arena_free(&scratch);
    array_sort(&scanner.found, compare_usages);
    return scanner.found;
}
