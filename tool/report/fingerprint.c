// Names for findings that last while lines move.
#include "report/fingerprint.h"

#include "base/map.h"

#include <inttypes.h>

static const char *without_spaces(Arena *arena, Text text) {
    char *dense = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] && !is_space_byte(text.bytes[i])) dense[length++] = text.bytes[i];
    return dense;
}

Strings fingerprints_of(const FileReport *file) {
    Arena *arena = file->arena;
    Strings fingerprints = {0};
    Map seen = {0};
    array_each (finding, &file->findings) {
        Text site = text_slice(file->source->text, finding->begin, finding->end);
        uint64_t hash = text_hash(text_of(
            arena_printf(arena, "%s %s", rule_name(finding->rule), without_spaces(arena, site))));
        void **slot = map_slot(arena, &seen, MAP_KEY(hash));
        if (!*slot) *slot = arena_new(arena, size_t, 1);
        size_t *earlier = *slot;
        const char *fingerprint =
            arena_printf(arena, "%016" PRIx64 "%016" PRIx64 "%zx",
                         text_hash(text_of(file->repository_name)), hash, (*earlier)++);
        array_push(arena, &fingerprints, fingerprint);
    }
    return fingerprints;
}
