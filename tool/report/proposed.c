// Each setting stands under a comment that says why it is there.
#include "report/proposed.h"

#include "base/path.h"
#include "report/characters.h"
#include "report/console.h"

enum { ROW_LIMIT = 20, COLUMN_COUNT = 6 };

// A YAML string. What is not UTF-8 is written as '*', so that a pattern still matches it.
static void print_quoted(Arena *arena, FILE *stream, const char *value) {
    (void)fputc('"', stream);
    for (const char *at = characters_as_utf8(arena, text_of(value)); *at; at++) {
        bool is_replaced = strncmp(at, "\xEF\xBF\xBD", 3) == 0;
        if (*at == '"' || *at == '\\') (void)fputc('\\', stream);
        (void)fputc(is_replaced ? '*' : *at, stream);
        if (is_replaced) at += 2;
    }
    (void)fputc('"', stream);
}

static void print_list(Arena *arena, FILE *stream, const char *indent, const Strings *values) {
    array_each (value, values) {
        (void)fprintf(stream, "%s- ", indent);
        print_quoted(arena, stream, *value);
        (void)fputc('\n', stream);
    }
}

static void print_macros(FILE *stream, const Proposal *proposal) {
    if (!proposal->uses_own_checks) {
        (void)fputs(
            "\n# This project has no checks of its own, so fix uses cufix.h.\n# macros: auto\n",
            stream);
        return;
    }
    (void)fputs(
        "\n# At each site, fix writes the check that the code around it uses.\nmacros: auto\n",
        stream);
    (void)fputs(proposal->without_header
                    ? "\n# A site where none fits is reported and left. Without this line, it "
                      "takes one of cufix.h.\nheader: none\n"
                    : "\n# A site where none fits takes one of cufix.h. With this line, it is "
                      "reported and left.\n# header: none\n",
                stream);
}

static void print_strict(FILE *stream, const Proposal *proposal) {
    bool launches = proposal->strict_launches;
    bool calls = proposal->strict_calls;
    if (launches || calls)
        (void)fprintf(stream,
                      "\n# Nine in ten of these are checked at once already, so ask that of "
                      "all.\nstrict: [%s%s%s]\n",
                      launches ? "launches" : "", launches && calls ? ", " : "",
                      calls ? "calls" : "");
}

static void print_override(Arena *arena, FILE *stream, const char *comment, const char *form,
                           const Strings *paths) {
    if (!paths->count) return;
    (void)fprintf(stream, "  # %s\n  - on-error: %s\n    paths:\n", comment, form);
    print_list(arena, stream, "      ", paths);
}

static void print_policy(Arena *arena, FILE *stream, const Policy *policy) {
    if (policy->on_error == ON_ERROR_THROW)
        (void)fputs(
            "\n# This project's checks throw, so no fix may end the program.\non-error: throw\n",
            stream);
    if (policy->on_error == ON_ERROR_WARN)
        (void)fputs("\n# This project's checks return, so no fix may end the program or "
                    "throw.\non-error: warn\n",
                    stream);
    if (!policy->returning.count && !policy->throwing.count && !policy->extensions.count) return;

    (void)fputs("\noverrides:\n", stream);
    print_override(arena, stream, "The checks here return, so no fix may end the program or throw.",
                   "warn", &policy->returning);
    print_override(arena, stream, "The checks here throw, so no fix may end the program.", "throw",
                   &policy->throwing);
    print_override(arena, stream, "An extension must raise an exception, not end Python or MATLAB.",
                   "throw", &policy->extensions);
}

void proposed_settings(Arena *arena, FILE *stream, const Proposal *proposal) {
    (void)fputs("# Settings for cufix. All are optional.\n", stream);
    print_macros(stream, proposal);
    print_strict(stream, proposal);

    (void)fputs("\n# Other people's code.\n", stream);
    (void)fputs(proposal->vendored.count ? "exclude:\n" : "# exclude: [\"third_party/**\"]\n",
                stream);
    print_list(arena, stream, "  ", &proposal->vendored);
    print_policy(arena, stream, &proposal->policy);
}

typedef struct {
    const char *cells[COLUMN_COUNT];
} TableRow;

static TableRow row_of(Arena *arena, const ProjectCheck *check, const char *root) {
    const char *where = "outside the project";
    if (check->path)
        where = arena_printf(arena, "%s:%u", path_relative(arena, root, check->path), check->line);
    if (check->definitions > 1)
        where = arena_printf(arena, "%s and %zu more", where, check->definitions - 1);
    return (TableRow){{check->name, where, survey_subjects(arena, check), check->on_failure,
                       arena_printf(arena, "%zu", check->uses),
                       arena_printf(arena, "%zu", check->fixes)}};
}

static void print_table(FILE *stream, const TableRow *rows, size_t count) {
    size_t widths[COLUMN_COUNT] = {0};
    for (const TableRow *row = rows; row < rows + count; row++)
        for (int i = 0; i < COLUMN_COUNT; i++)
            if (strlen(row->cells[i]) > widths[i]) widths[i] = strlen(row->cells[i]);

    for (const TableRow *row = rows; row < rows + count; row++)
        for (int i = 0; i < COLUMN_COUNT; i++) {
            int padding = (int)(widths[i] - strlen(row->cells[i]));
            bool is_number = i >= COLUMN_COUNT - 2;
            (void)fprintf(stream, "%*s", is_number ? padding : 0, "");
            characters_print(stream, text_of(row->cells[i]));
            (void)fprintf(stream, "%*s%s", is_number ? 0 : padding, "",
                          i + 1 < COLUMN_COUNT ? "  " : "\n");
        }
}

void proposed_checks(Arena *arena, FILE *stream, const Proposal *proposal, const char *root) {
    if (!proposal->checks.count) return;

    Array(TableRow) rows = {0};
    array_push(arena, &rows,
               (TableRow){{"Check", "Defined in", "For", "On failure", "Uses", "Will fix"}});
    array_each (check, &proposal->checks)
        if (rows.count <= ROW_LIMIT || check->fixes)
            array_push(arena, &rows, row_of(arena, check, root));
    (void)fputc('\n', stream);
    print_table(stream, rows.items, rows.count);

    size_t hidden = proposal->checks.count + 1 - rows.count;
    if (hidden) (void)fprintf(stream, "and %zu more with fewer uses\n", hidden);

    FixCounts counts = proposal->counts;
    (void)fprintf(stream, "\nThese will fix %zu of the %zu finding%s that a check can mend.",
                  counts.fixed, counts.findings, plural(counts.findings));
    if (counts.unmapped)
        (void)fprintf(
            stream,
            " Map cudaGetLastError in the porting header, and they will fix up to %zu more.",
            counts.unmapped);
    if (counts.fixed < counts.findings)
        (void)fputs(proposal->without_header ? " The rest will be reported, each with its reason."
                                             : " The rest will take the macros of cufix.h.",
                    stream);
    (void)fputc('\n', stream);
}
