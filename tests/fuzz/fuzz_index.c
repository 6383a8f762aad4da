// Fuzzes the index: a small project is fixed as a whole, with and without macros of its own.
// A line "//// NAME" starts one of the files below; what comes before the first is main.cu.
#include "base/path.h"
#include "base/read.h"
#include "harness.h"
#include "promise.h"

#include <assert.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const names[] = {"main.cu", "check.h", "a.h", "inc/b.cuh", "inc/c.c"};
enum { FILE_COUNT = COUNT_OF(names) };

static const char CHECK_H[] = "#define CHECK(x) { cudaError_t e = x; if (e) exit(1); }\n";

// The word @around, @after or @auto, anywhere in the input, turns on the project's macros.
static const Settings *settings_for(Text input) {
    static const Settings defaults = {0};
    static const Settings around = {
        .macros = {.include = "check.h",
                   .call = {[LIBRARY_RUNTIME] = "CHECK", [LIBRARY_CUBLAS] = "BLAS"},
                   .cleanup = "TIDY",
                   .launch = "LAUNCH"}};
    static const Settings after = {.macros = {.include = "./check.h",
                                              .call = {[LIBRARY_RUNTIME] = "CHECK"},
                                              .after_launch = "CHECK(cudaGetLastError())"}};
    static const Settings chosen = {.macros.is_auto = true, .without_header = true};
    if (text_contains(input, "@auto")) return &chosen;
    if (text_contains(input, "@around")) return &around;
    return text_contains(input, "@after") ? &after : &defaults;
}

typedef struct {
    Arena arena;
    const char *root;
    Strings paths;
} Tree;

static void split(Text input, Text texts[FILE_COUNT]) {
    for (size_t i = 0; i < FILE_COUNT; i++) texts[i] = text_of(i == 1 ? CHECK_H : "");
    Text *current = &texts[0];
    *current = input;
    for (size_t at = 0; at < input.length; at++) {
        Text rest = text_slice(input, at, input.length);
        for (size_t i = 0; i < FILE_COUNT && text_starts_with(rest, "//// "); i++) {
            size_t start = strlen("//// \n") + strlen(names[i]);
            if (start > rest.length || rest.bytes < current->bytes ||
                !text_is(text_slice(rest, strlen("//// "), start - 1), names[i]))
                continue;
            current->length -= rest.length;
            current = &texts[i];
            *current = text_slice(rest, start, rest.length);
        }
    }
}

static void write_files(const Tree *tree, const Text texts[FILE_COUNT]) {
    for (size_t i = 0; i < FILE_COUNT; i++) {
        (void)unlink(tree->paths.items[i]); // some file systems flush a file that is truncated
        FILE *file = fopen(tree->paths.items[i], "w");
        assert(file);
        size_t written = fwrite(texts[i].bytes, 1, texts[i].length, file);
        if (fclose(file) != 0 || written != texts[i].length) abort();
    }
}

static void fix_twice(Tree *tree, Text input, const Settings *settings) {
    Text texts[FILE_COUNT];
    split(input, texts);
    bool has_changed = false;
    for (int run = 0; run < 1 + has_changed; run++) {
        write_files(tree, texts);
        Project *project = project_open(tree->root, &tree->paths, settings);
        for (size_t i = 0; i < FILE_COUNT; i++) {
            if (!texts[i].length || read_refusal(texts[i])) continue;
            Source source = source_make(&tree->arena, tree->paths.items[i], texts[i]);
            AnalysisRequest request = {project, &source, settings, "cufix.h", .without_ast = true};
            if (run == 0)
                texts[i] = promise_fix(&tree->arena, request);
            else
                promise_is_fixed(&tree->arena, request);
            has_changed |= texts[i].length != source.text.length;
        }
        project_close(project);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Text input = {(const char *)data, size};
    if (may_include_outside(input)) return -1;
    char root[] = P_tmpdir "/cufix-fuzz-XXXXXX";
    Tree tree = {.root = mkdtemp(root)};
    assert(tree.root);
    const char *folder = path_join(&tree.arena, root, "inc");
    (void)mkdir(folder, 0700);
    for (size_t i = 0; i < FILE_COUNT; i++)
        array_push(&tree.arena, &tree.paths, path_join(&tree.arena, root, names[i]));
    fix_twice(&tree, input, settings_for(input));
    array_each (path, &tree.paths) (void)unlink(*path);
    (void)rmdir(folder);
    (void)rmdir(root);
    arena_free(&tree.arena);
    return 0;
}
