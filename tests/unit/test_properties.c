// What holds for every program, tried on generated ones. CUFIX_PROGRAMS sets how many.
#include "program.h"
#include "promise.h"
#include "rows.h"

static const char PATH[] = "/nowhere/a.cu";

static uint64_t program_count(void) {
    const char *wanted = getenv("CUFIX_PROGRAMS");
    return wanted ? strtoull(wanted, NULL, 10) : 24;
}

// In a project of its own, which is good until the next request.
static AnalysisRequest request_for(Text text, const Settings *settings) {
    static Project *project;
    if (project) project_close(project);
    project = project_open("/nowhere", &(Strings){0}, settings);

    Source *source = arena_new(&test_arena, Source, 1);
    *source = source_make(&test_arena, PATH, text);
    return (AnalysisRequest){project, source, settings, "cufix.h", .recheck = false};
}

static size_t word_at(const Saved *saved, size_t offset) {
    size_t word = 0;
    while (word + 1 < saved->starts.count && saved->starts.items[word + 1] <= offset) word++;
    return word;
}

// Each finding, with its place counted in words.
static Strings verdicts_of(const Saved *saved) {
    static const Settings defaults = {0};
    AnalysisRequest request = request_for(saved->text, &defaults);
    Analysis analysis = analyse(&test_arena, &request);
    ck_assert_pstr_eq(analysis.error, NULL);
    Strings verdicts = {0};
    array_each (finding, &analysis.findings)
        array_push(
            &test_arena, &verdicts,
            format("words %zu-%zu: %s. %s %s", word_at(saved, finding->begin),
                   word_at(saved, finding->end - 1), finding->message,
                   finding->rule == RULE_stale_error ? "" : finding->advice /* that names a line */,
                   finding->edits.count ? strchr(finding->edits.items[0].text, 'C') : ""));
    array_push(&test_arena, &verdicts, "no more");
    return verdicts;
}

static const unsigned STYLES[] = {
    STYLE_SPACING, STYLE_COMMENTS, STYLE_CRLF, STYLE_CR, STYLE_ENCODINGS, STYLE_SPLICES, ~0U,
};

START_TEST(the_way_it_is_saved_changes_no_verdict) {
    size_t compared = 0;
    for (uint64_t seed = 0; seed < program_count(); seed++) {
        Strings words = program_make(&test_arena, seed, 3);
        Saved plain = program_save(&test_arena, &words, 0, seed);
        Strings expected = verdicts_of(&plain);
        for (size_t style = 0; style < COUNT_OF(STYLES); style++) {
            Saved saved = program_save(&test_arena, &words, STYLES[style], seed);
            Strings found = verdicts_of(&saved);
            for (size_t i = 0; i < expected.count && i < found.count; i++, compared++)
                ck_assert_msg(strcmp(found.items[i], expected.items[i]) == 0,
                              "seed %zu, style %#x:\n%s\nbecame\n%s", (size_t)seed, STYLES[style],
                              expected.items[i], found.items[i]);
        }
        arena_free(&test_arena);
    }
    ck_assert_uint_gt(compared, 5 * COUNT_OF(STYLES) * program_count());
}
END_TEST

START_TEST(a_fix_only_inserts_and_a_second_changes_nothing) {
    static const Settings all_settings[] = {
        {.on_error = ON_ERROR_EXIT},
        {.on_error = ON_ERROR_THROW},
        {.macros = {.call[LIBRARY_RUNTIME] = "CHECK",
                    .cleanup = "CHECK",
                    .after_launch = "CHECK(cudaGetLastError())"}},
    };
    for (uint64_t seed = 0; seed < program_count(); seed++) {
        Strings words = program_make(&test_arena, seed, 3);
        Text text = program_save(&test_arena, &words, seed % 2 ? ~0U : 0, seed).text;
        for (size_t i = 0; i < COUNT_OF(all_settings); i++) {
            Text fixed = promise_fix(&test_arena, request_for(text, &all_settings[i]));
            ck_assert_uint_gt(fixed.length, text.length);
            promise_is_fixed(&test_arena, request_for(fixed, &all_settings[i]));
        }
        arena_free(&test_arena);
    }
}
END_TEST

Suite *properties_suite(void) {
    return SUITE_OF("properties", the_way_it_is_saved_changes_no_verdict,
                    a_fix_only_inserts_and_a_second_changes_nothing);
}
