// Fuzzes the flag translation: whatever the command line, libclang gets only harmless arguments.
// An input is a command line, quoted as for a shell.
#include "build/compile.h"
#include "build/flags.h"
#include "harness.h"

#include <assert.h>

// Written out again here, so that a careless row in the translation's table is caught.
static const char switches[] =
    "-xc -xc++ -xcuda -Wno-everything -ferror-limit=0 -fno-spell-checking --cuda-host-only "
    "-nocudalib -fgpu-rdc -fexceptions -fno-exceptions -frtti -fno-rtti -fsigned-char "
    "-funsigned-char -fchar8_t -fno-char8_t -fms-extensions -fno-operator-names -pthread -nostdinc "
    "-nostdinc++ -stdlib=libc++ -stdlib=libstdc++ -march=native -msse4.1 -msse4.2 -mavx -mavx2 "
    "-mavx512f -mfma -mf16c";
static const char *const with_a_path[] = {
    "-I/",         "-isystem/",         "-iquote/",      "-idirafter/",
    "--sysroot=/", "--gcc-toolchain=/", "--cuda-path=/", "-resource-dir=/",
};

static bool is_harmless(Text word) {
    for (size_t i = 0; i < COUNT_OF(with_a_path); i++)
        if (text_starts_with(word, with_a_path[i])) return true;
    // A bare -D would take the next word for its value.
    if (text_starts_with(word, "-D") || text_starts_with(word, "-U")) return word.length > 2;
    return text_starts_with(word, "-std=") || text_among(word, switches);
}

static void check_translation(Strings words) {
    for (size_t i = 0; i < words.count; i++) {
        if (is_harmless(text_of(words.items[i]))) continue;
        assert(i + 3 < words.count);
        assert(strcmp(words.items[i], "-Xclang") == 0);
        assert(text_among(text_of(words.items[i + 1]), "-include -imacros"));
        assert(strcmp(words.items[i + 2], "-Xclang") == 0);
        assert(words.items[i + 3][0] == '/' || is_name_byte(words.items[i + 3][0]));
        i += 3;
    }
}

// The command of `fix --verify` ends with its own outputs, whatever stood before.
static void check_rewriting(Arena *arena, const char *program, Strings words) {
    Command command = {.folder = "/no/build", .path = "/no/a.cu"};
    array_push(arena, &command.words, program);
    array_each (word, &words) array_push(arena, &command.words, *word);
    Strings rewritten = compile_words(arena, &command, "/scratch");
    assert(rewritten.items[0] == program);
    assert(strcmp(*array_last(&rewritten), "/scratch/unit.o") == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Strings words = arguments_split(&arena, (Text){(const char *)data, size});
    static const char *const programs[] = {"nvcc", "gcc"};
    for (size_t i = 0; i < COUNT_OF(programs); i++) {
        Flags flags = {0};
        flags_add(&arena, &flags, dialect_of(programs[i]), "/no/build", words);
        check_translation(flags_for_clang(&arena, &flags, flags.language, flags.toolkit, "/clang"));
        check_rewriting(&arena, programs[i], words);
    }
    arena_free(&arena);
    return 0;
}
