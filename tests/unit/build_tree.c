// A scratch project with a compile database.
#include "build_tree.h"

#include "base/path.h"
#include "suite.h"

#include <ftw.h>
#include <jansson.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

// Check runs each test in a process of its own.
static char root[PATH_MAX];

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_root(void) {
    (void)nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *tree_path(const char *name) {
    if (!root[0]) {
        char made[] = P_tmpdir "/cufix-tree-XXXXXX";
        ck_assert(mkdtemp(made) && realpath(made, root) && atexit(remove_root) == 0);
    }
    return path_join(&test_arena, root, name);
}

static void make_folder(const char *path) {
    if (strcmp(path, root) == 0) return;
    make_folder(path_folder(&test_arena, path));
    (void)mkdir(path, 0700);
}

void tree_write(const char *name, const char *text) {
    const char *path = tree_path(name);
    make_folder(path_folder(&test_arena, path));
    FILE *file = fopen(path, "w");
    if (!file) abort();
    ck_assert_int_ge(fputs(text, file), 0);
    ck_assert_int_eq(fclose(file), 0);
}

Database *tree_database(const char *const *commands) {
    json_t *entries = json_array();
    for (; *commands; commands++) {
        Strings words = words_of(*commands);
        json_array_append_new(entries,
                              json_pack("{ssssss}", "directory", tree_path("build"), "command",
                                        *commands, "file", *array_last(&words)));
    }
    char *text = json_dumps(entries, 0);
    tree_write("build/compile_commands.json", text);
    free(text);
    json_decref(entries);
    Database *database = NULL;
    ck_assert_pstr_eq(database_open(&test_arena, tree_path("build"), &database), NULL);
    return database;
}

Strings words_of(const char *line) {
    return arguments_split(&test_arena, text_of(line));
}

const char *line_of(Strings words) {
    const char *line = " ";
    array_each (word, &words) line = arena_printf(&test_arena, "%s%s ", line, *word);
    for (const char *at = NULL; root[0] && (at = strstr(line, root));)
        line = arena_printf(&test_arena, "%.*sROOT%s", (int)(at - line), line, at + strlen(root));
    return line;
}
