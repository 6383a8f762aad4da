// A search of the bytes, so an include in a comment counts too.
#include "input/included.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/map.h"
#include "base/path.h"
#include "base/read.h"
#include "build/include_graph.h"
#include "model/source.h"

#include <ctype.h>
#include <strings.h>

typedef struct {
    Arena *arena;
    Arena macro_arena; // of `bodies` and `computed`
    const Strings *others;
    Map names, taken;
    Strings found;
    Map bodies;       // from a macro to the Strings that it stands for, where that is one word
    Strings computed; // the words of lines like `#include BODY` and `#include STRING(body.hu)`
} Search;

static bool is_text(const char *path) {
    Arena scratch = {0};
    Text text;
    bool is_readable = !read_source(&scratch, path, &text);
    arena_free(&scratch);
    return is_readable;
}

// `"version"` does not mean the file VERSION.
static bool may_mean(const char *ending, const char *path) {
    if (strlen(path) < strlen(ending)) return false;
    const char *end = path + strlen(path) - strlen(ending);
    return (*path_suffix(ending) ? strcasecmp(end, ending) : strcmp(end, ending)) == 0;
}

// The name follows its opening quote or angle bracket. `<version>` is the C++ library's.
static void follow(Arena *scratch, Search *search, const char *spelled) {
    const char *name = spelled + 1;
    if (source_kind(name) != SOURCE_OTHER || (*spelled == '<' && !*path_suffix(name))) return;
    if (!map_add(search->arena, &search->names, text_of(name))) return;

    char *with_slashes = arena_copy(scratch, name, strlen(name));
    for (char *slash = with_slashes; (slash = strchr(slash, '\\'));) *slash = '/';
    const char *ending = path_join(scratch, "/", with_slashes);

    array_each (path, search->others)
        if (may_mean(ending, *path) && map_add(search->arena, &search->taken, text_of(*path)) &&
            is_text(*path))
            array_push(search->arena, &search->found, *path);
}

// A macro's name, or a file's.
static Text word_at(Text text, size_t at) {
    size_t end = at;
    while (is_name_byte(byte_at(text, end)) ||
           (byte_at(text, end) && strchr("./-", text.bytes[end])))
        end++;
    return text_slice(text, at, end);
}

// `#define BODY "body.hu"` and `#define BODY OTHER_BODY`, from the macro's name on
static void note_definition(Search *search, Text line) {
    Text name = word_at(line, 0);
    size_t at = skip_blanks(line, name.length);
    if (at == name.length) return;

    Text body = word_at(line, at + (byte_at(line, at) == '"' || byte_at(line, at) == '<'));
    if (!body.length || isdigit((unsigned char)body.bytes[0])) return;

    Arena *arena = &search->macro_arena;
    array_push(arena, map_entry(arena, &search->bodies, name, Strings),
               arena_copy(arena, body.bytes, body.length));
}

static void note_computed_include(Search *search, Text line) {
    if (!is_name_byte(byte_at(line, 0))) return;

    for (size_t at = 0; at < line.length && skip_comment(line, at) == at; at++) {
        Text word = word_at(line, at);
        if (!word.length) continue;
        array_push(&search->macro_arena, &search->computed,
                   arena_copy(&search->macro_arena, word.bytes, word.length));
        at += word.length - 1;
    }
}

static void note_macros(Search *search, Text text) {
    for (size_t at = find_byte(text, 0, '#'); at < text.length; at = find_byte(text, at, '#')) {
        at = skip_blanks(text, at + 1);
        Text directive = text_slice(text, at, skip_name(text, at));
        bool is_definition = text_is(directive, "define");
        if (!is_definition && !text_is(directive, "include")) continue;

        size_t begin = skip_blanks(text, at + directive.length);
        at = begin + strcspn(text.bytes + begin, "\r\n");
        if (is_definition)
            note_definition(search, text_slice(text, begin, at));
        else
            note_computed_include(search, text_slice(text, begin, at));
    }
}

// A word with a suffix is a file's name, and any other may be a macro that leads to one.
static void follow_computed(Search *search) {
    Arena scratch = {0};
    Map seen = {0};
    Strings words = {0};
    array_each (word, &search->computed) array_push(&scratch, &words, *word);

    while (words.count) {
        const char *word = words.items[--words.count];
        if (!map_add(&scratch, &seen, text_of(word))) continue;
        if (*path_suffix(word)) follow(&scratch, search, arena_printf(&scratch, "\"%s", word));

        const Strings *bodies = map_get(&search->bodies, text_of(word));
        if (!bodies) continue;
        array_each (body, bodies) array_push(&scratch, &words, *body);
    }
    arena_free(&scratch);
}

static void search_file(Search *search, const char *path) {
    Arena scratch = {0};
    Text text;
    Strings names = {0};
    if (!file_read(&scratch, path, &text)) {
        include_graph_names(&scratch, text.bytes, &names);
        note_macros(search, text);
    }
    array_each (name, &names) follow(&scratch, search, *name);
    arena_free(&scratch);
}

Strings included_among(Arena *arena, const Strings *sources, const Strings *others) {
    Search search = {.arena = arena, .others = others};
    for (size_t i = 0; i < sources->count && search.found.count < others->count; i++)
        search_file(&search, sources->items[i]);

    size_t searched = 0;
    do {
        while (searched < search.found.count) search_file(&search, search.found.items[searched++]);
        follow_computed(&search);
    } while (searched < search.found.count);

    arena_free(&search.macro_arena);
    return search.found;
}
