// Holds flow/use.h against clang's AST, on the fixtures named and on one large generated program.
#include "base/file.h"
#include "base/path.h"
#include "build/flags.h"
#include "build/toolkit.h"
#include "flow/use.h"
#include "macros/variant.h"
#include "oracle.h"
#include "program.h"
#include "syntax/expression.h"
#include "clang/resource.h"

#include <stdio.h>

typedef struct {
    int files, dropped, used, disagreements;
} Score;

typedef struct {
    Arena arena;
    Project *project;
    const char *toolkit;
} Bench;

static const char PRECOMPILED[] = "cuda.pch";

static Strings flags_in(Bench *bench, Language language) {
    Flags flags = {.standard = "c++17", .relocatable = true};
    return flags_for_clang(&bench->arena, &flags, language, bench->toolkit,
                           resource_dir(&bench->arena));
}

// C is parsed as C++, in which a status that is tested shows as a conversion.
static Strings flags_for(Bench *bench, Scope *scope) {
    bool is_cuda = !text_among(text_of(path_suffix(scope->file->path)), ".c .cpp");
    Strings words = flags_in(bench, is_cuda ? LANGUAGE_CUDA : LANGUAGE_CXX);
    if (is_cuda) {
        array_push(&bench->arena, &words, "-include-pch");
        array_push(&bench->arena, &words, PRECOMPILED);
    }
    Strings folders = scope_include_folders(&bench->arena, scope);
    array_each (folder, &folders)
        array_push(&bench->arena, &words, arena_printf(&bench->arena, "-I%s", *folder));
    return words;
}

// What cufix says of a call, over all expansions and #if arms, of which clang has seen one.
typedef struct {
    bool is_dropped, is_used;
} Uses;

static void note_uses(const Code *code, Uses *by_offset) {
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (token->kind != TOKEN_NAME || token->macro || !token->statement) continue;

        Uses *uses = &by_offset[token->begin];
        if (use_of(code, call_at(code, i).range).kind == USE_DROPPED)
            uses->is_dropped = true;
        else
            uses->is_used = true;
    }
}

// By the offset of the callee's name.
static const Uses *uses_in(Arena *arena, Scope *scope) {
    Uses *by_offset = arena_new(arena, Uses, scope->unit->source.text.length);
    const Regions *regions = regions_of(scope->project, scope->file);
    array_each (region, &regions->all) {
        Variants each = variants_of_region(scope, *region);
        while (variants_next(&each)) note_uses(each.current.code, by_offset);
    }
    return by_offset;
}

static void compare_scope(Bench *bench, Scope *scope, Score *score) {
    const Source *source = &scope->unit->source;
    Strings flags = flags_for(bench, scope);
    Rulings rulings = {0};
    const char *error = oracle_rule(&bench->arena, source, &flags, &rulings);
    if (error) printf("clang does not compile %s: %s\n", source->path, error);
    if (error) return;

    score->files++;
    const Uses *by_offset = uses_in(&bench->arena, scope);
    array_each (ruling, &rulings) {
        ++*(ruling->is_dropped ? &score->dropped : &score->used);
        Uses uses = by_offset[ruling->name];
        if (ruling->is_dropped ? uses.is_dropped : uses.is_used) continue;

        uint32_t line = source_line_of(source, ruling->name);
        printf("%s:%u: for clang it is %s, for cufix %s: %.*s\n", source->path, line,
               ruling->is_dropped ? "dropped" : "used",
               uses.is_dropped || uses.is_used ? "not" : "no call",
               TEXT_ARG(source_line_text(source, line)));
        score->disagreements++;
    }
}

static void compare(Bench *bench, const char *path, Text text, Score *score) {
    File *file = project_file(bench->project, path);
    file->text = text;
    Scope *scope = scope_hold(bench->project, file);
    if (scope->unit->error)
        printf("cufix does not read %s: %s\n", path, scope->unit->error);
    else
        compare_scope(bench, scope, score);
    scope_release(scope);
}

static bool passes(const char *what, Score score, int least) {
    printf("%s: %d compiled; %d calls dropped and %d used; %d disagreements\n", what, score.files,
           score.dropped, score.used, score.disagreements);
    return score.dropped >= least && score.used >= least && !score.disagreements;
}

static bool compare_all(Bench *bench, const Strings *paths) {
    Score fixtures = {0};
    array_each (path, paths) {
        Text text = {0};
        if (file_read(&bench->arena, *path, &text)) return false;
        compare(bench, *path, text, &fixtures);
    }
    Score generated = {0};
    Strings words = program_make(&bench->arena, 1, 200);
    compare(bench, "/nowhere/generated.cu", program_save(&bench->arena, &words, 0, 0).text,
            &generated);
    bool passed = passes("Fixtures", fixtures, 50);
    return passes("Generated program", generated, 500) && passed;
}

int main(int count, char **arguments) {
    Bench bench = {0};
    Strings paths = {0};
    for (int i = 1; i < count; i++) array_push(&bench.arena, &paths, arguments[i]);
    bench.project = project_open(CUFIX_SOURCE_DIR "/fixtures", &paths, &(Settings){0});
    bench.toolkit = toolkit_find(&bench.arena, NULL);
    Strings flags = flags_in(&bench, LANGUAGE_CUDA);
    const char *obstacle =
        bench.toolkit ? oracle_precompile(&bench.arena, &flags, PRECOMPILED) : "there is none";
    if (obstacle)
        printf("SKIPPED the differential test, which parses the CUDA toolkit: %s\n", obstacle);
    bool passed = obstacle || compare_all(&bench, &paths);
    (void)remove(PRECOMPILED);
    project_close(bench.project);
    arena_free(&bench.arena);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
