// The keys are in lower case, and each has the paths of every spelling apart.
#include "project/endings.h"

#include "base/path.h"

#include <ctype.h>

// More headers than this that are equally near belong to other programs, and none is taken.
enum { TIE_LIMIT = 4 };

typedef struct Spelling {
    const char *ending;
    Strings paths; // sorted
    struct Spelling *next;
} Spelling;

static char *lower_case(Arena *arena, const char *string) {
    char *lower = arena_copy(arena, string, strlen(string));
    for (char *byte = lower; *byte; byte++) *byte = (char)tolower((unsigned char)*byte);
    return lower;
}

static void add_ending(Arena *arena, void **slot, const char *ending, const char *path) {
    Spelling *spelling = *slot;
    while (spelling && strcmp(spelling->ending, ending) != 0) spelling = spelling->next;
    if (!spelling) {
        Spelling first = {.ending = ending, .next = *slot};
        *slot = spelling = arena_keep(arena, first);
    }
    array_push(arena, &spelling->paths, path);
}

void endings_add(Arena *arena, Map *endings, const char *root, const char *path) {
    const char *lower = lower_case(arena, path);
    size_t above_root = (size_t)(path_name(root) - root);

    for (const char *ending = path; ending; ending = strchr(ending + 1, '/')) {
        size_t offset = (size_t)(ending - path);
        if (offset && offset + 1 < above_root) continue;
        add_ending(arena, map_slot(arena, endings, text_of(lower + offset)), ending, path);
    }
}

static const Spelling *spellings_of(Arena *arena, const Map *endings, const char *ending) {
    return map_get(endings, text_of(lower_case(arena, ending)));
}

static size_t first_from(const Strings *sorted, const char *path) {
    size_t low = 0;
    size_t high = sorted->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(sorted->items[middle], path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

// In the order of paths, the nearest stand around the includer.
static void keep_nearest(Arena *arena, const Strings *sorted, const char *includer,
                         Strings *nearest) {
    size_t middle = first_from(sorted, includer);
    size_t first = middle > TIE_LIMIT ? middle - TIE_LIMIT - 1 : 0;

    for (size_t i = first; i < sorted->count && i <= middle + TIE_LIMIT + 1; i++) {
        const char *path = sorted->items[i];
        size_t shared = path_shared_length(path, includer);
        size_t best = nearest->count ? path_shared_length(nearest->items[0], includer) : 0;
        if (shared < best || strcmp(path, includer) == 0) continue;

        if (shared > best) nearest->count = 0;
        array_push(arena, nearest, path);
    }
}

static Strings all_nearest(Arena *arena, const Map *endings, const char *includer, const char *name,
                           LetterCase letter_case) {
    const char *ending = path_join(arena, "/", name);
    Strings nearest = {0};
    for (const Spelling *each = spellings_of(arena, endings, ending); each; each = each->next)
        if (letter_case == CASE_ANY || strcmp(each->ending, ending) == 0)
            keep_nearest(arena, &each->paths, includer, &nearest);
    return nearest;
}

Strings endings_nearest(Arena *arena, const Map *endings, const char *includer, const char *name,
                        LetterCase letter_case) {
    Strings nearest = all_nearest(arena, endings, includer, name, letter_case);
    return nearest.count > TIE_LIMIT ? (Strings){0} : nearest;
}

Strings endings_tied(Arena *arena, const Map *endings, const char *includer, const char *name) {
    Strings nearest = all_nearest(arena, endings, includer, name, CASE_EXACT);
    return nearest.count > TIE_LIMIT ? nearest : (Strings){0};
}

bool endings_have(Arena *arena, const Map *endings, const char *name) {
    return spellings_of(arena, endings, path_join(arena, "/", name)) != NULL;
}
