// clang_tokenize needs a translation unit. This one includes a copy of each text, and parses none.
#include "clang/tokenizer.h"

#include "base/shift_jis.h"
#include "clang/buffer.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/random.h>

// To the parser, each copy is one raw string that never ends, so no directive or macro of the text
// runs. The delimiter is random, so that no text can end it. Tokenizing starts after the opening.
enum { OPENING_LENGTH = sizeof "R\"0123456789abcdef(\n" - 1 };

struct Tokenizer {
    Translation translation; // kept from load to load, which halves the cost of each
    Arena arena;
    Texts texts;
    Strings names; // of their copies
};

Tokenizer *tokenizer_open(Arena *arena) {
    return arena_new(arena, Tokenizer, 1);
}

void tokenizer_close(Tokenizer *tokenizer) {
    translation_close(&tokenizer->translation);
    arena_free(&tokenizer->arena);
    *tokenizer = (Tokenizer){0};
}

static struct CXUnsavedFile copy_for_lexer(Arena *arena, const char *name, Text text) {
    size_t length = OPENING_LENGTH + text.length;
    char *bytes = arena_alloc(arena, length + 1);
    uint64_t delimiter = 0;
    (void)getentropy(&delimiter, sizeof delimiter);
    (void)snprintf(bytes, OPENING_LENGTH + 1, "R\"%016" PRIx64 "(\n", delimiter);
    memcpy(bytes + OPENING_LENGTH, shift_jis_hide_backslashes(arena, text).bytes, text.length);
    return (struct CXUnsavedFile){name, bytes, length};
}

static void parse(Translation *translation, struct CXUnsavedFile *files, unsigned count) {
    if (translation->unit &&
        clang_reparseTranslationUnit(translation->unit, count, files, CXReparse_None) == 0)
        return;
    translation_close(translation);
    // A target without an operating system spares the search for a GCC installation. Every parse
    // declares the built-in functions and macros anew, so the fewer the better.
    const char *words[] = {"-std=c++17", "--target=wasm32", "-fno-builtin", "-undef", "-nostdinc",
                           "-w",         "-ferror-limit=0"};
    *translation = translation_open(&(Strings){words, COUNT_OF(words), COUNT_OF(words)}, files,
                                    count, CXTranslationUnit_None);
}

void tokenizer_load(Tokenizer *tokenizer, const Texts *texts) {
    arena_free(&tokenizer->arena);
    *tokenizer = (Tokenizer){.translation = tokenizer->translation};
    Arena *arena = &tokenizer->arena;
    Arena scratch = {0};
    struct CXUnsavedFile *files = arena_new(&scratch, struct CXUnsavedFile, texts->count + 1);
    const char *includes = "";
    for (size_t i = 0; i < texts->count; i++) {
        Text text = texts->items[i];
        const char *name = arena_printf(arena, "/cufix-tokens-%zu.h", i);
        array_push(arena, &tokenizer->names, name);
        array_push(arena, &tokenizer->texts,
                   (Text){arena_copy(arena, text.bytes, text.length), text.length});
        files[i + 1] = copy_for_lexer(&scratch, name, text);
        includes = arena_printf(&scratch, "%s#include \"%s\"\n", includes, name);
    }
    files[0] = (struct CXUnsavedFile){"/cufix-tokens.cpp", includes, strlen(includes)};
    parse(&tokenizer->translation, files, (unsigned)texts->count + 1);
    arena_free(&scratch);
}

Buffer tokenizer_buffer(const Tokenizer *tokenizer, Text text) {
    CXTranslationUnit unit = tokenizer->translation.unit;
    for (size_t i = 0; unit && i < tokenizer->texts.count; i++)
        if (text_equal(tokenizer->texts.items[i], text))
            return (Buffer){unit, clang_getFile(unit, tokenizer->names.items[i]), OPENING_LENGTH};
    return (Buffer){0};
}

bool tokenizer_holds(const Tokenizer *tokenizer, Text text) {
    return tokenizer_buffer(tokenizer, text).file;
}
