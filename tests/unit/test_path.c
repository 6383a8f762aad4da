// File names as text.
#include "base/array.h"
#include "base/path.h"
#include "suite.h"

typedef struct {
    const char *folder, *path, *expected;
} Row;

START_TEST(joining_normalises) {
    const Row rows[] = {
        {"/a", "b/c.cu", "/a/b/c.cu"},
        {"/a", "/b", "/b"},
        {"/a/b", "../c", "/a/c"},
        {"/a", ".//b/./", "/a/b"},
        {"/a", "", "/a"},
        {"/a", "../../..", "/"},
        {"/", "a", "/a"},
        {"/a", "..b", "/a/..b"},
    };
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        ck_assert_str_eq(path_join(&test_arena, row->folder, row->path), row->expected);
}
END_TEST

START_TEST(finds_the_way_from_a_folder) {
    const Row rows[] = {
        {"/a", "/a/b/c.h", "b/c.h"},
        {"/a/b/c", "/a/x.h", "../../x.h"},
        {"/a/b", "/a/bc/x", "../bc/x"},
        {"/a", "/a", "."},
        {"/a/b", "/a", ".."},
        {"/", "/a", "a"},
        {"/a", "/", ".."},
    };
    for (const Row *row = rows; row < rows + COUNT_OF(rows); row++)
        ck_assert_str_eq(path_relative(&test_arena, row->folder, row->path), row->expected);
}
END_TEST

START_TEST(splits_into_folder_name_and_suffix) {
    ck_assert_str_eq(path_folder(&test_arena, "/a/b.cu"), "/a");
    ck_assert_str_eq(path_folder(&test_arena, "/a"), "/");
    ck_assert_str_eq(path_folder(&test_arena, "/"), "/");
    ck_assert_str_eq(path_name("/a/b.cu"), "b.cu");
    ck_assert_str_eq(path_name("b.cu"), "b.cu");
    ck_assert_str_eq(path_suffix("/a/b.cu.h"), ".h");
    ck_assert_str_eq(path_suffix("/a.d/Makefile"), "");
}
END_TEST

START_TEST(a_folder_holds_whole_components_only) {
    ck_assert(path_within("/a", "/a"));
    ck_assert(path_within("/a", "/a/b"));
    ck_assert(path_within("/", "/a"));
    ck_assert(!path_within("/a", "/ab"));
    ck_assert(!path_within("/a/b", "/a"));
    ck_assert_uint_eq(path_shared_length("/a/bc/x", "/a/bd/x"), strlen("/a/"));
    ck_assert_uint_eq(path_shared_length("/a", "/b"), 1);
}
END_TEST

Suite *path_suite(void) {
    return SUITE_OF("path", joining_normalises, finds_the_way_from_a_folder,
                    splits_into_folder_name_and_suffix, a_folder_holds_whole_components_only);
}
