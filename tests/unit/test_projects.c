// What cufix does to save work changes no finding, tried on generated projects of several files.
#include "build_tree.h"
#include "project_generator.h"
#include "rows.h"

enum { FEWEST_FINDINGS = 3 };

typedef enum {
    RUN_USUAL,
    RUN_WITHOUT_FILTERS,
    RUN_EACH_FILE_ALONE,
    RUN_WITH_EMPTY_INDEX, // a fault: the search of bytes finds no file
} Run;

static Project *open_project(const Strings *paths, Run run) {
    Project *project = project_open(tree_path("project"), paths, &(Settings){0});
    project->without_filters = run == RUN_WITHOUT_FILTERS;
    array_each (file, &project->files) (*file)->is_indexed = run == RUN_WITH_EMPTY_INDEX;
    return project;
}

static const char *describe(const GeneratedFile *file, const Finding *finding) {
    const char *words = format("%s at %u `%.*s`: %s. %s", file->name, finding->begin,
                               (int)(finding->end - finding->begin), file->text + finding->begin,
                               finding->message, finding->advice);
    array_each (edit, &finding->edits) say(&words, format("%u:%s", edit->offset, edit->text));
    return words;
}

static Strings findings_in(const GeneratedFiles *files, const Strings *paths, Run run) {
    Strings described = {0};
    Project *project = open_project(paths, run);
    for (size_t i = 0; i < files->count; i++) {
        Findings findings = project_findings(project, paths->items[i], &files->items[i]);
        array_each (finding, &findings)
            array_push(&test_arena, &described, describe(&files->items[i], finding));

        if (run != RUN_EACH_FILE_ALONE) continue;
        project_close(project);
        project = open_project(paths, run);
    }
    project_close(project);
    return described;
}

static const char *difference(const GeneratedFiles *files, Run one, Run other, size_t *compared) {
    Strings paths = project_write(files, "project");
    Strings first = findings_in(files, &paths, one);
    Strings second = findings_in(files, &paths, other);

    for (size_t i = 0; i < first.count || i < second.count; i++, ++*compared) {
        const char *was = i < first.count ? first.items[i] : "nothing more";
        const char *is = i < second.count ? second.items[i] : "nothing more";
        if (strcmp(was, is) != 0) return format("\n  %s\nbecame\n  %s", was, is);
    }
    return NULL;
}

static const char *same_without_filters(const GeneratedFiles *files, size_t *compared) {
    return difference(files, RUN_USUAL, RUN_WITHOUT_FILTERS, compared);
}

static const char *same_alone(const GeneratedFiles *files, size_t *compared) {
    return difference(files, RUN_USUAL, RUN_EACH_FILE_ALONE, compared);
}

static const char *same_with_empty_index(const GeneratedFiles *files, size_t *compared) {
    return difference(files, RUN_WITH_EMPTY_INDEX, RUN_WITHOUT_FILTERS, compared);
}

START_TEST(no_filter_changes_a_finding) {
    check_property(same_without_filters, MACROS_ANY, FEWEST_FINDINGS);
}
END_TEST

START_TEST(the_files_analysed_before_change_no_finding) {
    check_property(same_alone, MACROS_ANY, FEWEST_FINDINGS);
}
END_TEST

START_TEST(a_filter_that_loses_files_is_caught) {
    check_can_fail(same_with_empty_index, MACROS_ANY);
}
END_TEST

Suite *projects_suite(void) {
    return SUITE_OF("projects", no_filter_changes_a_finding,
                    the_files_analysed_before_change_no_finding,
                    a_filter_that_loses_files_is_caught);
}
