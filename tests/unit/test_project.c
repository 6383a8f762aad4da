// Includes resolve to the project's files, which are read on demand.
#include "sample.h"

static Files files_of(const Sample *sample) {
    return project_files_in(sample->project, &test_arena, sample->root);
}

static const char *included(const char *text) {
    Sample sample = sample_of(text);
    Strings folders = {0};
    array_push(&test_arena, &folders, format("%s/dirs", sample.root));
    return sample_paths(&sample, file_included(sample.project, sample.scope->file, &folders));
}

static const char *includers(const char *text) {
    Sample sample = sample_of(text);
    return sample_paths(
        &sample, file_includers(sample.project, &test_arena, sample.scope->file, &(Strings){0}));
}

ROWS(beside_then_by_settings_then_by_ending, included,
     {
         {"#include \"x.h\"\n//// x.h\n//// dirs/x.h\n", "x.h"},
         {"#include <x.h>\n//// x.h\n//// dirs/x.h\n", "dirs/x.h"},
         {"//// p/s/a.cu\n#include \"x.h\"\n//// p/i/x.h\n//// q/x.h\n", "p/i/x.h"},
         {"#include \"u/x.h\"\n//// p/u/x.h\n//// p/v/x.h\n//// p/uu/x.h\n", "p/u/x.h"},
         {"#include \"x.h\"\n//// q/x.h\n//// p/x.h\n", "p/x.h q/x.h"},
         {"#include \"x.h\"\n//// p/x.h\n//// q/x.h\n//// r/x.h\n//// s/x.h\n//// t/x.h\n", ""},
         {"#include <math.h>\n#include <cuda.h>\n//// p/math.h\n//// p/cuda.h\n", ""},
         {"#include \"cufix.h\"\n//// cufix.h\n", ""},
     })

ROWS(an_includer_means_this_very_file, includers,
     {
         {"//// x.h\n#include \"x.h\"\n//// c.cu\n#include \"x.h\"\n//// b.cu\n#include <x.h>\n",
          "b.cu c.cu"},
         {"//// x.h\n//// p/x.h\n//// p/b.cu\n#include \"x.h\"\n", ""},
     })

START_TEST(a_file_is_read_only_when_a_question_needs_it) {
    Sample sample = sample_of("#include \"b.h\"\n#include \"c.h\"\n//// b.h\n#define B\n//// "
                              "c.h\n#define C\n//// d.h\n#define B\n");
    ck_assert_uint_eq(scope_macros(sample.scope, text_of("B"))->count, 1);
    File **files = files_of(&sample).items;
    ck_assert(files[1]->unit && !files[2]->unit && !files[3]->outline.slots);
}
END_TEST

typedef struct {
    Strings paths;
    const char *asked;
} Lists;

static const Strings *list_near(void *context) {
    Lists *lists = context;
    say(&lists->asked, "near");
    return &lists->paths;
}

static const Strings *list_all(void *context) {
    Lists *lists = context;
    say(&lists->asked, "all");
    return &lists->paths;
}

// The lists that the names in sight of the first file need.
static const char *lists_asked(const char *text) {
    Sample sample = sample_of(text);
    Lists lists = {sample.paths, ""};
    Project *project = project_open_unlisted(
        sample.root, (Lister){format("%s/p", sample.root), &lists, list_near, list_all});
    File *file = project_file_for(project, &test_arena, &sample.source);
    scope_borrowed(scope_open(&test_arena, project, &sample_settings, file));
    project_close(project);
    return lists.asked;
}

ROWS(a_project_is_listed_only_as_far_as_it_must_be, lists_asked,
     {
         {"//// p/a.cu\n#include \"b.h\"\n#include <sys/time.h>\nint main() {}\n//// p/b.h\n", ""},
         {"//// p/a.cu\n#include <vector>\n", "near"},
         {"//// p/a.cu\n#include <b.h>\n", "all"},
         {"//// p/a.cu\n//// b.cu\n#include \"p/a.cu\"\n#include <c.h>\n", "near all"},
         {"//// p/a.h\n", "all"},
     })

START_TEST(another_text_stands_in_without_changing_the_index) {
    Sample sample = sample_of("old");
    Source source = source_make(&test_arena, sample.source.path, text_of("new"));
    File *stand_in = project_file_for(sample.project, &test_arena, &source);
    assert_text(file_unit(sample.project, stand_in)->source.text, "new");
    project_begin_round(sample.project, NULL);
    assert_text(file_unit(sample.project, files_of(&sample).items[0])->source.text, "old");
}
END_TEST

START_TEST(a_text_at_hand_serves_for_one_round) {
    Sample sample = sample_of("\n//// b.h\n#include <old.h>\n//// c.h\n#include <old.h>");
    File **files = files_of(&sample).items;
    Source first = source_make(&test_arena, files[1]->path, text_of("#include <new.h>"));
    Source second = source_make(&test_arena, files[2]->path, first.text);
    project_begin_round(sample.project, &first);
    project_begin_round(sample.project, &second);
    ck_assert_str_eq(file_include_names(files[1])->items[0].name, "old.h");
    ck_assert_str_eq(file_include_names(files[2])->items[0].name, "new.h");
}
END_TEST

START_TEST(only_a_file_that_spells_a_helpers_name_is_outlined_for_it) {
    Sample sample = sample_of("void gh();\n//// b.cu\nvoid other() {}\n"
                              "//// c.cu\nvoid g\\\nh() { cudaFree(0); }");
    ck_assert_uint_eq(scope_definitions(sample.scope, text_of("gh"))->count, 1);
    ck_assert_ptr_null(files_of(&sample).items[1]->outline.slots);
}
END_TEST

START_TEST(a_call_or_an_alias_starts_no_search_of_the_project) {
    Sample sample = sample_of("#include \"b.h\"\n//// b.h\ntypedef int T;\n"
                              "void f() {\n  if (a)\n    printf(b);\n}\n//// c.cu\n");
    ck_assert_uint_eq(scope_definitions(sample.scope, text_of("printf"))->count, 0);
    ck_assert_uint_eq(scope_definitions(sample.scope, text_of("T"))->count, 0);
    ck_assert_uint_eq(files_of(&sample).items[2]->skims, 0);
}
END_TEST

START_TEST(a_header_outlasts_a_file_that_no_other_needs) {
    const char *text = "\n//// b.h\n";
    for (int i = 0; i < 20; i++) text = format("%s//// c%02d.cu\n", text, i);
    Sample sample = sample_of(text);
    Files files = files_of(&sample);
    array_each (file, &files) {
        Source source = source_make(&test_arena, (*file)->path, text_of(""));
        project_begin_round(sample.project, &source);
        file_unit(sample.project, *file);
    }
    ck_assert(files.items[1]->unit && !files.items[2]->unit);
}
END_TEST

START_TEST(units_of_earlier_rounds_are_freed) {
    enum { FILES = 60, TOKENS = 20000 };
    const char *filler = memset(arena_alloc(&test_arena, TOKENS + 1), ',', TOKENS);
    const char *text = "";
    for (int i = 0; i < FILES; i++) text = format("%s//// %02d.h\n%s\n", text, i, filler);
    Sample sample = sample_of(text);
    Files files = files_of(&sample);
    array_each (file, &files) {
        project_begin_round(sample.project, NULL);
        ck_assert_uint_eq(file_unit(sample.project, *file)->layout.code.count, TOKENS);
    }
    ck_assert_ptr_null(files.items[0]->unit);
    ck_assert_uint_eq(file_unit(sample.project, files.items[0])->layout.code.count, TOKENS);
}
END_TEST

Suite *project_suite(void) {
    return SUITE_OF(
        "project", beside_then_by_settings_then_by_ending, an_includer_means_this_very_file,
        a_file_is_read_only_when_a_question_needs_it, a_project_is_listed_only_as_far_as_it_must_be,
        another_text_stands_in_without_changing_the_index, a_text_at_hand_serves_for_one_round,
        only_a_file_that_spells_a_helpers_name_is_outlined_for_it,
        a_call_or_an_alias_starts_no_search_of_the_project,
        a_header_outlasts_a_file_that_no_other_needs, units_of_earlier_rounds_are_freed);
}
