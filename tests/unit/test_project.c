// The project's files are read on demand, and their tokens are kept for a while.
#include "build_tree.h"
#include "names/link.h"
#include "sample.h"

static const char *traces(const char *text) {
    const File *file = sample_of(text).scope->file;
    const char *found = file->mentions_cuda ? "cuda" : "";
    say(&found, file->has_main ? "main" : "");
    return found;
}

ROWS(cuda_leaves_a_trace, traces,
     {
         {"cudaFree(p)", "cuda"},
         {"cuInit(0)", "cuda"},
         {"cublasCreate(&h)", "cuda"},
         {"ncclGroupEnd()", "cuda"},
         {"nvrtcVersion(a, b)", "cuda"},
         {"CUresult f();", "cuda"},
         {"k<< /**/ <1, 1>>>()", "cuda"},
         {"#define VENDOR cuda", "cuda"},
         {"#define GPU(x) PASTE(cuda, x)", "cuda"},
         {"cu\\\ndaFree(p)", "cuda"},
         {"k<<<1, 1>>>()", "cuda"},
         {"k<< <1, 1>> >()", "cuda"},
         {"int main() { out << a << cut(b); }", "main"},
         {"x = main();", ""},
         {"#define TEST_MAIN int main() {}", ""},
         {"int main /* a */ () {}", "main"},
     })

ROWS(comments_and_strings_leave_none, traces,
     {
         {"a; // cudaFree(p);", ""},
         {"puts(\"\\\" <<<<\");", ""},
         {"// a \\\n k<<<1, 1>>>();", ""},
         {"// cudaFree(p);\rcudaFree(p);", "cuda"},
         {"puts(\"a\\\f\nb\"); cudaFree(p);", "cuda"},
         {"puts(\"//\\\\\"); cudaFree(p);", "cuda"},
         {"putchar('\"'); cudaFree(p);", "cuda"},
         {"/*\n// */ cudaFree(p);", "cuda"},
         {"/* \" */ cudaFree(p);", "cuda"},
         {"s = R\"(\n)\"; cudaFree(p);", "cuda"},
         {"// \x95\\\ncudaFree(p);", "cuda"},
     })

START_TEST(a_file_is_read_only_when_a_question_needs_it) {
    Sample sample = sample_of("#include \"b.h\"\n//// b.h\n#define B\n//// c.h\n#define B\n");
    ck_assert_uint_eq(definitions_of(sample.scope, sample_symbol(&sample, "B"))->count, 1);
    File **files = sample.project->files.items;
    ck_assert(files[1]->is_read && !files[2]->is_read);
}
END_TEST

START_TEST(another_text_stands_in_without_changing_the_file) {
    Sample sample = sample_of("old");
    File *stand_in = project_stand_in(sample.project, sample.source.path, text_of("new"));
    assert_text(project_hold(sample.project, stand_in)->source.text, "new");

    File *listed = project_find(sample.project, sample.source.path);
    assert_text(project_hold(sample.project, listed)->source.text, "old");
}
END_TEST

START_TEST(a_text_at_hand_serves_in_place_of_the_disk) {
    Sample sample = sample_of("\n//// b.h\n#include <old.h>");
    File *file = sample.project->files.items[1];
    file->text = text_of("#include <new.h>");
    project_read(sample.project, file);
    ck_assert_str_eq(file->includes.items[0].name, "new.h");
}
END_TEST

START_TEST(only_a_file_that_spells_a_helpers_name_is_read_for_it) {
    Sample sample = sample_of("void gh();\n//// b.cu\nvoid other() {}\n"
                              "//// c.cu\nvoid g\\\nh() { cudaFree(0); }");
    Declaration *helper = outline_of(sample.project, sample.scope->file)->all.items[0];
    ck_assert_uint_eq(definitions_for(sample.project, helper)->count, 1);
    ck_assert(!sample.project->files.items[1]->is_read);
}
END_TEST

START_TEST(a_call_or_an_alias_reads_no_other_file) {
    Sample sample = sample_of("#include \"b.h\"\nint main() { T a; cudaFree(p); printf(b); }\n"
                              "//// b.h\ntypedef int T;\n//// c.cu\nT printf;");
    ck_assert_uint_eq(sample_sites(&sample, false).count, 1);
    ck_assert(!sample.project->files.items[2]->is_read);
}
END_TEST

enum { FILES = 60, TOKENS = 20000 };

// More tokens than a project keeps. Each file has been read, in order.
static Sample large_sample(void) {
    const char *filler = memset(arena_alloc(&test_arena, TOKENS + 1), ',', TOKENS);
    const char *text = "";
    for (int i = 0; i < FILES; i++) text = format("%s//// %02d.h\n%s\n", text, i, filler);

    Sample sample = sample_of(text);
    array_each (file, &sample.project->files) project_read(sample.project, *file);
    return sample;
}

START_TEST(tokens_that_nobody_holds_are_freed_and_read_again) {
    Sample sample = large_sample();
    File **files = sample.project->files.items;
    ck_assert(files[0]->unit_entry.arena && !files[1]->unit_entry.arena &&
              files[FILES - 1]->unit_entry.arena);
    ck_assert_uint_eq(project_hold(sample.project, files[1])->layout.code.count, TOKENS);
}
END_TEST

START_TEST(a_file_that_changes_between_two_readings_is_a_fault) {
    Sample sample = large_sample();
    File *file = sample.project->files.items[1];
    tree_write(file->path, "changed");
    ck_assert_pstr_eq(project_hold(sample.project, file)->error, FILE_CHANGED);
}
END_TEST

Suite *project_suite(void) {
    return SUITE_OF("project", cuda_leaves_a_trace, comments_and_strings_leave_none,
                    a_file_is_read_only_when_a_question_needs_it,
                    another_text_stands_in_without_changing_the_file,
                    a_text_at_hand_serves_in_place_of_the_disk,
                    only_a_file_that_spells_a_helpers_name_is_read_for_it,
                    a_call_or_an_alias_reads_no_other_file,
                    tokens_that_nobody_holds_are_freed_and_read_again,
                    a_file_that_changes_between_two_readings_is_a_fault);
}
