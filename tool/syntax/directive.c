// Directives, and the tree of #if arms that they make.
#include "syntax/directive.h"

#include "base/map.h"

typedef struct {
    Arena *arena;
    const Source *source;
    Layout *layout;
    Arm *arm;
    Conditional **tail; // where the arm's next conditional goes
    int depth;
    bool after_directive, after_openmp, after_parallel;
} Reader;

// Whether the parenthesis at the start of the tokens closes at their end.
static bool is_parenthesized(const Token *tokens, int count) {
    int depth = 0;
    for (int i = 0; i < count; i++) {
        depth += (tokens[i].mark == '(') - (tokens[i].mark == ')');
        if (depth == 0) return i > 0 && i == count - 1;
    }
    return false;
}

// test: '(' test ')' | '!' operand | 'defined' operand | anything else
// Leaves the subject's tokens, and returns whether it must hold.
static bool strip_test(const Token **tokens, int *count) {
    bool holds = true;
    for (int step = 0; *count > 1 && step < 16; step++) {
        const Token *first = *tokens;
        int skip = 1 + (*count > 2 && token_is(&first[1], "defined"));
        bool one_operand = *count - skip == 1 || is_parenthesized(first + skip, *count - skip);
        if (is_parenthesized(first, *count))
            (*count)--;
        else if (one_operand && (first->mark == '!' || token_is(first, "defined")))
            holds = holds != (first->mark == '!');
        else
            break;
        (*tokens)++;
        (*count)--;
    }
    return holds;
}

static void read_test(Arm *arm, const Token *keyword, const Token *tokens, int count) {
    arm->test.holds = strip_test(&tokens, &count) != token_among(keyword, "ifndef elifndef");
    arm->test.subject = 1;
    bool has_or = false;
    for (int i = 0; i < count; i++) {
        arm->test.subject = subject_extend(arm->test.subject, tokens[i].text);
        has_or |= token_is(&tokens[i], "||");
    }
    // `!defined(__CUDACC_RTC__) && ...` is skipped by NVRTC as well.
    for (int i = 0; i + 2 < count && arm->test.holds && !has_or; i++)
        arm->skipped_by_rtc |=
            tokens[i].mark == '!' && token_is(&tokens[i + 1], "defined") &&
            token_is(&tokens[i + 2 + (i + 3 < count && tokens[i + 2].mark == '(')],
                     "__CUDACC_RTC__");
    if (count == 0) return;
    bool is_false =
        token_among(tokens, "0 false") && (count == 1 || (token_is(&tokens[1], "&&") && !has_or));
    if (is_false || (count == 1 && token_among(tokens, "1 true"))) {
        arm->certain = is_false != arm->test.holds;
        arm->dead |= !arm->certain;
    }
}

// Starts the next arm of a conditional. `keyword` is NULL for the #else that was not written.
static void open_arm(Reader *reader, Conditional *conditional, const Token *keyword, int count) {
    Arm *previous = conditional->first ? reader->arm : NULL;
    Arm *arm = arena_new(reader->arena, Arm, 1);
    int position = (int)reader->layout->code.count;
    *arm = (Arm){.conditional = conditional, .previous = previous, .tokens = {position, position}};
    *(previous ? &previous->next : &conditional->first) = arm;
    if (keyword && !token_is(keyword, "else")) read_test(arm, keyword, keyword + 1, count);

    bool always = arm->certain || !arm->test.subject; // once the arms before it have failed
    arm->certain = always;
    if (previous) {
        previous->tokens.end = position;
        arm->certain &= !conditional->has_live_arm;
        arm->dead |= conditional->is_decided;
    }
    Text rtc = text_of("__CUDACC_RTC__");
    arm->skipped_by_rtc |=
        arm_tests(arm, rtc, false) || (previous && arm_tests(previous, rtc, true));
    arm->dead |= conditional->parent->dead;
    arm->certain &= !arm->dead;
    conditional->is_decided |= always;
    conditional->has_live_arm |= !arm->dead;
    array_push(reader->arena, &reader->layout->arms, arm);
    reader->arm = arm;
    reader->tail = &arm->children;
}

static void close_conditional(Reader *reader) {
    Conditional *conditional = reader->arm->conditional;
    if (reader->arm->test.subject) open_arm(reader, conditional, NULL, 0);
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
        Conditional *conditional = arena_new(reader->arena, Conditional, 1);
        conditional->parent = reader->arm;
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

static void read_directive(Reader *reader, const Token *line, int count, uint32_t end) {
    Directive directive = {.kind = count > 1 ? kind_of(&line[1]) : DIRECTIVE_OTHER,
                           .name = {"", 0},
                           .begin = line->begin,
                           .end = end,
                           .position = (int)reader->layout->code.count};
    if (count > 2) {
        directive.name = line[2].text;
        directive.operands = &line[3];
        directive.operand_count = count - 3;
        if (directive.kind == DIRECTIVE_INCLUDE) read_header_name(reader, &directive, &line[2]);
    }
    if (directive.kind == DIRECTIVE_CONDITION) read_condition(reader, line, count);
    directive.arm = reader->arm;
    reader->after_directive = true;
    if (reader->arm->dead) return;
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
    Token *line = arena_new(reader->arena, Token, after - first);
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
    if (first->arm != arm || define->kind != DIRECTIVE_DEFINE ||
        !arm_tests(arm, define->name, false) || arm->next->test.subject || arm->tokens.begin != 0 ||
        arm->tokens.end != (int)layout->code.count)
        return;
    array_each (directive, &layout->directives)
        if (directive->arm == arm->next) return;
    arm->certain = arm->next->dead = true;
    layout->guard = arm;
    layout->guard_define = define->begin;
}

static void find_shared_subjects(Arena *arena, Layout *layout) {
    Map first_tester = {0};
    array_each (arm, &layout->arms) {
        Fact *test = &(*arm)->test;
        if (!test->subject) continue;
        void **first = map_slot(arena, &first_tester, MAP_KEY(test->subject));
        if (*first)
            test->shared = ((Fact *)*first)->shared = true;
        else
            *first = test;
    }
}

const char *layout_read(Arena *arena, const Source *source, Tokens tokens, Layout *layout) {
    *layout = (Layout){.code = {tokens.items, 0, tokens.capacity},
                       .guard_define = UINT32_MAX,
                       .first_token = UINT32_MAX};
    Arm *file = arena_new(arena, Arm, 1);
    array_push(arena, &layout->arms, file);
    Reader reader = {arena, source, layout, file, &file->children, 0, false, false, false};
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
    find_shared_subjects(arena, layout);
    return NULL;
}
