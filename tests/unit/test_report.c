// The output formats, from plain findings.
#include "report/fingerprint.h"
#include "report/report.h"
#include "suite.h"

// Each site stands between { and }, and its fix wraps it in W().
static FileReport file_of(const char *marked) {
    char *text = arena_alloc(&test_arena, strlen(marked) + 1);
    FileReport file = {.arena = &test_arena, .name = "a.cu", .repository_name = "src/a,b:%.cu"};
    Finding finding = {.subject = "f", .message = "50%\n[dropped]", .advice = ""};
    for (uint32_t length = 0; *marked; marked++) {
        if (*marked == '{') {
            finding.begin = length;
        } else if (*marked == '}') {
            finding.end = length;
            finding.edits = (Edits){0};
            array_push(&test_arena, &finding.edits, (Edit){finding.begin, "W("});
            array_push(&test_arena, &finding.edits, (Edit){finding.end, ")"});
            array_push(&test_arena, &file.findings, finding);
        } else {
            text[length++] = *marked;
        }
    }
    Source *source = arena_new(&test_arena, Source, 1);
    *source = source_make(&test_arena, "/a.cu", text_of(text));
    file.source = source;
    return file;
}

static const char *printed_files(Format format, FileReport *files, size_t count) {
    char *buffer = arena_alloc(&test_arena, 65536);
    FILE *stream = fmemopen(buffer, 65536, "w");
    ck_assert_ptr_nonnull(stream);
    Report report = report_open(&test_arena, stream, format, false);
    for (size_t i = 0; i < count; i++) report_file(&report, &files[i]);
    report_close(&report, &(Strings){0});
    ck_assert_int_eq(fclose(stream), 0);
    return buffer;
}

static const char *printed(Format format, FileReport file) {
    return printed_files(format, &file, 1);
}

// Every site is a use of one faulty macro.
static FileReport file_with_cause(const char *name, const char *marked) {
    static const ShownCause cause = {"c.h", "src/c.h", {7, 1}, {"#define C(x) x, x", 17}};
    FileReport file = file_of(marked);
    file.name = file.repository_name = name;
    array_each (finding, &file.findings) {
        *finding = (Finding){.begin = finding->begin,
                             .end = finding->end,
                             .subject = "f",
                             .message = "twice",
                             .advice = "Store it.",
                             .cause = {"/src/c.h", 7}};
        array_push(&test_arena, &file.causes, &cause);
    }
    return file;
}

START_TEST(columns_count_characters_in_any_order) {
    FileReport file = file_of("\xEF\xBB\xBF\xC3\xA9\xE9x\ry");
    const struct {
        uint32_t offset, line, column;
    } rows[] = {{6, 1, 3}, {5, 1, 2}, {0, 1, 1}, {9, 2, 2}, {7, 1, 4}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Position position = format_position(&file, rows[i].offset);
        ck_assert_uint_eq(position.line, rows[i].line);
        ck_assert_uint_eq(position.column, rows[i].column);
    }
}
END_TEST

START_TEST(columns_stay_exact_along_a_long_line) {
    const char *text = "ab\n";
    for (int i = 0; i < 1023; i++) text = arena_printf(&test_arena, "%s\xE4\xB8\xAD", text);
    FileReport file = file_of(text);
    for (uint32_t i = 0; i <= 1023; i++)
        ck_assert_uint_eq(format_position(&file, 3 + 3 * i).column, i + 1);
}
END_TEST

START_TEST(text_marks_the_site_and_shows_the_fix) {
    FileReport file = file_of("\n\t\x1b {f(a,\r\n  b)};\n");
    file.findings.items[0].advice = "mind this";
    ck_assert_str_eq(printed(FORMAT_TEXT, file),
                     "a.cu:2:4: warning: 50%\\x0a[dropped] [unchecked-call]\n"
                     "    2 |     \\x1b f(a,\n"
                     "      |          ^~~~\n"
                     "    3 |   b);\n"
                     "      |   ~~\n"
                     "  fix |     \\x1b W(f(a,\n"
                     "      |   b));\n"
                     " note : mind this\n\n");
}
END_TEST

START_TEST(text_shortens_long_sites_and_long_lines) {
    const char *text = printed(FORMAT_TEXT, file_of("{f(\n2,\n3,\n4,\n5,\n6)};"));
    ck_assert(strstr(text, "    3 | 3,\n      | ~~\n      | ...\n    6 | 6);\n"));
    ck_assert(strstr(text, "      | 3,\n      | ...\n      | 6));\n"));
    text = printed(FORMAT_TEXT, file_of(arena_printf(&test_arena, "%9000s{f()};%9000s", "", "")));
    ck_assert(strstr(text, "W(f());") && strlen(text) < 1000);
}
END_TEST

START_TEST(github_escapes_and_drops_columns_across_lines) {
    ck_assert_str_eq(printed(FORMAT_GITHUB, file_of("{f()};{f(\n)};")),
                     "::error title=cufix (unchecked-call),file=src/a%2Cb%3A%25.cu,line=1,"
                     "endLine=1,col=1,endColumn=4::src/a,b:%25.cu:1:1: 50%25%0A[dropped]\n"
                     "::error title=cufix (unchecked-call),file=src/a%2Cb%3A%25.cu,line=1,"
                     "endLine=2::src/a,b:%25.cu:1:5: 50%25%0A[dropped]\n");
}
END_TEST

START_TEST(sarif_joins_an_include_with_an_edit_at_its_place) {
    FileReport file = file_of("{f()};");
    array_push(&test_arena, &file.includes, (Edit){0, "#i\n"});
    const char *log = printed(FORMAT_SARIF, file);
    ck_assert(strstr(log, "\"insertedContent\": {\"text\": \"#i\\nW(\"}"));
    ck_assert(strstr(log, "\"uri\": \"src/a%2Cb%3A%25.cu\""));
    ck_assert(strstr(log, "\\\\[dropped\\\\]"));
}
END_TEST

START_TEST(fingerprints_differ_for_twins_and_outlast_moves) {
    FileReport before = file_of("{f(a)};{f(a)};");
    FileReport after = file_of("{g()};\n\n  {f( a )};\n{f(a)};");
    Strings old = fingerprints_of(&before);
    Strings moved = fingerprints_of(&after);
    ck_assert_str_ne(old.items[0], old.items[1]);
    ck_assert_str_eq(old.items[0], moved.items[1]);
    ck_assert_str_eq(old.items[1], moved.items[2]);
    before.repository_name = "other.cu";
    ck_assert_str_ne(fingerprints_of(&before).items[0], old.items[0]);
}
END_TEST

START_TEST(findings_with_one_cause_fold_across_files) {
    FileReport files[] = {file_with_cause("a.cu", "{f()};\n{f()};"),
                          file_with_cause("b.cu", "{f()};\n{f()};")};
    ck_assert_str_eq(
        printed_files(FORMAT_TEXT, files, 2),
        "c.h:7:1: warning: twice (first of 4 uses in 2 files) [unchecked-call]\n"
        "    7 | #define C(x) x, x\n"
        " uses : a.cu:1, a.cu:2, b.cu:1 and 1 more; --output-format concise lists all\n"
        " note : Store it.\n\n");

    const char *page = printed_files(FORMAT_MARKDOWN, files, 2);
    ck_assert(
        strstr(page, "| `src/c.h:7` | unchecked-call | twice (first of 4 uses in 2 files) |"));
    ck_assert(!strstr(page, "a.cu") && !strstr(page, " more."));
}
END_TEST

START_TEST(a_single_use_of_each_rule_keeps_its_place) {
    FileReport file = file_with_cause("a.cu", "{f()};\n{g()};");
    file.findings.items[1].rule = RULE_unread_status;
    const char *text = printed(FORMAT_TEXT, file);
    ck_assert(text_starts_with(text_of(text), "a.cu:1:1: warning: twice [unchecked-call]\n"
                                              "    1 | f();\n"
                                              "      | ^~~\n"
                                              "cause : c.h:7\n"
                                              " note : Store it.\n\n"
                                              "a.cu:2:1: warning: twice [unread-status]\n"));
}
END_TEST

START_TEST(every_format_gives_the_cause) {
    const struct {
        Format format;
        const char *part;
    } rows[] = {
        {FORMAT_CONCISE, "a.cu:1:1: warning: twice (cause: c.h:7) [unchecked-call]\n"},
        {FORMAT_MARKDOWN, "| `a.cu:1` | unchecked-call | twice; the cause is at `src/c.h:7` |"},
        {FORMAT_JSON, "\"cause\": {\"path\": \"c.h\", \"line\": 7}"},
        {FORMAT_SARIF, "\"uri\": \"src/c.h\""},
        {FORMAT_GITHUB, "twice. Store it. (cause: src/c.h:7)\n"},
        {FORMAT_GITLAB, "twice. Store it. (cause: src/c.h:7)\""},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = printed(rows[i].format, file_with_cause("a.cu", "{f()};"));
        ck_assert_msg(strstr(text, rows[i].part), "%s", text);
    }
}
END_TEST

Suite *report_suite(void) {
    return SUITE_OF(
        "report", columns_count_characters_in_any_order, columns_stay_exact_along_a_long_line,
        text_marks_the_site_and_shows_the_fix, text_shortens_long_sites_and_long_lines,
        github_escapes_and_drops_columns_across_lines,
        sarif_joins_an_include_with_an_edit_at_its_place,
        fingerprints_differ_for_twins_and_outlast_moves, findings_with_one_cause_fold_across_files,
        a_single_use_of_each_rule_keeps_its_place, every_format_gives_the_cause);
}
