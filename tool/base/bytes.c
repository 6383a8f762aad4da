// The one step that copies.
#include "base/bytes.h"

Text text_without_splices(Arena *arena, Text text) {
    char *joined = NULL;
    size_t length = 0;
    size_t copied = 0;
    for (size_t at = find_byte(text, 0, '\\'); at < text.length;
         at = find_byte(text, at + 1, '\\')) {
        size_t splice = splice_length(text, at);
        if (!splice) continue;
        if (!joined) joined = arena_alloc(arena, text.length + 1);
        memcpy(joined + length, text.bytes + copied, at - copied);
        length += at - copied;
        copied = at + splice;
    }
    if (!joined) return text;
    memcpy(joined + length, text.bytes + copied, text.length - copied);
    return (Text){joined, length + text.length - copied};
}
