// The part of the summary that shows a fix in the project's own checks.
#include "report/fix_tally.h"

static void count(Arena *arena, Counts *counts, const char *words) {
    array_each (each, counts) {
        if (strcmp(each->words, words) != 0) continue;
        each->count++;
        return;
    }
    array_push(arena, counts, (Counted){arena_printf(arena, "%s", words), 1});
}

void fix_tally_add(Arena *arena, FixTally *tally, const Finding *finding) {
    if (finding->left_because)
        count(arena, finding->check ? &tally->fallbacks : &tally->left, finding->left_because);
    if (!finding->check) return;

    Text check = text_of(finding->check);
    bool is_cufix = text_starts_with(check, "CUFIX_");
    count(arena, &tally->written, finding->check);
    tally->has_own_check |= !is_cufix;
    tally->has_other_failure |= !is_cufix || text_contains(check, "THROW");
    tally->has_cufix_exit |=
        is_cufix && !text_contains(check, "THROW") && !text_contains(check, "WARN");
}

static int compare_counts(const void *left, const void *right) {
    const Counted *a = left;
    const Counted *b = right;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    return strcmp(a->words, b->words);
}

static void print_counts(Console *console, const char *title, Counts *counts) {
    if (!counts->count) return;
    array_sort(counts, compare_counts);
    console_say(console, "%s", title);
    array_each (each, counts) console_say(console, "%6zu  %s", each->count, each->words);
}

void fix_tally_print(Console *console, FixTally *tally) {
    if (tally->has_own_check || tally->fallbacks.count)
        print_counts(console, "Checks written:", &tally->written);
    print_counts(console,
                 "Given cufix's macros, since the project's check did not fit:", &tally->fallbacks);
    print_counts(console, "Left, since the project's check did not fit:", &tally->left);
}

const char *fix_tally_trial_advice(const FixTally *tally) {
    if (tally->has_other_failure)
        return "The checks may expose old, harmless failures: run the tests before you merge.";
    if (tally->has_cufix_exit)
        return "The checks may expose old, harmless failures: run the program once with "
               "CUFIX_ON_ERROR=warn.";
    return NULL;
}
