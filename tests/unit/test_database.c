// Which unit of a compile database lends a file its flags.
#include "base/file.h"
#include "build_tree.h"
#include "suite.h"
#include "clang/resource.h"

#include <unistd.h>

static const char *flags_of(Database *database, const char *name) {
    return line_of(database_flags(&test_arena, database, tree_path(name)));
}

static const char *error_of(const char *json) {
    if (json) tree_write("build/compile_commands.json", json);
    Database *database = NULL;
    const char *error = database_open(&test_arena, tree_path("build"), &database);
    ck_assert_ptr_nonnull(error);
    assert_holds(error, "build/compile_commands.json: ");
    return error;
}

START_TEST(says_why_it_cannot_open) {
    const char *missing = error_of(NULL);
    assert_holds(missing, "CMAKE_EXPORT_COMPILE_COMMANDS");
    const char *cut_short = error_of("[\n{\"directory\": ");
    assert_holds(cut_short, "line 2");
    const char *misshapen = error_of("[{\"directory\": \"/\"}]");
    assert_holds(misshapen, "not a list of entries");
    const char *empty = error_of("[]");
    assert_holds(empty, "clean build");
    tree_write("build/compile_flags.txt", "-DA");
    const char *hidden =
        error_of("[{\"directory\": \"/\", \"file\": \"a.c\", \"command\": \"cc a.c\"}]");
    assert_holds(hidden, "compile_flags.txt");
}
END_TEST

START_TEST(reads_arguments_as_bear_writes_them) {
    tree_write("build/compile_commands.json",
               arena_printf(&test_arena,
                            "[{\"directory\": \"%s\", \"file\": \"a.c\", \"output\": \"a.o\", "
                            "\"arguments\": [\"ccache\", \"x86_64-linux-gnu-g++\", \"-DS=a b\", "
                            "\"a.c\"]}]",
                            tree_path(".")));
    Database *database = NULL;
    ck_assert_pstr_eq(database_open(&test_arena, tree_path("build"), &database), NULL);
    BuildUnits units = database_units_of(&test_arena, database, tree_path("a.c"));
    ck_assert_uint_eq(units.count, 1);
    ck_assert_str_eq(line_of(units.items[0]->command.words), " x86_64-linux-gnu-g++ -DS=a b a.c ");
    ck_assert_int_eq(units.items[0]->language, LANGUAGE_CXX);
}
END_TEST

START_TEST(gives_a_source_its_own_flags_and_language) {
    Database *database =
        TREE_DATABASE("nvcc -DA -x cu -c ../a.cpp", "nvcc -DB -c ../b.cpp", "cc -DC -c ../c.c");
    assert_holds(flags_of(database, "a.cpp"), " -xcuda ");
    assert_holds(flags_of(database, "a.cpp"), " -DA ");
    assert_holds(flags_of(database, "b.cpp"), " -xc++ ");
    assert_holds(flags_of(database, "c.c"), " -xc ");
    assert_lacks(flags_of(database, "c.c"), " -DA ");
}
END_TEST

START_TEST(prefers_nvcc_then_the_first_of_a_file_listed_twice) {
    Database *database = TREE_DATABASE("gcc -DCHILD -c ../a.cpp", "nvcc -DFIRST -c ../a.cpp",
                                       "nvcc -DSECOND -c ../a.cpp");
    assert_holds(flags_of(database, "a.cpp"), " -DFIRST ");
    ck_assert_uint_eq(database_units_of(&test_arena, database, tree_path("a.cpp")).count, 3);
}
END_TEST

START_TEST(gives_a_header_the_flags_of_an_includer) {
    tree_write("far/user.c", "#if X\n # include <outer.h>\n#endif\n");
    tree_write("inc/outer.h", "#include \"outer.h\"\n#include \"deep/inner.h\"\n");
    tree_write("inc/deep/inner.h", "#include <missing.h>\n#include \"");
    tree_write("inc/near.cu", "#include <deep/inner.h>\n");
    Database *database =
        TREE_DATABASE("nvcc -DNEAR -c ../inc/near.cu", "cc -DUSER -I../inc -c ../far/user.c");
    assert_holds(flags_of(database, "inc/deep/inner.h"), " -DUSER ");
    assert_holds(flags_of(database, "inc/deep/inner.h"), " -xc ");
}
END_TEST

START_TEST(gives_an_unlisted_file_the_nearest_flags) {
    Database *database = TREE_DATABASE("nvcc -DA -c ../a/x.cu", "nvcc -DB -c ../b/x.cu",
                                       "cc -DC -std=c99 -c ../c/x.c");
    assert_holds(flags_of(database, "b/deep/new.cu"), " -DB ");
    assert_holds(flags_of(database, "c/new.cu"), " -DA ");
    assert_holds(flags_of(database, "c/new.h"), " -DC ");
    assert_holds(flags_of(database, "c/new.h"), " -xcuda -std=gnu++17 ");
}
END_TEST

START_TEST(knows_a_file_by_any_of_its_paths) {
    tree_write("real/a.cu", "");
    ck_assert_int_eq(symlink("real", tree_path("link")), 0);
    Database *database = TREE_DATABASE("nvcc -c ../link/a.cu");
    ck_assert_uint_eq(database_units_of(&test_arena, database, tree_path("real/a.cu")).count, 1);
    ck_assert_uint_eq(database_units_of(&test_arena, database, tree_path("link/a.cu")).count, 1);
}
END_TEST

START_TEST(takes_the_toolkit_of_the_units_nvcc) {
    tree_write("own/bin/nvcc", "");
    tree_write("own/targets/x86_64-linux/include/cuda_runtime.h", "");
    tree_write("named/include/cuda_runtime.h", "");
    ck_assert_int_eq(setenv("CUDA_PATH", tree_path("named"), 1), 0);
    Database *database = TREE_DATABASE("../own/bin/nvcc -c ../a.cu", "clang++ -c ../b.cu",
                                       "clang++ --cuda-path=/given -c ../c.cu");
    assert_holds(flags_of(database, "a.cu"), " --cuda-path=ROOT/own/targets/x86_64-linux ");
    assert_holds(flags_of(database, "b.cu"), " --cuda-path=ROOT/named ");
    assert_holds(flags_of(database, "c.cu"), " --cuda-path=/given ");
}
END_TEST

START_TEST(adds_flags_from_the_command_line) {
    Strings flags = words_of("-Iinc -std=c++20");
    const char *path = tree_path("a.cu");
    const char *alone = line_of(database_flags_with(&test_arena, NULL, "/here", &flags, path));
    assert_holds(alone, " -xcuda -std=c++20 ");
    assert_holds(alone, " -I/here/inc ");
    Database *database = TREE_DATABASE("nvcc -std=c++14 -Iinc -c ../a.cu");
    const char *both = line_of(database_flags_with(&test_arena, database, "/here", &flags, path));
    assert_holds(both, " -std=c++20 ");
    assert_holds(both, " -IROOT/build/inc -I/here/inc ");
}
END_TEST

START_TEST(finds_the_wrappers_of_libclang) {
    const char *folder = resource_dir(&test_arena);
    ck_assert_ptr_nonnull(folder);
    ck_assert(file_exists(arena_printf(&test_arena, "%s/include/cuda_wrappers/new", folder)));
}
END_TEST

Suite *database_suite(void) {
    return SUITE_OF("database", says_why_it_cannot_open, reads_arguments_as_bear_writes_them,
                    gives_a_source_its_own_flags_and_language,
                    prefers_nvcc_then_the_first_of_a_file_listed_twice,
                    gives_a_header_the_flags_of_an_includer,
                    gives_an_unlisted_file_the_nearest_flags, knows_a_file_by_any_of_its_paths,
                    takes_the_toolkit_of_the_units_nvcc, adds_flags_from_the_command_line,
                    finds_the_wrappers_of_libclang);
}
