// Findings counted by rule, function and folder.
#include "report/statistics.h"

#include "base/path.h"
#include "report/characters.h"

static void count(Arena *arena, Table *table, Text name, const Finding *finding) {
    void **slot = map_slot(arena, &table->by_name, name);
    Tally *tally = *slot;
    if (!tally) {
        *slot = tally = arena_new(arena, Tally, 1);
        tally->name = arena_copy(arena, name.bytes, name.length);
        array_push(arena, &table->rows, tally);
    }
    tally->findings++;
    tally->fixable += finding->edits.count > 0;
}

void statistics_add(Arena *arena, Statistics *statistics, const FileReport *file) {
    const char *folder = path_folder(file->arena, file->name);
    array_each (finding, &file->findings) {
        count(arena, &statistics->rules, text_of(rule_name(finding->rule)), finding);
        if (*finding->subject)
            count(arena, &statistics->functions, text_of(finding->subject), finding);
        count(arena, &statistics->folders, text_of(*folder ? folder : "."), finding);
    }
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = *(Tally *const *)left;
    const Tally *b = *(Tally *const *)right;
    if (a->findings != b->findings) return a->findings > b->findings ? -1 : 1;
    return strcmp(a->name, b->name);
}

static void print_table(Table *table, const char *before, const char *title, FILE *stream) {
    if (!table->rows.count) return;
    array_sort(&table->rows, compare_tallies);
    (void)fprintf(stream, "%sfindings  fixable  %s\n", before, title);
    array_each (row, &table->rows) {
        (void)fprintf(stream, "%8zu %8zu  ", (*row)->findings, (*row)->fixable);
        characters_print(stream, text_of((*row)->name));
        (void)fputc('\n', stream);
    }
}

void statistics_print(Statistics *statistics, FILE *stream) {
    print_table(&statistics->rules, "", "rule", stream);
    print_table(&statistics->functions, "\n", "function or kernel", stream);
    print_table(&statistics->folders, "\n", "folder", stream);
}
