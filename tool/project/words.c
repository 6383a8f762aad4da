// An index from the hashes of words to files. It grows by a folder at a time.
#include "project/words.h"

#include "base/bytes.h"
#include "base/file.h"
#include "base/path.h"
#include "base/read.h"

#include <ctype.h>
#include <limits.h>

enum { BUCKET_COUNT = 1U << 17U, RECENT_COUNT = 1U << 11U };

typedef struct Posting {
    struct Posting *next;
    uint32_t hash, file;
} Posting;

typedef struct Words {
    Posting *buckets[BUCKET_COUNT];
    Array(uint32_t) unreadable; // files that may hold any word
    Map areas, folders_above;   // that are indexed
} Words;

Area area_of_file(Arena *arena, const File *file) {
    return (Area){path_folder(arena, file->path)};
}

bool area_widen(Arena *arena, const Project *project, Area *area) {
    if (!path_within(project->root, area->folder) || strcmp(area->folder, project->root) == 0)
        return false;
    area->folder = path_folder(arena, area->folder);
    return true;
}

bool area_holds(Area area, const File *file) {
    size_t folder_length = (size_t)(path_name(file->path) - file->path);
    return path_within(area.folder, file->path) ||
           strncmp(area.folder, file->path, folder_length) == 0;
}

static uint32_t hash_of(Text word) {
    return (uint32_t)text_checksum(word);
}

static uint32_t pasted_hash_of(Text word) {
    return ~hash_of(word);
}

// An include may be spelled in another letter case than its file.
static uint32_t file_name_hash_of(Text name) {
    char lower[NAME_MAX];
    size_t length = name.length < sizeof lower ? name.length : sizeof lower;
    for (size_t i = 0; i < length; i++) lower[i] = (char)tolower((unsigned char)name.bytes[i]);
    return hash_of((Text){lower, length});
}

static void add_word(Project *project, uint32_t file, uint32_t hash) {
    Posting **bucket = &project->words->buckets[hash % BUCKET_COUNT];
    for (const Posting *known = *bucket; known && known->file == file; known = known->next)
        if (known->hash == hash) return;

    Posting posting = {*bucket, hash, file};
    *bucket = arena_keep(&project->arena, posting);
}

// The last component of the header's name that follows: `util.h` in `include "../util.h"`
static Text included_name(Text text, size_t at) {
    at = skip_line_spaces(text, at);
    while (skip_comment(text, at) > at) at = skip_line_spaces(text, skip_comment(text, at));
    if (byte_at(text, at) != '"' && byte_at(text, at) != '<') return text_of("");

    size_t begin = at + 1;
    size_t end = begin;
    for (; !strchr("\">\n", byte_at(text, end)); end++)
        if (text.bytes[end] == '/' || text.bytes[end] == '\\') begin = end + 1;
    return text_slice(text, begin, end);
}

static size_t skip_word(Text text, size_t at) {
    while (at < text.length && is_ascii_name_byte(text.bytes[at])) at++;
    return at;
}

static void index_pastes(Project *project, uint32_t file, Text text) {
    for (size_t at = find_bytes(text, 0, "##"); at < text.length;
         at = find_bytes(text, at + 2, "##")) {
        size_t left_end = back_over_spaces(text, at);
        size_t left = left_end;
        while (left && is_ascii_name_byte(text.bytes[left - 1])) left--;
        add_word(project, file, pasted_hash_of(text_slice(text, left, left_end)));

        size_t right = skip_spaces(text, at + 2);
        add_word(project, file, pasted_hash_of(text_slice(text, right, skip_word(text, right))));
    }
}

static void index_file(Project *project, size_t index) {
    File *file = project->files.items[index];
    if (file->is_indexed) return;
    file->is_indexed = true;

    Arena scratch = {0};
    Text text = file->text;
    if (!text.bytes && file_read(&scratch, file->path, &text)) text = text_of("");
    if (read_refusal(text))
        array_push(&project->arena, &project->words->unreadable, (uint32_t)index);
    text = text_without_splices(&scratch, text);

    // A file repeats its words, and the buckets are too many for the processor's cache.
    uint32_t recent[RECENT_COUNT] = {0};
    for (size_t at = 0; at < text.length; at++) {
        if (!is_ascii_name_byte(text.bytes[at])) continue;
        Text word = text_slice(text, at, skip_word(text, at));
        at += word.length;
        if (isdigit((unsigned char)word.bytes[0])) continue;

        uint32_t hash = hash_of(word);
        if (recent[hash % RECENT_COUNT] != hash || !hash) add_word(project, (uint32_t)index, hash);
        recent[hash % RECENT_COUNT] = hash;
        if (text_starts_with(word, "include"))
            add_word(project, (uint32_t)index, file_name_hash_of(included_name(text, at)));
    }
    index_pastes(project, (uint32_t)index, text);
    arena_free(&scratch);
}

static size_t first_file_from(const Project *project, const char *path) {
    size_t low = 0;
    size_t high = project->files.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(project->files.items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void index_folder(Arena *arena, Project *project, const char *folder, bool with_subfolders) {
    const char *prefix = folder[1] ? arena_printf(arena, "%s/", folder) : folder;
    for (size_t i = first_file_from(project, prefix); i < project->files.count; i++) {
        const char *path = project->files.items[i]->path;
        if (!text_starts_with(text_of(path), prefix)) break;
        if (with_subfolders || path_name(path) == path + strlen(prefix)) index_file(project, i);
    }
}

static void index_area(Arena *arena, Project *project, Area area) {
    if (!map_add(&project->arena, &project->words->areas, text_of(area.folder))) return;

    index_folder(arena, project, area.folder, true);
    while (area_widen(arena, project, &area) &&
           map_add(&project->arena, &project->words->folders_above, text_of(area.folder)))
        index_folder(arena, project, area.folder, false);
}

static int compare_indices(const void *a, const void *b) {
    return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b;
}

static Files files_with_word(Arena *arena, Project *project, Area area, Text word, uint32_t hash) {
    Files found = {0};
    if (project->without_filters || !word.length) {
        array_each (file, &project->files)
            if (area_holds(area, *file)) array_push(arena, &found, *file);
        return found;
    }

    if (!project->words) project->words = arena_new(&project->arena, Words, 1);
    index_area(arena, project, area);

    Array(uint32_t) indices = {0};
    for (const Posting *each = project->words->buckets[hash % BUCKET_COUNT]; each;
         each = each->next)
        if (each->hash == hash && area_holds(area, project->files.items[each->file]))
            array_push(arena, &indices, each->file);

    array_each (index, &project->words->unreadable)
        if (area_holds(area, project->files.items[*index])) array_push(arena, &indices, *index);

    array_sort(&indices, compare_indices);
    array_each (index, &indices) array_push(arena, &found, project->files.items[*index]);
    return found;
}

Files files_mentioning(Arena *arena, Project *project, Area area, Text name) {
    Text word = text_slice(name, 0, skip_word(name, 0));
    return files_with_word(arena, project, area, word, hash_of(word));
}

Files files_pasting(Arena *arena, Project *project, Area area, Text word) {
    return files_with_word(arena, project, area, word, pasted_hash_of(word));
}

Files files_including_name(Arena *arena, Project *project, Area area, const char *file_name) {
    return files_with_word(arena, project, area, text_of(file_name),
                           file_name_hash_of(text_of(file_name)));
}
