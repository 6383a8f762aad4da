// Path patterns.
#include "input/glob.h"
#include "suite.h"

START_TEST(matches_as_gitignore_does) {
    const struct {
        const char *pattern, *path;
        bool matches;
    } rows[] = {
        {"a.cu", "a.cu", true},
        {"a.cu", "deep/er/a.cu", true},
        {"a.cu", "ba.cu", false},
        {"*.cuh", "src/k.cuh", true},
        {"*.cu", "src/k.cuh", false},
        {"vendor", "src/vendor/x/a.cu", true},
        {"vendor/", "src/vendor/a.cu", true},
        {"vendor", "vendored/a.cu", false},
        {"/vendor", "src/vendor/a.cu", false},
        {"/vendor", "vendor/a.cu", true},
        {"./vendor", "vendor/a.cu", true},
        {"./vendor", "src/vendor/a.cu", false},
        {"vendor/**", "vendor/x/a.cu", true},
        {"vendor/**", "src/vendor/a.cu", false},
        {"src/*.cu", "src/a.cu", true},
        {"src/*.cu", "src/x/a.cu", false},
        {"**/helper.h", "helper.h", true},
        {"**/helper.h", "a/b/helper.h", true},
        {"a/**/b/c.cu", "a/b/x/b/c.cu", true},
        {"a/**/b/c.cu", "a/b/x/c.cu", false},
        {"k?[0-9].cu", "kx7.cu", true},
        {"a/b/c", "a/b", false},
        {"**", "a/b.cu", true},
        {"build*/", "src/builder.cu", false},
        {"build*/", "src/build-2/a.cu", true},
        {"build*/", "src/build-2/", true},
        {"src/*/**", "src/a.cu", false},
        {"src/*/**", "src/x/a.cu", true},
        {"src/**/", "src/a.cu", false},
        {"a/***/c.cu", "a/c.cu", true},
        {"./", "a.cu", true},
        {"caf*", "caf\xE9/a.cu", true},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        ck_assert_msg(glob_matches(rows[i].pattern, rows[i].path) == rows[i].matches, "%s on %s",
                      rows[i].pattern, rows[i].path);
}
END_TEST

START_TEST(many_double_stars_still_end) {
    const char *pattern = "z";
    const char *path = "b";
    for (int i = 0; i < 100; i++) {
        pattern = arena_printf(&test_arena, "**/a/%s", pattern);
        path = arena_printf(&test_arena, "a/a/%s", path);
    }
    ck_assert(!glob_matches(pattern, path));
}
END_TEST

START_TEST(sees_nothing_above_the_folder) {
    Strings patterns = {0};
    array_push(&test_arena, &patterns, "vendor");
    ck_assert(!glob_any_matches(&patterns, "/vendor/app", "/vendor/app/a.cu"));
    ck_assert(!glob_any_matches(&patterns, "/app", "/other/vendor/a.cu"));
    ck_assert(glob_any_matches(&patterns, "/app", "/app/vendor/a.cu"));
    ck_assert(glob_any_matches(&patterns, "/", "/vendor/a.cu"));
}
END_TEST

START_TEST(refuses_what_would_silently_match_nothing) {
    const char *const faulty[] = {"a\\b", "!keep.cu", "../x", "*.{cu,h}"};
    for (size_t i = 0; i < COUNT_OF(faulty); i++)
        ck_assert_ptr_nonnull(glob_fault(&test_arena, faulty[i]));
    ck_assert_ptr_null(glob_fault(&test_arena, "a b/**/[!x]*.cu"));
}
END_TEST

Suite *glob_suite(void) {
    return SUITE_OF("glob", matches_as_gitignore_does, many_double_stars_still_end,
                    sees_nothing_above_the_folder, refuses_what_would_silently_match_nothing);
}
