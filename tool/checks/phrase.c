// Takes a check's text apart, and puts it together for a site.
#include "checks/phrase.h"

#include "base/bytes.h"

static size_t skip_qualified_name(Text text) {
    size_t end = 0;
    while (is_name_byte(byte_at(text, end)) || byte_at(text, end) == ':') end++;
    return end;
}

Phrase phrase_of(Arena *arena, SymbolTable *table, PhraseKind kind, const char *text) {
    size_t length = skip_qualified_name(text_of(text));
    const char *head = arena_copy(arena, text, length);
    const char *colon = strrchr(head, ':');
    return (Phrase){.kind = kind,
                    .name = symbol_of(table, text_of(colon ? colon + 1 : head)),
                    .head = head,
                    .tail = text + length};
}

bool phrases_equal(const Phrase *a, const Phrase *b) {
    return a->name == b->name && a->kind == b->kind && strcmp(a->head, b->head) == 0 &&
           strcmp(a->tail, b->tail) == 0 &&
           strcmp(a->lead ? a->lead : "", b->lead ? b->lead : "") == 0;
}

static const char *with_messages(Arena *arena, const Phrase *phrase, const char *rest,
                                 const char *subject) {
    if (!*subject || subject[skip_qualified_name(text_of(subject))])
        subject = phrase->kind == AROUND_CALL ? "call" : "kernel launch";

    const char *done = "";
    for (const char *message; (message = strstr(rest, PHRASE_MESSAGE));) {
        done =
            arena_printf(arena, "%s%.*s\"%s failed\"", done, (int)(message - rest), rest, subject);
        rest = message + strlen(PHRASE_MESSAGE);
    }
    return arena_printf(arena, "%s%s", done, rest);
}

const char *phrase_tail(Arena *arena, const Phrase *phrase, const char *subject) {
    return with_messages(arena, phrase, phrase->tail, subject);
}

const char *phrase_lead(Arena *arena, const Phrase *phrase, const char *subject) {
    return phrase->lead ? with_messages(arena, phrase, phrase->lead, subject) : "";
}

const char *phrase_key(Arena *arena, const Phrase *phrase) {
    return arena_printf(arena, "%d %s(%s;%s", phrase->kind, phrase->head,
                        phrase->lead ? phrase->lead : "", phrase->tail);
}

const char *phrase_shown(Arena *arena, const Phrase *phrase) {
    bool is_around_read =
        phrase->kind == AFTER_LAUNCH && phrase->tail[0] == '(' && strstr(phrase->tail, "()");
    if (!is_around_read || strcmp(phrase->tail, "()") == 0) return phrase->head;
    return arena_printf(arena, "%s%s", phrase->head, phrase_tail(arena, phrase, ""));
}
