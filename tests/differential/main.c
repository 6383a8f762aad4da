// Holds rules/use.h against clang's AST, on the fixtures named and on one large generated program.
#include "base/file.h"
#include "base/path.h"
#include "build/flags.h"
#include "build/toolkit.h"
#include "oracle.h"
#include "program.h"
#include "rules/callee.h"
#include "rules/use.h"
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
    Strings folders = scope_include_folders(scope);
    array_each (folder, &folders)
        array_push(&bench->arena, &words, arena_printf(&bench->arena, "-I%s", *folder));
    return words;
}

// What the views that hold the name say of its call; 0 if none holds it.
static Use use_at(Scope *scope, uint32_t offset) {
    Use use = 0;
    array_each (view, &file_unit(scope->project, scope->file)->views) {
        int name = code_token_at(*view, offset);
        const Token *token = &(*view)->tokens[name];
        if (token->begin == offset && token->statement)
            use |= use_of(scope, *view, call_in(scope, *view, name).range);
    }
    return use;
}

static void compare(Bench *bench, const char *path, Text text, Score *score) {
    static const Settings defaults = {0};
    Source source = source_make(&bench->arena, path, text);
    project_begin_round(bench->project, NULL);
    Scope *scope = scope_open(&bench->arena, bench->project, &defaults,
                              project_file_for(bench->project, &bench->arena, &source));
    Strings flags = flags_for(bench, scope);
    Rulings rulings = {0};
    const char *error = oracle_rule(&bench->arena, &source, &flags, &rulings);
    if (error) printf("clang does not compile %s: %s\n", path, error);
    if (error) return;
    score->files++;
    array_each (ruling, &rulings) {
        ++*(ruling->is_dropped ? &score->dropped : &score->used);
        // The use is a set over all #if arms, of which clang has seen one.
        Use use = use_at(scope, ruling->name);
        if (use & (ruling->is_dropped ? USE_DROPPED : ~(Use)USE_DROPPED)) continue;
        uint32_t line = source_line_of(&source, ruling->name);
        printf("%s:%u: for clang it is %s, for cufix %#x: %.*s\n", path, line,
               ruling->is_dropped ? "dropped" : "used", use,
               TEXT_ARG(source_line_text(&source, line)));
        score->disagreements++;
    }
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
    bench.project = project_open(CUFIX_SOURCE_DIR "/fixtures", &paths);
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
