// The page: the share of checked sites, the run's errors, the folders, the project's checks, and
// the findings that are left.
#include "report/markdown.h"

#include "report/console.h"
#include "report/markup.h"
#include "report/rule_page.h"

enum { ERROR_ROWS = 10, FOLDER_ROWS = 15, CHECK_ROWS = 15, FINDING_ROWS = 100 };

// GitHub takes 65,536 characters in a comment. Rows stop short of that, to leave room for the rest.
enum { BYTES_OF_ROWS = 56000 };

typedef struct {
    Arena *arena;
    FILE *stream;
    size_t room; // bytes that rows may still take
} Printer;

static bool print_row(Printer *printer, const char *row) {
    if (strlen(row) > printer->room) return false;

    printer->room -= strlen(row);
    (void)fprintf(printer->stream, "%s\n", row);
    return true;
}

static const char *code(Arena *arena, const char *text) {
    return markup_code(arena, text_of(text));
}

static const char *finding_row(Arena *arena, const char *place, Rule rule, const char *message,
                               bool is_fixable) {
    return arena_printf(arena, "| %s | %s | %s | %s |", code(arena, place), rule_name(rule),
                        markup_prose(arena, message), is_fixable ? "`cufix fix`" : "by hand");
}

static const char *row_of(Arena *arena, FileReport *file, const Finding *finding) {
    Arena *scratch = file->arena;
    const char *place = arena_printf(scratch, "%s:%u", file->repository_name,
                                     source_line_of(file->source, finding->begin));
    const char *message = finding->message;
    const ShownCause *cause = format_cause(file, finding);
    if (cause)
        message = arena_printf(scratch, "%s; the cause is at `%s:%u`", message,
                               cause->repository_name, cause->position.line);

    return arena_printf(arena, "%s",
                        finding_row(scratch, place, finding->rule, message, finding->edits.count));
}

void markdown_add(Arena *arena, Page *page, FileReport *file) {
    array_each (finding, &file->findings) {
        Fold *fold = folds_add(arena, &page->folds, file, file->repository_name, finding);
        Strings *rows = finding->edits.count ? &page->fixable : &page->by_hand;
        if (fold && fold->uses == 1) fold->first_entry = row_of(arena, file, finding);
        if (!fold && rows->count < FINDING_ROWS)
            array_push(arena, rows, row_of(arena, file, finding));
    }
}

const char *markdown_check_row(Arena *arena, const ProjectCheck *check, const char *name) {
    const char *place =
        name ? code(arena, arena_printf(arena, "%s:%u", name, check->line)) : "outside the project";
    if (check->definitions > 1)
        place = arena_printf(arena, "%s and %zu more", place, check->definitions - 1);

    return arena_printf(arena, "| %s | %s | %s | %zu | %s |", code(arena, check->name),
                        survey_subjects(arena, check), check->on_failure, check->uses, place);
}

static void print_overview(const Printer *printer, const Statistics *statistics) {
    FILE *stream = printer->stream;
    const Tally *total = &statistics->total;
    (void)fprintf(stream, "## cufix\n\n**%s**\n\n",
                  statistics_headline(printer->arena, statistics));

    if (total->findings)
        (void)fprintf(stream, "%zu finding%s in %zu file%s.", total->findings,
                      plural(total->findings), statistics->files, plural(statistics->files));
    else
        (void)fprintf(stream, "No %sfindings%s.", statistics->held ? "new " : "",
                      statistics->is_filtered ? " of the chosen rules" : "");

    if (total->fixable) (void)fprintf(stream, " `cufix fix` fixes %zu.", total->fixable);
    if (statistics->held)
        (void)fprintf(stream, " The baseline holds %zu known finding%s.", statistics->held,
                      plural(statistics->held));
    if (statistics->is_filtered)
        (void)fputs(" Other rules were filtered out by `--select` or `--ignore`.", stream);
    (void)fputc('\n', stream);
}

static void print_errors(Printer *printer, const Strings *errors) {
    if (!errors->count) return;
    (void)fprintf(printer->stream, "\n**The run is incomplete: it had %zu error%s.**\n\n",
                  errors->count, plural(errors->count));

    for (size_t i = 0; i < errors->count && i < ERROR_ROWS; i++)
        print_row(printer,
                  arena_printf(printer->arena, "- %s", code(printer->arena, errors->items[i])));
}

static void print_folders(Printer *printer, Statistics *statistics) {
    Arena *arena = printer->arena;
    Tallies rows = statistics_top(arena, &statistics->folders, FOLDER_ROWS);
    if (!rows.count) return;

    (void)fputs("\n### By folder\n\n"
                "| Folder | Checked | Calls and launches | Findings |\n"
                "|---|--:|--:|--:|\n",
                printer->stream);
    array_each (row, &rows)
        print_row(printer, arena_printf(arena, "| %s | %s | %zu | %zu |",
                                        row->others ? row->name : code(arena, row->name),
                                        statistics_percent(arena, row->sites), row->sites.all,
                                        row->findings));
}

static void print_checks(Printer *printer, const Strings *rows) {
    if (!rows->count) return;
    (void)fputs("\n### The project's checks\n\n"
                "| Check | For | On failure | Uses | Defined |\n"
                "|---|---|---|--:|---|\n",
                printer->stream);

    size_t printed = 0;
    for (size_t i = 0; i < rows->count && i < CHECK_ROWS; i++)
        printed += print_row(printer, rows->items[i]);
    if (printed < rows->count)
        (void)fprintf(printer->stream, "\nAnd %zu more.\n", rows->count - printed);
}

static void print_rules(Printer *printer, Statistics *statistics) {
    Arena *arena = printer->arena;
    Tallies rows = statistics_top(arena, &statistics->rules, RULE_COUNT);

    (void)fputs("| Rule | Findings | Fixable | Meaning |\n"
                "|---|--:|--:|---|\n",
                printer->stream);
    array_each (row, &rows) {
        const char *meaning = rule_page(arena, rule_named(text_of(row->name))).summary;
        print_row(printer, arena_printf(arena, "| %s | %zu | %zu | %s |", row->name, row->findings,
                                        row->fixable, meaning));
    }
}

static const char *fold_row(Arena *arena, const Fold *fold) {
    if (fold->uses == 1) return fold->first_entry;

    const char *place =
        arena_printf(arena, "%s:%u", fold->cause->repository_name, fold->cause->position.line);
    return finding_row(arena, place, fold->rule, folds_message(arena, fold), false);
}

// What needs a person comes first. Returns how many findings the rows stand for.
static size_t print_finding_rows(Printer *printer, const Page *page) {
    size_t rows = 0;
    size_t findings = 0;
    array_each (fold, &page->folds.all)
        if (rows++ < FINDING_ROWS && print_row(printer, fold_row(printer->arena, *fold)))
            findings += (*fold)->uses;

    array_each (row, &page->by_hand) findings += rows++ < FINDING_ROWS && print_row(printer, *row);
    array_each (row, &page->fixable) findings += rows++ < FINDING_ROWS && print_row(printer, *row);
    return findings;
}

static void print_findings(Printer *printer, const Page *page, Statistics *statistics) {
    if (!statistics->total.findings) return;
    (void)fputs("\n### What is left\n\n", printer->stream);
    print_rules(printer, statistics);

    (void)fputs("\n| Place | Rule | Finding | Repair |\n"
                "|---|---|---|---|\n",
                printer->stream);
    size_t left_out = statistics->total.findings - print_finding_rows(printer, page);
    if (left_out)
        (void)fprintf(printer->stream,
                      "\nAnd %zu more. `cufix check --output-format concise` lists all.\n",
                      left_out);
}

void markdown_print(Arena *arena, FILE *stream, const Page *page, Statistics *statistics,
                    const Strings *errors) {
    Printer printer = {arena, stream, BYTES_OF_ROWS};
    print_overview(&printer, statistics);
    print_errors(&printer, errors);
    print_folders(&printer, statistics);
    print_checks(&printer, &page->checks);
    print_findings(&printer, page, statistics);
}
