// Directives, and the tree of #if arms that they make.
#include "syntax/directive.h"

#include "base/bytes.h"

typedef struct {
    Arena *arena;
    SymbolTable *table;
    const Source *source;
    Layout *layout;
    Arm *arm;
    Conditional **tail; // where the arm's next conditional goes
    int depth;
    bool after_directive, after_openmp, after_parallel;
} Reader;

// `#if 0`, `#if 1`, `#if 0 && X`
static Truth constant_truth(const Test *test) {
    if (test->kind == TEST_NOT) return truth_negated(constant_truth(test->left));
    if (test->left) {
        Truth left = constant_truth(test->left);
        Truth right = constant_truth(test->right);
        if ((left < right) == (test->kind == TEST_AND)) return left;
        return right;
    }
    if (symbol_among(test->subject, "0 false")) return TRUTH_NO;
    return symbol_among(test->subject, "1 true") ? TRUTH_YES : TRUTH_MAYBE;
}

static bool is_skipped_by_rtc(SymbolTable *table, const Condition *condition) {
    Token name = {.symbol = symbol_of(table, text_of("__CUDACC_RTC__"))};
    const Condition *in_rtc = condition_with(table, NULL, test_read(table, &name, 1, true), true);
    return conditions_exclude(condition, in_rtc);
}

// Starts the next arm of a conditional. `keyword` is NULL for the #else that was not written.
static void open_arm(Reader *reader, Conditional *conditional, const Token *keyword, int count) {
    Arm *previous = conditional->first ? reader->arm : NULL;
    Arm *arm = arena_new(reader->table->arena, Arm, 1);
    int position = (int)reader->layout->code.count;
    *arm = (Arm){.conditional = conditional,
                 .condition = conditional->none_taken,
                 .tokens = {position, position}};
    *(previous ? &previous->next : &conditional->first) = arm;
    if (previous) previous->tokens.end = position;

    Truth truth = TRUTH_YES; // once the arms before it have failed
    if (keyword && !token_is(keyword, "else")) {
        arm->test =
            test_read(reader->table, keyword + 1, count, text_ends_with(keyword->text, "def"));
        arm->holds = !text_ends_with(keyword->text, "ndef");
        truth = constant_truth(arm->test);
    }
    if (truth == TRUTH_MAYBE) {
        arm->condition =
            condition_with(reader->table, conditional->none_taken, arm->test, arm->holds);
        conditional->none_taken =
            condition_with(reader->table, conditional->none_taken, arm->test, !arm->holds);
    }

    arm->dead = truth == TRUTH_NO || conditional->is_decided || conditional->parent->dead;
    arm->certain = truth == TRUTH_YES && !conditional->has_live_arm && !arm->dead;
    arm->skipped_by_rtc = is_skipped_by_rtc(reader->table, arm->condition);
    conditional->is_decided |= truth == TRUTH_YES;
    conditional->has_live_arm |= !arm->dead;

    array_push(reader->arena, &reader->layout->arms, arm);
    reader->arm = arm;
    reader->tail = &arm->children;
}

static void close_conditional(Reader *reader) {
    Conditional *conditional = reader->arm->conditional;
    if (reader->arm->test) open_arm(reader, conditional, NULL, 0);
    conditional->tokens.end = reader->arm->tokens.end = (int)reader->layout->code.count;
    reader->arm = conditional->parent;
    reader->tail = &conditional->next;
    reader->depth--;
}

static void add_flaw(Reader *reader, uint32_t begin, size_t end, const char *cause) {
    array_push(reader->arena, &reader->layout->flaws, (Flaw){begin, (uint32_t)end, cause});
}

// `line` starts with the `#` and the keyword.
static void read_condition(Reader *reader, const Token *line, int count) {
    const Token *keyword = &line[1];
    if (text_starts_with(keyword->text, "if")) {
        Conditional *conditional = arena_new(reader->table->arena, Conditional, 1);
        conditional->parent = reader->arm;
        conditional->none_taken = reader->arm->condition;
        conditional->offset = line->begin;
        conditional->tokens.begin = (int)reader->layout->code.count;
        *reader->tail = conditional;
        reader->depth++;
        open_arm(reader, conditional, keyword, count - 2);
    } else if (!reader->arm->conditional) {
        add_flaw(reader, line->begin, keyword->end, "this directive has no #if");
    } else if (token_is(keyword, "endif")) {
        close_conditional(reader);
    } else {
        open_arm(reader, reader->arm->conditional, keyword, count - 2);
    }
}

static void read_header_name(const Reader *reader, Directive *directive, const Token *first) {
    Text rest = text_slice(reader->source->text, first->begin + 1, directive->end);
    directive->angled = first->mark == '<';
    const char *close = memchr(rest.bytes, directive->angled ? '>' : '"', rest.length);
    directive->name = text_without_splices(
        reader->arena, (Text){rest.bytes, close ? (size_t)(close - rest.bytes) : 0});
}

static DirectiveKind kind_of(const Token *keyword) {
    if (token_among(keyword, "if ifdef ifndef elif elifdef elifndef else endif"))
        return DIRECTIVE_CONDITION;
    if (token_among(keyword, "include include_next")) return DIRECTIVE_INCLUDE;
    if (token_is(keyword, "define")) return DIRECTIVE_DEFINE;
    if (token_is(keyword, "undef")) return DIRECTIVE_UNDEF;
    return token_is(keyword, "pragma") ? DIRECTIVE_PRAGMA : DIRECTIVE_OTHER;
}

// `#ifndef X` before `#define X`, and `#ifdef X` before `#undef X`, say nothing of the build: the
// first is a guard or a default.
static void forget_own_test(Reader *reader, Directive *directive) {
    Arm *arm = reader->arm;
    const Condition *fact = arm->condition;
    bool is_define = directive->kind == DIRECTIVE_DEFINE;
    if (!arm->test || !fact || fact == arm->conditional->parent->condition) return;
    if (fact->test->kind != TEST_DEFINED || fact->test->name != directive->symbol ||
        fact->holds == is_define)
        return;

    directive->tests_own_name = is_define;
    directive->condition = fact->outer;
    if (is_define) arm->condition = fact->outer;
}

static void note_definition(const Reader *reader, const Directive *directive) {
    if (!directive->symbol) return;
    if (directive->kind == DIRECTIVE_UNDEF) directive->symbol->defined_in_layout = 0;
    if (directive->kind == DIRECTIVE_DEFINE && !directive->condition)
        directive->symbol->defined_in_layout = reader->table->layout;
}

static void read_directive(Reader *reader, const Token *line, int count, uint32_t end) {
    Directive directive = {.kind = count > 1 ? kind_of(&line[1]) : DIRECTIVE_OTHER,
                           .name = {"", 0},
                           .begin = line->begin,
                           .end = end,
                           .position = (int)reader->layout->code.count};
    if (count > 2) {
        directive.name = line[2].text;
        directive.symbol = line[2].symbol;
        directive.operands = &line[3];
        directive.operand_count = count - 3;
        if (directive.kind == DIRECTIVE_INCLUDE) read_header_name(reader, &directive, &line[2]);
    }
    if (directive.kind == DIRECTIVE_CONDITION) read_condition(reader, line, count);
    directive.arm = reader->arm;
    directive.condition = reader->arm->condition;
    if (directive.kind == DIRECTIVE_DEFINE || directive.kind == DIRECTIVE_UNDEF)
        forget_own_test(reader, &directive);

    reader->after_directive = true;
    if (reader->arm->dead) return;
    note_definition(reader, &directive);

    bool is_openmp = directive.kind == DIRECTIVE_PRAGMA && text_is(directive.name, "omp");
    reader->after_openmp |= is_openmp;
    reader->after_parallel |= is_openmp && directive.operand_count &&
                              token_among(directive.operands, "parallel task taskloop");
    array_push(reader->arena, &reader->layout->directives, directive);
}

static void add_comment(Reader *reader, const Token *comment) {
    Text text = comment->text;
    if (text_starts_with(text, "/*") && !text_ends_with(text_slice(text, 2, text.length), "*/"))
        add_flaw(reader, comment->begin, comment->end, "this comment is never closed");
    if (!reader->arm->dead) array_push(reader->arena, &reader->layout->comments, *comment);
}

static bool is_continued(Text line) {
    while (line.length && is_space_byte(line.bytes[line.length - 1])) line.length--;
    return text_ends_with(line, "\\");
}

// Reads the directive that starts at `first`, and returns the token after it.
static const Token *read_line(Reader *reader, const Token *first, const Token *end) {
    const Token *after = first + 1;
    while (after < end && !after->starts_line) after++;
    Token *line = arena_take(reader->arena, sizeof(Token) * (size_t)(after - first));
    int count = 0;
    for (const Token *token = first; token < after; token++)
        if (token->kind == TOKEN_COMMENT)
            add_comment(reader, token);
        else
            line[count++] = *token;
    const Source *source = reader->source;
    uint32_t last = source_line_of(source, after[-1].end - 1);
    uint32_t next = source_line_of(source, after < end ? after->begin : source->text.length);
    while (last < next && is_continued(source_line_text(source, last))) last++;
    read_directive(reader, line, count,
                   last < source->line_starts.count ? source->line_starts.items[last]
                                                    : (uint32_t)source->text.length);
    return after;
}

// guard: [#pragma once] #ifndef NAME  #define NAME ... #endif, around all of the code
static void find_guard(Layout *layout) {
    const Directive *first = layout->directives.items;
    size_t count = layout->directives.count;
    for (; count && first->kind == DIRECTIVE_PRAGMA; count--) first++;
    if (count < 3 || first->kind != DIRECTIVE_CONDITION || layout->arms.count < 2) return;
    Arm *arm = layout->arms.items[1];
    const Directive *define = first + 1;
    while (define < first + count - 1 && define->kind == DIRECTIVE_PRAGMA) define++;
    if (first->arm != arm || define->kind != DIRECTIVE_DEFINE || !define->tests_own_name ||
        arm->next->test || arm->tokens.begin != 0 || arm->tokens.end != (int)layout->code.count)
        return;
    array_each (directive, &layout->directives)
        if (directive->arm == arm->next) return;
    arm->certain = arm->next->dead = true;
    layout->guard = arm;
    layout->guard_define = define->begin;
}

const char *layout_read(Arena *arena, SymbolTable *table, const Source *source, Tokens tokens,
                        Layout *layout) {
    *layout = (Layout){.code = {tokens.items, 0, tokens.capacity},
                       .guard_define = UINT32_MAX,
                       .first_token = UINT32_MAX};
    table->layout++;
    Arm *file = arena_new(table->arena, Arm, 1);
    array_push(arena, &layout->arms, file);
    Reader reader = {arena, table, source, layout, file, &file->children, 0, false, false, false};
    const Token *end = tokens.items + tokens.count;
    for (const Token *next = tokens.items; next < end;) {
        if (reader.depth > NESTING_LIMIT) return NESTING_ERROR;
        if (next->kind != TOKEN_COMMENT && next->begin < layout->first_token)
            layout->first_token = next->begin;
        if (next->mark == '#' && next->starts_line) {
            next = read_line(&reader, next, end);
            continue;
        }
        Token token = *next++;
        if (token.kind == TOKEN_COMMENT) {
            add_comment(&reader, &token);
        } else if (!reader.arm->dead) {
            token.arm = reader.arm;
            token.after_directive = reader.after_directive;
            token.after_openmp = reader.after_openmp;
            token.after_parallel = reader.after_parallel;
            reader.after_directive = reader.after_openmp = reader.after_parallel = false;
            layout->code.items[layout->code.count++] = token;
        }
    }
    while (reader.arm->conditional) {
        add_flaw(&reader, reader.arm->conditional->offset, source->text.length,
                 "this #if has no #endif");
        close_conditional(&reader);
    }
    file->tokens.end = (int)layout->code.count;
    find_guard(layout);
    return NULL;
}

static int compare_offsets(const void *a, const void *b) {
    return (int)((const Directive *)a)->begin - (int)((const Directive *)b)->begin;
}

const Directive *layout_directive_at(const Layout *layout, uint32_t offset) {
    Directive key = {.begin = offset};
    return bsearch(&key, layout->directives.items, layout->directives.count, sizeof key,
                   compare_offsets);
}
