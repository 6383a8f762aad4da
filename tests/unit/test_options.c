// Reading the command line.
#include "input/options.h"
#include "input/spelling.h"
#include "suite.h"

static const char *parse(const char *line, Options *options) {
    Strings words = spelling_words(&test_arena, arena_printf(&test_arena, "cufix %s", line));
    char **argv = arena_new(&test_arena, char *, words.count + 1);
    for (size_t i = 0; i < words.count; i++)
        argv[i] = arena_printf(&test_arena, "%s", words.items[i]);
    return options_parse(&test_arena, (int)words.count, argv, options);
}

START_TEST(options_may_stand_anywhere) {
    Options options;
    ck_assert_ptr_null(parse("-j3 fix a.cu --on-error throw src --exclude x --exclude=y --diff "
                             "--since -odd -p build -- -DX --help",
                             &options));
    ck_assert_int_eq(options.action, ACTION_FIX);
    ck_assert_uint_eq(options.jobs, 3);
    ck_assert(options.diff && options.has_on_error && options.on_error == ON_ERROR_THROW);
    ck_assert_uint_eq(options.operands.count, 2);
    ck_assert_str_eq(options.operands.items[1], "src");
    ck_assert_uint_eq(options.excludes.count, 2);
    ck_assert_str_eq(options.since, "-odd");
    ck_assert_str_eq(options.build_dir, "build");
    ck_assert_uint_eq(options.flags.count, 2);
    ck_assert_str_eq(options.flags.items[1], "--help");
}
END_TEST

START_TEST(help_needs_no_valid_command) {
    Options options;
    ck_assert_ptr_null(parse("chek --help", &options));
    ck_assert_int_eq(options.action, ACTION_HELP);
    ck_assert_ptr_null(parse("--version", &options));
    ck_assert_int_eq(options.action, ACTION_VERSION);
}
END_TEST

START_TEST(says_what_is_wrong) {
    const struct {
        const char *line, *complaint;
    } rows[] = {
        {"", "name a command"},
        {"chek", "did you mean 'check'"},
        {"check --statistcs", "did you mean '--statistics'"},
        {"check a.cu -Iinclude", "'-Iinclude'; compiler flags go after --"},
        {"check --statistics=1", "--statistics takes no value"},
        {"check --since", "--since needs a value"},
        {"check --config=", "needs a value"},
        {"check --output-format JSON", "did you mean 'json'"},
        {"fix --on-error trow", "did you mean 'throw'"},
        {"check -j0", "from 1 to 256"},
        {"check -j 2x", "not '2x'"},
        {"check --exclude a\\b", "backslash"},
        {"check --diff", "belongs to fix"},
        {"check --verify -p b", "belongs to fix"},
        {"fix --verify", "add -p"},
        {"fix --verify -p b --diff", "cannot go with --diff"},
        {"fix --diff --output-format json", "cannot go with --output-format"},
        {"check -", "--stdin-filename"},
        {"check --stdin-filename a.cu b.cu", "takes no PATH"},
        {"check --stdin-filename a.cu --since main", "leave out"},
        {"init src", "takes no path"},
        {"init --diff", "takes no options"},
        {"explain a b", "one name"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Options options;
        const char *error = parse(rows[i].line, &options);
        ck_assert_msg(error && strstr(error, rows[i].complaint), "%s: %s", rows[i].line,
                      error ? error : "accepted");
    }
}
END_TEST

Suite *options_suite(void) {
    return SUITE_OF("options", options_may_stand_anywhere, help_needs_no_valid_command,
                    says_what_is_wrong);
}
