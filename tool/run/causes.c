// Each definition is looked up once, however many findings name it.
#include "run/causes.h"

#include "base/bytes.h"
#include "base/path.h"
#include "base/read.h"
#include "run/fixing.h"

static int compare_path_with_target(const void *path, const void *target) {
    return strcmp(path, ((const Target *)target)->path);
}

static const Target *target_at(const Session *session, const char *path) {
    const Targets *targets = &session->targets;
    return bsearch(path, targets->items, targets->count, sizeof(Target), compare_path_with_target);
}

// An include that the fix added above the definition has moved it down.
static uint32_t lines_inserted_before(Arena *arena, const Edits *edits, uint32_t offset) {
    uint32_t count = 0;
    array_each (edit, edits)
        if (edit->offset <= offset)
            count += (uint32_t)source_make(arena, "", text_of(edit->text)).line_starts.count - 1;
    return count;
}

// The text that was analysed, and the edits that the file has had since.
static const char *read_analysed(Arena *arena, const Session *session, const char *path, Text *text,
                                 Edits *edits) {
    const Target *target = target_at(session, path);
    if (!target) return read_source(arena, path, text);

    size_t index = (size_t)(target - session->targets.items);
    if (!session->is_fixed[index] || session->options->diff)
        return session_read(arena, session, target, text);

    Outcome outcome = outcome_unpack(arena, session->results[index].bytes);
    *edits = outcome.analysis.edits;
    return fixing_read_old(arena, session, index, &outcome, text);
}

static void read_definition(Arena *arena, Session *session, Cause cause, ShownCause *shown) {
    Text text;
    Edits edits = {0};
    if (read_analysed(arena, session, cause.path, &text, &edits)) return;

    Source source = source_make(arena, cause.path, text);
    if (!cause.line || cause.line > source.line_starts.count) return;

    Text line = source_line_text(&source, cause.line);
    shown->text = text_of(arena_copy(session->arena, line.bytes, line.length));
    shown->position.column += (uint32_t)skip_blanks(line, 0);
    shown->position.line +=
        lines_inserted_before(arena, &edits, source.line_starts.items[cause.line - 1]);
}

const ShownCause *causes_show(Session *session, Cause cause) {
    if (!cause.path) return NULL;

    Arena scratch = {0};
    Text key = text_of(arena_printf(&scratch, "%u %s", cause.line, cause.path));
    ShownCause *shown = map_entry(session->arena, &session->causes, key, ShownCause);
    if (!shown->name) {
        const char *path = arena_printf(session->arena, "%s", cause.path);
        *shown = (ShownCause){.name = session_show(session->arena, session, path),
                              .repository_name = path_relative(session->arena, session->base, path),
                              .position = {cause.line, 1}};
        read_definition(&scratch, session, cause, shown);
    }
    arena_free(&scratch);
    return shown;
}
