// Looks for `NAME(call(...));`, `NAME(kernel<<<...>>>(...));` and a statement after a launch.
#include "checks/usage.h"

#include "checks/manner.h"
#include "macros/outside.h"
#include "syntax/expression.h"

// Arguments of more tokens than this say something about their own site.
enum { PORTABLE_LIMIT = 16 };

typedef struct {
    Arena *arena;
    Arena scratch;
    Scope *scope;
    const Code *code;
    const Enclosure **enclosures; // by the index of the body
    Map seen;                     // offsets, since views overlap
    Usages *found;
} Scanner;

// The last word of `a::b::c`, which starts here; else -1.
static int last_word(const Token *tokens, int at) {
    at += token_is(&tokens[at], "::");
    while (tokens[at].kind == TOKEN_NAME && token_is(&tokens[at + 1], "::")) at += 2;
    return tokens[at].kind == TOKEN_NAME ? at : -1;
}

// The text, if it would mean the same at another site of the function; else NULL.
static const char *portable_text(Arena *arena, const Token *tokens, Range range, Phrase *phrase) {
    if (range.end - range.begin > PORTABLE_LIMIT) return NULL;

    const char *text = "";
    for (const Token *token = &tokens[range.begin]; token < &tokens[range.end]; token++) {
        bool is_plain =
            token->kind == TOKEN_MARK
                ? token_among(token, "( ) , :: . -> & *")
                : token->kind != TOKEN_KEYWORD || token_among(token, "true false this nullptr");
        bool is_failure = token->symbol && token->symbol->constant > CONSTANT_SUCCESS;
        if (!is_plain || is_failure || !token->text.length || token->after_directive) return NULL;

        phrase->is_local |=
            token_is(token, "this") ||
            (token->symbol && token->kind == TOKEN_NAME && !token_among(&token[1], "( ::") &&
             !token->symbol->is_cuda && !text_starts_with(token->text, "__"));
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

static const Enclosure *enclosure_around(Scanner *scanner, const Statement *statement) {
    const Body *body = body_function(statement->body);
    const Enclosure **known = &scanner->enclosures[body->index];
    if (*known) return *known;

    Enclosure enclosure = enclosure_of(scanner->arena, scanner->scope, body);
    return *known = arena_keep(scanner->arena, enclosure);
}

// Fills in what the argument calls. Returns whether it is one call.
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

// The argument that calls one of CUDA's functions, or else the first.
static Range checked_argument(const Token *tokens, int open) {
    for (int i = 1; i < argument_count(tokens, open) && i < PORTABLE_LIMIT; i++) {
        Usage trial = {0};
        Range argument = argument_at(tokens, open, i);
        if (read_call(tokens, without_parentheses(tokens, argument), &trial) && trial.library)
            return argument;
    }
    return argument_at(tokens, open, 0);
}

// Sets the kind of the usage, and the tokens of its lead and its tail. Returns whether it is one.
static bool read_arguments(const Token *tokens, int name, Usage *usage, Range *lead, Range *tail) {
    bool sounds_right = sounds_like_check(tokens[name].symbol);
    usage->phrase.kind = AFTER_LAUNCH;
    if (tokens[name + 1].mark != '(')
        return usage->follows_launch &&
               (tokens[name + 1].mark == ';' || tokens[name + 1].starts_line);

    Range all = {name + 1, tokens[name + 1].partner + 1};
    if (all.end <= all.begin) return false;
    if (holds_launch(tokens, without_parentheses(tokens, all))) {
        usage->phrase.kind = AROUND_LAUNCH;
        return true;
    }

    Range call = checked_argument(tokens, all.begin);
    bool is_call = read_call(tokens, without_parentheses(tokens, call), usage);
    bool is_unknown_read =
        is_call && !usage->library && usage->follows_launch && tokens[call.end - 2].mark == '(';
    if (!is_call || is_unknown_read || role_reads_slot(usage->role)) {
        *tail = all;
        bool is_bare = all.end - all.begin <= 3 && tokens[all.begin + 1].kind != TOKEN_NAME;
        return role_reads_slot(usage->role) ||
               (sounds_right ? usage->follows_launch || is_bare || tokens[name].symbol->check ||
                                   token_is(&tokens[all.begin + 1], "__FILE__")
                             : usage->follows_launch && (is_bare || is_unknown_read));
    }

    usage->phrase.kind = AROUND_CALL;
    *lead = (Range){all.begin + 1, call.begin};
    *tail = (Range){call.end, all.end - 1};
    return usage->library || sounds_right;
}

static bool starts_a_statement(const Token *tokens, int at) {
    const Statement *statement = tokens[at].statement;
    if (!statement || statement->kind != STATEMENT_SIMPLE || statement->declarative) return false;
    return statement->range.begin == at;
}

static const char *head_of(Arena *arena, const Token *tokens, int first, int name) {
    const char *head = tokens[name].symbol->text.bytes;
    for (int i = name - 1; i >= first; i--)
        head = arena_printf(arena, "%.*s%s", TEXT_ARG(tokens[i].text), head);
    return head;
}

static void scan_statement(Scanner *scanner, int at) {
    const Token *tokens = scanner->code->tokens;
    int name = last_word(tokens, at);
    if (name < 0 || tokens[name].symbol->is_cuda || is_cufix_macro(tokens[name].symbol)) return;

    Usage usage = {
        .phrase = {.name = tokens[name].symbol, .is_local = local_at(scanner->code, name)},
        .follows_launch = follows_launch(tokens, at),
        .file = scanner->scope->file,
        .offset = tokens[at].begin,
        .arm = tokens[at].arm};
    Range lead = {0};
    Range tail = {0};
    const Token *next =
        &tokens[tokens[name + 1].mark == '(' ? token_skip(tokens, name + 1) : name + 1];
    bool ends = next->mark == ';' || next->mark == '}' || (next->starts_line && next->mark != '{');
    if (!ends || !read_arguments(tokens, name, &usage, &lead, &tail)) return;

    const char *before = portable_text(&scanner->scratch, tokens, lead, &usage.phrase);
    const char *after = portable_text(&scanner->scratch, tokens, tail, &usage.phrase);
    if (!before || !after || !map_add(&scanner->scratch, &scanner->seen, MAP_KEY(usage.offset)))
        return;

    usage.phrase.head = head_of(scanner->arena, tokens, at, name);
    usage.phrase.lead = *before ? arena_printf(scanner->arena, "%s", before) : NULL;
    usage.phrase.tail = *after ? arena_printf(scanner->arena, "%s", after) : "";
    usage.end = next[-1].end;
    usage.has_semicolon = next->mark == ';';
    usage.is_local_lambda = local_at(scanner->code, name) && local_at(scanner->code, name)->lambda;
    usage.enclosure = enclosure_around(scanner, tokens[at].statement);
    usage.loop = loop_around(tokens[at].statement);
    array_push(scanner->arena, scanner->found, usage);
}

static int compare_usages(const void *a, const void *b) {
    return ((const Usage *)a)->offset < ((const Usage *)b)->offset ? -1 : 1;
}

static void scan_views(Scanner *scanner) {
    Views views = views_parsed(&scanner->scratch, scanner->scope->project, scanner->scope->file);
    array_each (view, &views) {
        const Code *code = scanner->code = *view;
        scanner->enclosures = arena_new(&scanner->scratch, const Enclosure *, code->bodies.count);
        for (int i = 0; i < code->count; i++)
            if (starts_a_statement(code->tokens, i)) scan_statement(scanner, i);
    }
}

Usages usages_read(Arena *arena, Scope *scope) {
    Usages found = {0};
    Scanner scanner = {.arena = arena, .scope = scope, .found = &found};
    scan_views(&scanner);
    arena_free(&scanner.scratch);

    array_sort(&found, compare_usages);
    return found;
}
