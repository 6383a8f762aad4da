// Holds macros/ against `clang -E`: a generated project has the same findings once it is expanded.
#include "base/file.h"
#include "base/path.h"
#include "build_tree.h"
#include "project_generator.h"
#include "rows.h"
#include "rules/registry.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

// The main function of tests/unit calls it.
Suite *selected_suite(void); // NOLINT(misc-use-internal-linkage)

enum { FEWEST_FINDINGS = 3 };

// ---- Expanding ----

static Text take_line(const char **text) {
    Text line = {*text, strcspn(*text, "\n")};
    *text += line.length + (line.bytes[line.length] == '\n');
    return line;
}

// All files as one translation unit. No two of them define the same macro.
static const char *preprocess(const Strings *paths, const char *option) {
    const char *all = "";
    array_each (path, paths) all = format("%s#include \"%s\"\n", all, *path);
    tree_write("all.cpp", all);

    char *words[] = {format("%s", CUFIX_CLANG),
                     format("-E"),
                     format("%s", option),
                     format("-I%s", tree_path("original/include")),
                     format("-o%s", tree_path("all.ii")),
                     format("%s", tree_path("all.cpp")),
                     NULL};
    pid_t process = 0;
    int status = 0;
    ck_assert_int_eq(posix_spawn(&process, words[0], NULL, NULL, words, environ), 0);
    ck_assert(waitpid(process, &status, 0) == process && status == 0);

    Text output = {0};
    ck_assert_pstr_eq(file_read(&test_arena, tree_path("all.ii"), &output), NULL);
    return text_as_string(output);
}

// The file keeps its includes, so that the project keeps its shape.
static const char *expanded_text(const GeneratedFile *file, const char *output) {
    const char *text = "";
    for (const char *rest = file->text; *rest;) {
        Text line = take_line(&rest);
        if (text_starts_with(line, "#include") || text_starts_with(line, "#pragma once"))
            text = format("%s%.*s\n", text, TEXT_ARG(line));
    }

    // # 3 "/tmp/original/lib/kernels.cu" 2
    const char *marker = format("/%s\"", path_name(file->name));
    for (bool is_own = false; *output;) {
        Text line = take_line(&output);
        if (text_starts_with(line, "# "))
            is_own = text_contains(line, marker);
        else if (is_own && line.length)
            text = format("%s%.*s\n", text, TEXT_ARG(line));
    }
    return text;
}

static GeneratedFiles expanded(const GeneratedFiles *files, const char *option) {
    Strings paths = project_write(files, "original");
    const char *output = preprocess(&paths, option);

    GeneratedFiles result = {0};
    array_each (file, files)
        array_push(&test_arena, &result, (GeneratedFile){file->name, expanded_text(file, output)});
    return result;
}

// ---- Comparing ----

typedef struct {
    const char *site; // its number
    const char *rule;
    const char *wrapper; // NULL if it is left to do by hand
} Outcome;
typedef Array(Outcome) Outcomes;

static const char *site_at(const char *text, uint32_t offset) {
    while (offset && text[offset - 1] != '\n') offset--;
    const char *rest = text + offset;
    const char *line = text_as_string(take_line(&rest));

    for (const char *at = line; *at; at++)
        if (strspn(at, "0123456789") == strlen("1000")) return format("%.4s", at);
    ck_abort_msg("this line has a finding and no number: %s", line);
    abort();
}

static Outcomes outcomes_of(const GeneratedFiles *files, const char *folder) {
    Strings paths = project_write(files, folder);
    Project *project = project_open(tree_path(folder), &paths, &(Settings){0});

    Outcomes outcomes = {0};
    for (size_t i = 0; i < files->count; i++) {
        Findings findings = project_findings(project, paths.items[i], &files->items[i]);
        array_each (finding, &findings) {
            Outcome outcome = {site_at(files->items[i].text, finding->begin),
                               rule_name(finding->rule), NULL};
            if (finding->edits.count) outcome.wrapper = format("%s", finding->edits.items->text);
            array_push(&test_arena, &outcomes, outcome);
        }
    }
    project_close(project);
    return outcomes;
}

// A macro may leave no place for a wrapper, and one that drops a status is not wrapped at all.
static bool agree(const Outcome *a, const Outcome *b) {
    bool are_both_fixed = a->wrapper && b->wrapper;
    return strcmp(a->rule, b->rule) == 0 &&
           (!are_both_fixed || strcmp(a->wrapper, b->wrapper) == 0);
}

static const char *describe(const Outcome *outcome) {
    if (!outcome) return "nothing";
    return format("%s, %s", outcome->rule, outcome->wrapper ? outcome->wrapper : "by hand");
}

static const Outcome *outcome_at(const Outcomes *outcomes, const char *site) {
    array_each (outcome, outcomes)
        if (strcmp(outcome->site, site) == 0) return outcome;
    return NULL;
}

static size_t count_at(const Outcomes *outcomes, const char *site) {
    size_t count = 0;
    array_each (outcome, outcomes) count += strcmp(outcome->site, site) == 0;
    return count;
}

static const char *difference_at(const char *site, const Outcomes *before, const Outcomes *after) {
    if (count_at(before, site) > 1 || count_at(after, site) > 1)
        return format("site %s has %zu findings; once expanded, %zu", site, count_at(before, site),
                      count_at(after, site));

    const Outcome *was = outcome_at(before, site);
    const Outcome *is = outcome_at(after, site);
    if (was && is && agree(was, is)) return NULL;
    return format("site %s has %s; once expanded, %s", site, describe(was), describe(is));
}

static const char *difference(const GeneratedFiles *files, const char *option, size_t *compared) {
    GeneratedFiles plain = expanded(files, option);
    Outcomes before = outcomes_of(files, "original");
    Outcomes after = outcomes_of(&plain, "expanded");
    *compared += before.count;

    const char *fault = NULL;
    array_each (each, &before)
        if (!fault) fault = difference_at(each->site, &before, &after);
    array_each (each, &after)
        if (!fault) fault = difference_at(each->site, &before, &after);
    return fault;
}

static const char *same_once_expanded(const GeneratedFiles *files, size_t *compared) {
    return difference(files, "-nostdinc", compared);
}

static const char *same_with_other_handlers(const GeneratedFiles *files, size_t *compared) {
    if (same_once_expanded(files, compared)) return NULL;
    return difference(files, "-Dexit=printf", compared);
}

START_TEST(expanding_the_macros_changes_no_finding) {
    check_property(same_once_expanded, MACROS_EXACT, FEWEST_FINDINGS);
}
END_TEST

START_TEST(another_expansion_is_caught) {
    check_can_fail(same_with_other_handlers, MACROS_EXACT);
}
END_TEST

Suite *selected_suite(void) {
    return SUITE_OF("expansion", expanding_the_macros_changes_no_finding,
                    another_expansion_is_caught);
}
