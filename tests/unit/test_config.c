// .cufix.yaml.
#include "input/config.h"
#include "rules/rule.h"
#include "suite.h"

static Config parse(const char *text) {
    Config config;
    ck_assert_pstr_eq(config_parse(&test_arena, "c", text_of(text), &config), NULL);
    return config;
}

static Settings settings_for(const char *text, const char *path) {
    Config config = parse(text);
    return config_settings(&test_arena, &config, "/p", path);
}

static const char every_key[] = "exclude: [\"third_party/**\", gen]\n"
                                "ignore: [assert-only-check]\n"
                                "include-dirs: [src, ../inc]\n"
                                "header: src/cufix.h\n"
                                "on-error: warn\n"
                                "on-cleanup-error: exit\n"
                                "readers: [SYNC]\n"
                                "macros:\n"
                                "  include: utils/error.h\n"
                                "  runtime: CUDA_CHECK\n"
                                "  cutlass: CUTLASS_CHECK\n"
                                "  cleanup: QUIET\n"
                                "  after-launch: CUDA_CHECK(cudaGetLastError());\n"
                                "overrides:\n"
                                "  - paths: [\"python/**\"]\n"
                                "    on-error: throw\n"
                                "    header: <cufix.h>\n"
                                "  - paths: python/old\n"
                                "    on-error: exit\n"
                                "    ignore: []\n"
                                "    macros:\n";

static bool ignores(Settings settings, Rule rule) {
    return settings.ignored >> (unsigned)rule & 1U;
}

START_TEST(reads_every_key) {
    ck_assert_uint_eq(parse(every_key).excludes.count, 2);
    Settings settings = settings_for(every_key, "/p/a.cu");
    ck_assert(ignores(settings, RULE_assert_only_check) && !ignores(settings, RULE_unchecked_call));
    ck_assert_str_eq(settings.include_dirs.items[0], "/p/src");
    ck_assert_str_eq(settings.include_dirs.items[1], "/inc");
    ck_assert_str_eq(settings.header, "/p/src/cufix.h");
    ck_assert(settings.on_error == ON_ERROR_WARN && settings.exit_on_cleanup_error);
    ck_assert_str_eq(settings.readers.items[0], "SYNC");
    ck_assert_str_eq(settings.macros.include, "utils/error.h");
    ck_assert_str_eq(settings.macros.call[LIBRARY_RUNTIME], "CUDA_CHECK");
    ck_assert_str_eq(settings.macros.call[LIBRARY_CUTLASS], "CUTLASS_CHECK");
    ck_assert_str_eq(settings.macros.cleanup, "QUIET");
    ck_assert_str_eq(settings.macros.after_launch, "CUDA_CHECK(cudaGetLastError())");
}
END_TEST

START_TEST(an_override_replaces_only_its_keys_and_the_last_wins) {
    Settings python = settings_for(every_key, "/p/python/a.cu");
    ck_assert_int_eq(python.on_error, ON_ERROR_THROW);
    ck_assert_str_eq(python.header, "<cufix.h>");
    ck_assert(ignores(python, RULE_assert_only_check) && python.macros.cleanup);
    Settings old = settings_for(every_key, "/p/python/old/a.cu");
    ck_assert_int_eq(old.on_error, ON_ERROR_EXIT);
    ck_assert_str_eq(old.header, "<cufix.h>");
    ck_assert(!ignores(old, RULE_assert_only_check) && !old.macros.cleanup);
}
END_TEST

START_TEST(takes_files_as_people_save_them) {
    const char *const empty[] = {"", "\n", "# nothing\n", "---\n", "\xEF\xBB\xBF", "exclude:\n"};
    for (size_t i = 0; i < COUNT_OF(empty); i++)
        ck_assert_uint_eq(parse(empty[i]).excludes.count, 0);
    const char *const one[] = {"\357\273\277exclude: gen\r\non-error: warn\r\n", "exclude:\n- gen",
                               "{\"exclude\": [\"gen\"]}",
                               "readers: &names gen\nexclude: *names\n"};
    for (size_t i = 0; i < COUNT_OF(one); i++) {
        Config config = parse(one[i]);
        ck_assert_uint_eq(config.excludes.count, 1);
        ck_assert_str_eq(config.excludes.items[0], "gen");
    }
}
END_TEST

START_TEST(names_the_line_and_the_way_out) {
    const struct {
        const char *text, *line, *complaint;
    } rows[] = {
        {"\nexcludes: a", "c:2:", "did you mean 'exclude'"},
        {"on_error: warn", "c:1:", "did you mean 'on-error'"},
        {"on-error: Throw", "c:1:", "did you mean 'throw'"},
        {"on-cleanup-error: throw", "c:1:", "(valid: warn, exit)"},
        {"ignore:\n- unread-status\n- unchecked-cal", "c:3:", "did you mean 'unchecked-call'"},
        {"macros:\n  cuBLAS: X", "c:2:", "did you mean 'cublas'"},
        {"macros:\n  runtime: CHECK(x)", "c:2:", "not a name"},
        {"macros: CHECK", "c:1:", "key: value"},
        {"macros: yes", "c:1:", "must be auto"},
        {"macros: {launch: A, after-launch: B()}", "c:1:", "not both"},
        {"macros: {after-launch: \"a(); b()\"}", "c:1:", "not one call"},
        {"macros: {after-launch: \"a(\"}", "c:1:", "not one call"},
        {"macros: {include: \"a.h\\n#define X\"}", "c:1:", "one line"},
        {"macros: {include: 'a\".h'}", "c:1:", "cannot be included"},
        {"header: ../cufix.h", "c:1:", "inside the project"},
        {"header: /tmp/cufix.h", "c:1:", "inside the project"},
        {"header: .git/refs/cufix.h", "c:1:", "inside the project"},
        {"header: Makefile", "c:1:", "must end in cufix.h"},
        {"header:", "c:1:", "needs a value"},
        {"on-error: [warn]", "c:1:", "single value"},
        {"on-error:warn", "c:1:", "space after the colon"},
        {"ignore: []\non-error:\xC2\xA0warn\nexclude: a", "c:2:", "plain space"},
        {"```yaml\n", "c:1:", "Markdown fence"},
        {"on-error: warn\non-error: exit", "c:2:", "stands twice"},
        {"on-error: warn\n---\nexclude: a", "c:3:", "second document"},
        {"overrides:\n- on-error: warn", "c:2:", "needs paths"},
        {"overrides:\n- paths: a\n  exclude: b", "c:3:", "unknown key"},
        {"overrides: &o\n- paths: *o", "c:", "single value"},
        {"exclude:\n- **/a.h", "c:2:", "in quotes"},
        {"exclude:\n- !a.h", "c:2:", "cannot start with !"},
        {"include-dirs: src\\inc", "c:1:", "use /"},
        {"macros:\n\truntime: X", "c:2:", "not tabs"},
        {"\n\n# caf\xE9\n", "c:3:", "UTF-8"},
        {"exclude: [[[[[[[[[[[[[[[[[[[[[[[[", "c:1:", "nests deeper"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Config config;
        const char *error = config_parse(&test_arena, "c", text_of(rows[i].text), &config);
        ck_assert_msg(error && text_starts_with(text_of(error), rows[i].line) &&
                          strstr(error, rows[i].complaint),
                      "%s: %s", rows[i].text, error ? error : "accepted");
    }
}
END_TEST

Suite *config_suite(void) {
    return SUITE_OF("config", reads_every_key, an_override_replaces_only_its_keys_and_the_last_wins,
                    takes_files_as_people_save_them, names_the_line_and_the_way_out);
}
