// Counting, and the tables of --statistics.
#include "report/statistics.h"

#include "report/characters.h"

// Of functions, and of folders. With four rules and the summary, that makes 24 lines.
enum { ROWS_SHOWN = 5 };

static Tally *row_for(Arena *arena, Table *table, const char *name) {
    Tally *tally = map_entry(arena, &table->by_name, text_of(name), Tally);
    if (!tally->name) {
        tally->name = arena_printf(arena, "%s", name);
        array_push(arena, &table->rows, tally);
    }
    return tally;
}

static void add(Tally *sum, const Tally *part) {
    sum->findings += part->findings;
    sum->fixable += part->fixable;
    sum->sites.all += part->sites.all;
    sum->sites.checked += part->sites.checked;
}

void statistics_add_sites(Arena *arena, Statistics *statistics, const char *folder,
                          SiteCount sites) {
    Tally part = {.sites = sites};
    add(&statistics->total, &part);
    add(row_for(arena, &statistics->folders, folder), &part);
}

void statistics_add_findings(Arena *arena, Statistics *statistics, const char *folder,
                             const Findings *findings) {
    statistics->files += findings->count > 0;
    array_each (finding, findings) {
        Tally part = {.findings = 1, .fixable = finding->edits.count > 0};
        add(&statistics->total, &part);
        add(row_for(arena, &statistics->rules, rule_name(finding->rule)), &part);
        add(row_for(arena, &statistics->folders, folder), &part);
        if (*finding->subject) add(row_for(arena, &statistics->functions, finding->subject), &part);
    }
}

const char *statistics_percent(Arena *arena, SiteCount sites) {
    return sites.all ? arena_printf(arena, "%zu%%", sites.checked * 100 / sites.all) : "-";
}

const char *statistics_headline(Arena *arena, const Statistics *statistics) {
    SiteCount sites = statistics->total.sites;
    const char *where = statistics->is_of_changes ? " on the changed lines" : "";
    if (!sites.all && statistics->has_errors)
        return "The run had errors, and counted no call or launch.";
    if (!sites.all) return arena_printf(arena, "No call or launch was found%s.", where);

    return arena_printf(arena, "%s of calls and launches%s are checked: %zu of %zu.",
                        statistics_percent(arena, sites), where, sites.checked, sites.all);
}

static int larger_first(size_t a, size_t b) {
    return (a < b) - (a > b);
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = *(Tally *const *)left;
    const Tally *b = *(Tally *const *)right;
    int order = larger_first(a->findings, b->findings);
    if (!order)
        order = larger_first(a->sites.all - a->sites.checked, b->sites.all - b->sites.checked);
    if (!order) order = larger_first(a->sites.all, b->sites.all);
    return order ? order : strcmp(a->name, b->name);
}

Tallies statistics_top(Arena *arena, Table *table, size_t limit) {
    array_sort(&table->rows, compare_tallies);
    size_t named = table->rows.count <= limit ? table->rows.count : limit - 1;

    Tallies top = {0};
    for (size_t i = 0; i < named; i++) array_push(arena, &top, *table->rows.items[i]);

    Tally rest = {.others = table->rows.count - named};
    for (size_t i = named; i < table->rows.count; i++) add(&rest, table->rows.items[i]);
    rest.name = arena_printf(arena, "(%zu others)", rest.others);
    if (rest.others) array_push(arena, &top, rest);
    return top;
}

static void print_counts(FILE *stream, const Tally *row) {
    (void)fprintf(stream, "%8zu %8zu  ", row->findings, row->fixable);
    characters_print(stream, text_of(row->name));
    (void)fputc('\n', stream);
}

static void print_table(FILE *stream, const char *title, Tallies rows) {
    if (rows.count) (void)fprintf(stream, "\nfindings  fixable  %s\n", title);
    array_each (row, &rows) print_counts(stream, row);
}

static void print_folders(Arena *arena, FILE *stream, Tallies rows) {
    if (rows.count) (void)fputs("\n checked    sites  findings  fixable  folder\n", stream);
    array_each (row, &rows) {
        (void)fprintf(stream, "%8s %8zu  ", statistics_percent(arena, row->sites), row->sites.all);
        print_counts(stream, row);
    }
}

void statistics_print(Arena *arena, Statistics *statistics, FILE *stream) {
    (void)fprintf(stream, "%s\n", statistics_headline(arena, statistics));
    print_folders(arena, stream, statistics_top(arena, &statistics->folders, ROWS_SHOWN));
    print_table(stream, "rule", statistics_top(arena, &statistics->rules, RULE_COUNT));
    print_table(stream, "function or kernel",
                statistics_top(arena, &statistics->functions, ROWS_SHOWN));
}
