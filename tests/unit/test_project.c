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
    ck_assert(files[1]->unit && !files[2]->unit && !files[3]->outline.bits);
}
END_TEST

START_TEST(another_text_stands_in_without_changing_the_index) {
    Sample sample = sample_of("old");
    Source source = source_make(&test_arena, sample.source.path, text_of("new"));
    File *stand_in = project_file_for(sample.project, &test_arena, &source);
    assert_text(file_unit(sample.project, stand_in)->source.text, "new");
    project_begin_round(sample.project, NULL);
    assert_text(file_unit(sample.project, files_of(&sample).items[0])->source.text, "old");
}
END_TEST

START_TEST(units_of_earlier_rounds_are_freed) {
    enum { FILES = 40, TOKENS = 20000 };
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
    return SUITE_OF("project", beside_then_by_settings_then_by_ending,
                    an_includer_means_this_very_file, a_file_is_read_only_when_a_question_needs_it,
                    another_text_stands_in_without_changing_the_index,
                    units_of_earlier_rounds_are_freed);
}
