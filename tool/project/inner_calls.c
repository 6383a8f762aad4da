// An index from the hashes of those functions' names to files. It looks only at what stands before
// each `(` and around each comparison, and so takes a fraction of the time of the index of all
// words.
#include "project/inner_calls.h"

#include "base/bytes.h"
#include "base/file.h"

enum { BUCKET_COUNT = 1U << 14U };

// In bytes: of the arguments before a call, and of an assignment with the statement after it.
enum { ARGUMENTS_REACH = 256, STATEMENTS_REACH = 4096 };

typedef struct Caller {
    struct Caller *next;
    uint32_t hash, file, count;
} Caller;

typedef struct InnerCalls {
    Caller *buckets[BUCKET_COUNT];
    Map program_folders; // those with a source that defines `main`, in them or below
} InnerCalls;

static void add_call(Project *project, uint32_t file, Text name) {
    uint32_t hash = (uint32_t)text_checksum(name);
    Caller **bucket = &project->inner_calls->buckets[hash % BUCKET_COUNT];
    for (Caller *known = *bucket; known && known->file == file; known = known->next) {
        if (known->hash != hash) continue;
        known->count++;
        return;
    }

    Caller caller = {*bucket, hash, file, 1};
    *bucket = arena_keep(&project->arena, caller);
}

static size_t back_over_name(Text text, size_t at) {
    while (at && is_ascii_name_byte(text.bytes[at - 1])) at--;
    return at;
}

static size_t back_over_qualifiers(Text text, size_t at) {
    while (at >= 2 && text.bytes[at - 1] == ':' && text.bytes[at - 2] == ':')
        at = back_over_name(text, at - 2);
    return at;
}

static bool is_keyword(Text word) {
    return text_among(word, "if while for switch return sizeof");
}

// `CHECK(a, name(`, where `at` is the `(` or `,` before the name
static bool is_argument_of_statement(Text text, size_t at) {
    size_t limit = at > ARGUMENTS_REACH ? at - ARGUMENTS_REACH : 0;
    for (int depth = 0; at > limit && (depth || text.bytes[at] != '('); at--)
        depth += (text.bytes[at] == ')') - (text.bytes[at] == '(');
    if (text.bytes[at] != '(') return false;
    while (byte_at(text, back_over_spaces(text, at) - 1) == '(')
        at = back_over_spaces(text, at) - 1;

    size_t end = back_over_spaces(text, at);
    size_t begin = back_over_name(text, end);
    if (begin == end || is_keyword(text_slice(text, begin, end))) return false;

    // Past the start of its line, a comment or a directive may end in anything.
    at = back_over_qualifiers(text, begin);
    while (at && (text.bytes[at - 1] == ' ' || text.bytes[at - 1] == '\t')) at--;
    return !at || !strchr("=(,+-*<>&|!?[.", text.bytes[at - 1]);
}

// `status = name(...); CHECK(status`, where `at` is the `=`
static bool is_stored_and_passed(Text text, size_t at) {
    size_t end = back_over_spaces(text, at);
    Text variable = text_slice(text, back_over_name(text, end), end);

    // A file without semicolons must not be searched to its end each time.
    if (text.length - at > STATEMENTS_REACH) text.length = at + STATEMENTS_REACH;
    size_t next = skip_spaces(text, find_byte(text, at, ';') + 1);
    while (skip_comment(text, next) > next) next = skip_spaces(text, skip_comment(text, next));
    size_t open = next;
    while (is_name_byte(byte_at(text, open)) || byte_at(text, open) == ':') open++;
    if (!variable.length || open == next || byte_at(text, skip_spaces(text, open)) != '(' ||
        is_keyword(text_slice(text, next, open)))
        return false;
    return memmem(text.bytes + open, find_byte(text, open, ';') - open, variable.bytes,
                  variable.length);
}

static bool is_passed_on(Text text, size_t name) {
    size_t at = back_over_spaces(text, back_over_qualifiers(text, name)) - 1;
    char before = byte_at(text, at);
    if (before == '=') return is_stored_and_passed(text, at);
    return (before == '(' || before == ',') && is_argument_of_statement(text, at);
}

bool names_success(Text name) {
    static const char *const words[] = {"SUCCESS", "Success", "success", "NO_ERR",
                                        "NOERR",   "NoErr",   "noErr",   "ERROR_NONE"};
    for (size_t i = 0; i < COUNT_OF(words) && name.length >= strlen("NOERR"); i++)
        if (text_contains(name, words[i])) return true;
    return text_ends_with(name, "OK") || text_ends_with(name, "Ok") || text_ends_with(name, "_ok");
}

// The last name of `wd::Status::Ok`, which starts here.
static Text name_from(Text text, size_t at) {
    while (byte_at(text, skip_name(text, at)) == ':' &&
           byte_at(text, skip_name(text, at) + 1) == ':')
        at = skip_name(text, at) + 2;
    return text_slice(text, at, skip_name(text, at));
}

static Text name_up_to(Text text, size_t end) {
    return text_slice(text, back_over_name(text, end), end);
}

// The function of `name(...)` or `(status = name(...))`, which ends here; or an empty text.
static Text callee_up_to(Text text, size_t end) {
    size_t limit = end > STATEMENTS_REACH ? end - STATEMENTS_REACH : 0;
    for (int tries = 0; tries < 2 && byte_at(text, end - 1) == ')'; tries++) {
        size_t open = end - 1;
        for (int depth = 1; open > limit && depth > 0;) {
            open--;
            depth += (text.bytes[open] == ')') - (text.bytes[open] == '(');
        }

        Text name = name_up_to(text, back_over_spaces(text, open));
        if (name.length) return name;
        end = back_over_spaces(text, end - 1);
    }
    return (Text){0};
}

// The function of `name(...);` in the statement before the one that holds this offset.
static Text callee_of_statement_before(Text text, size_t at) {
    size_t limit = at > ARGUMENTS_REACH ? at - ARGUMENTS_REACH : 0;
    while (at > limit && text.bytes[at] != ';') at--;
    return callee_up_to(text, back_over_spaces(text, at));
}

// The function whose result the `==` or `!=` here compares with success, or an empty text.
static Text callee_compared_at(Text text, size_t at) {
    size_t left = back_over_spaces(text, at);
    Text right = name_from(text, skip_spaces(text, at + 2));

    if (names_success(right))
        return byte_at(text, left - 1) == ')' ? callee_up_to(text, left)
                                              : callee_of_statement_before(text, at);
    if (!names_success(name_up_to(text, left))) return (Text){0};

    size_t after = skip_spaces(text, (size_t)(right.bytes - text.bytes) + right.length);
    return byte_at(text, after) == '(' ? right : callee_of_statement_before(text, at);
}

static void index_comparisons(Project *project, uint32_t index, Text text) {
    for (size_t at = find_byte(text, 1, '='); at < text.length; at = find_byte(text, at + 1, '=')) {
        if (text.bytes[at - 1] != '=' && text.bytes[at - 1] != '!') continue;
        Text callee = callee_compared_at(text, at - 1);
        if (callee.length) add_call(project, index, callee);
    }
}

// int main(
static bool defines_main(Text text, size_t begin, size_t end) {
    if (!text_is(text_slice(text, begin, end), "main")) return false;
    size_t type_end = back_over_spaces(text, begin);
    return text_among(text_slice(text, back_over_name(text, type_end), type_end), "int void auto");
}

static void add_program(Project *project, const File *file) {
    for (const char *slash = file->path; slash; slash = strchr(slash + 1, '/'))
        map_add(&project->arena, &project->inner_calls->program_folders,
                (Text){file->path, (size_t)(slash - file->path) + 1});
}

static void index_file(Project *project, uint32_t index) {
    const File *file = project->files.items[index];
    Arena scratch = {0};
    Text text = file->text;
    if (!text.bytes && file_read(&scratch, file->path, &text)) text = text_of("");

    for (size_t at = find_byte(text, 0, '('); at < text.length; at = find_byte(text, at + 1, '(')) {
        size_t end = back_over_spaces(text, at);
        size_t begin = back_over_name(text, end);
        if (begin < end && is_passed_on(text, begin))
            add_call(project, index, text_slice(text, begin, end));
        if (defines_main(text, begin, end)) add_program(project, file);
    }
    index_comparisons(project, index, text);
    arena_free(&scratch);
}

static const InnerCalls *index_of(Project *project) {
    if (project->inner_calls) return project->inner_calls;
    project->inner_calls = arena_new(&project->arena, InnerCalls, 1);
    for (uint32_t i = 0; i < project->files.count; i++) index_file(project, i);
    return project->inner_calls;
}

size_t inner_call_count(Project *project, Text name) {
    uint32_t hash = (uint32_t)text_checksum(name);
    size_t count = 0;
    for (const Caller *each = index_of(project)->buckets[hash % BUCKET_COUNT]; each;
         each = each->next)
        if (each->hash == hash) count += each->count;
    return count;
}

Files files_with_inner_call(Arena *arena, Project *project, Text name) {
    uint32_t hash = (uint32_t)text_checksum(name);
    Files backwards = {0};
    for (const Caller *each = index_of(project)->buckets[hash % BUCKET_COUNT]; each;
         each = each->next)
        if (each->hash == hash) array_push(arena, &backwards, project->files.items[each->file]);

    Files files = {0};
    for (size_t i = backwards.count; i-- > 0;) array_push(arena, &files, backwards.items[i]);
    return files;
}

// Whether a folder that holds the file, and not the other, holds a program.
static bool has_nearer_program(const InnerCalls *index, const File *file, const File *other) {
    size_t shared = 0;
    while (file->path[shared] && file->path[shared] == other->path[shared]) shared++;

    const char *slash = strchr(file->path + shared, '/');
    return slash &&
           map_get(&index->program_folders, (Text){file->path, (size_t)(slash - file->path) + 1});
}

bool are_in_separate_programs(Project *project, const File *a, const File *b) {
    const InnerCalls *index = index_of(project);
    return has_nearer_program(index, a, b) && has_nearer_program(index, b, a);
}
