// A fold keeps counts and a few places, so a macro with many uses costs no more than one with few.
#include "report/folds.h"

#include "report/console.h"

enum { PLACES_KEPT = 3 };

static Fold *fold_for(Arena *arena, Folds *folds, const ShownCause *cause, const Finding *finding) {
    uintptr_t key[] = {(uintptr_t)cause, finding->rule};
    Fold *fold = map_entry(arena, &folds->by_cause, MAP_KEY(key), Fold);
    if (fold->cause) return fold;

    *fold = (Fold){.cause = cause,
                   .rule = finding->rule,
                   .message = arena_printf(arena, "%s", finding->message),
                   .advice = arena_printf(arena, "%s", finding->advice),
                   .last_file = ""};
    array_push(arena, &folds->all, fold);
    return fold;
}

Fold *folds_add(Arena *arena, Folds *folds, const FileReport *file, const char *name,
                const Finding *finding) {
    const ShownCause *cause = format_cause(file, finding);
    if (!cause || finding->edits.count) return NULL;

    Fold *fold = fold_for(arena, folds, cause, finding);
    fold->uses++;
    if (strcmp(fold->last_file, name) != 0) {
        fold->files++;
        fold->last_file = arena_printf(arena, "%s", name);
    }

    if (fold->places.count < PLACES_KEPT) {
        const char *place =
            arena_printf(arena, "%s:%u", name, source_line_of(file->source, finding->begin));
        array_push(arena, &fold->places, place);
    }
    return fold;
}

const char *folds_message(Arena *arena, const Fold *fold) {
    if (fold->uses == 1) return fold->message;
    return arena_printf(arena, "%s (first of %zu uses in %zu file%s)", fold->message, fold->uses,
                        fold->files, plural(fold->files));
}
