// The one place where edits become text.
#include "fix/apply.h"

#include <assert.h>

Text edits_apply(Arena *arena, Text text, const Edits *edits) {
    size_t length = text.length;
    array_each (edit, edits) length += strlen(edit->text);
    char *result = arena_alloc(arena, length + 1);
    char *end = result;
    size_t copied = 0;
    array_each (edit, edits) {
        assert(copied <= edit->offset && edit->offset <= text.length);
        end = mempcpy(end, text.bytes + copied, edit->offset - copied);
        end = stpcpy(end, edit->text);
        copied = edit->offset;
    }
    memcpy(end, text.bytes + copied, text.length - copied);
    return (Text){result, length};
}
