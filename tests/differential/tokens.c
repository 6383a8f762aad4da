// Holds syntax/lexer.h against libclang's lexer, on the fixtures named and on generated programs.
#include "base/read.h"
#include "base/shift_jis.h"
#include "program.h"
#include "syntax/lexer.h"
#include "clang/translation.h"

#include <stdio.h>

typedef struct {
    uint32_t begin, end;
} Extent;
typedef Array(Extent) Extents;

typedef struct {
    size_t files, tokens, disagreements;
} Score;

// clang counts the backslash-newlines before a token as part of it.
static uint32_t skip_splices(Text text, uint32_t at) {
    while (text.bytes[at] == '\\') {
        size_t blanks = strspn(text.bytes + at + 1, " \t");
        size_t line_end = strspn(text.bytes + at + 1 + blanks, "\r\n");
        if (!line_end) break;
        at += (uint32_t)(1 + blanks + line_end);
    }
    return at;
}

// cufix cuts a shift in two, so that `<< <` reads like `<<<`.
static void add_extent(Arena *arena, Text text, Extent extent, Extents *extents) {
    extent.begin = skip_splices(text, extent.begin);
    if (text_among(text_slice(text, extent.begin, extent.end), "<< >>")) {
        array_push(arena, extents, (Extent){extent.begin, extent.begin + 1});
        extent.begin++;
    }
    array_push(arena, extents, extent);
}

static Extents extents_by_clang(Arena *arena, Text text) {
    // cufix knows no digraphs: `<%=type%>` is a generator's hole.
    const char *flags[] = {"-xc++", "-std=c++17", "-fno-digraphs", "-nostdinc", "-w"};
    struct CXUnsavedFile unsaved = {"/nowhere/a.cpp", text.bytes, text.length};
    Translation translation =
        translation_open(&(Strings){flags, COUNT_OF(flags), COUNT_OF(flags)}, &unsaved, 1,
                         CXTranslationUnit_SingleFileParse | CXTranslationUnit_SkipFunctionBodies);
    CXTranslationUnit unit = translation.unit;
    CXFile file = clang_getFile(unit, unsaved.Filename);
    CXSourceRange all =
        clang_getRange(clang_getLocationForOffset(unit, file, 0),
                       clang_getLocationForOffset(unit, file, (unsigned)text.length));

    CXToken *tokens = NULL;
    unsigned count = 0;
    clang_tokenize(unit, all, &tokens, &count);

    Extents extents = {0};
    for (unsigned i = 0; i < count; i++) {
        CXSourceRange range = clang_getTokenExtent(unit, tokens[i]);
        Extent extent = {location_offset(clang_getRangeStart(range)),
                         location_offset(clang_getRangeEnd(range))};
        add_extent(arena, text, extent, &extents);
    }

    clang_disposeTokens(unit, tokens, count);
    translation_close(&translation);
    return extents;
}

static Extent extent_at(const Tokens *tokens, size_t index) {
    if (index >= tokens->count) return (Extent){0};
    return (Extent){tokens->items[index].begin, tokens->items[index].end};
}

// Prints the first token that differs.
static void compare(const char *name, Text text, Score *score) {
    Arena arena = {0};
    SymbolTable symbols = symbol_table_make(&arena);
    Tokens own = lex(&arena, &symbols, text);

    // clang knows nothing of Shift-JIS.
    Extents expected = extents_by_clang(&arena, shift_jis_hide_backslashes(&arena, text));
    array_push(&arena, &expected, (Extent){0});

    score->files++;
    for (size_t i = 0; i < expected.count; i++) {
        Extent wanted = expected.items[i];
        Extent found = extent_at(&own, i);
        score->tokens += wanted.end > 0;
        if (found.begin == wanted.begin && found.end == wanted.end) continue;

        printf("%s: clang has `%.*s` at byte %u, and cufix `%.*s` at %u\n", name,
               TEXT_ARG(text_slice(text, wanted.begin, wanted.end)), wanted.begin,
               TEXT_ARG(text_slice(text, found.begin, found.end)), found.begin);
        score->disagreements++;
        break;
    }
    arena_free(&arena);
}

static bool passes(const char *what, Score score) {
    enum { FEWEST_TOKENS = 10000 };
    printf("%s: %zu files, %zu tokens; %zu disagreements\n", what, score.files, score.tokens,
           score.disagreements);
    return score.tokens >= FEWEST_TOKENS && !score.disagreements;
}

static bool compare_files(char **paths, int count) {
    Score score = {0};
    for (int i = 0; i < count; i++) {
        Arena arena = {0};
        Text text = {0};
        const char *refusal = read_source(&arena, paths[i], &text);
        if (refusal)
            printf("cufix does not read %s: %s\n", paths[i], refusal);
        else
            compare(paths[i], text, &score);
        arena_free(&arena);
    }
    return passes("Fixtures", score);
}

// One program for each set of styles.
static bool compare_generated(void) {
    Score score = {0};
    for (unsigned style = 0; style < 2 * STYLE_SPLICES; style++) {
        Arena arena = {0};
        Strings words = program_make(&arena, style, 3);
        compare(arena_printf(&arena, "style %#x", style),
                program_save(&arena, &words, style, style).text, &score);
        arena_free(&arena);
    }
    return passes("Generated programs", score);
}

int main(int count, char **arguments) {
    bool passed = compare_files(arguments + 1, count - 1);
    return compare_generated() && passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
