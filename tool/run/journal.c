// After its first line, a journal has two strings for each file, each with its NUL: the path from
// the journal's folder, and "OLD_HASH FIXED_HASH OFFSET LENGTH OFFSET LENGTH ...", in hexadecimal.
// The pairs are the insertions, by their offsets in the old text.
#include "run/journal.h"

#include "base/file.h"
#include "base/path.h"
#include "fix/apply.h"
#include "run/write.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

#define FIRST_LINE \
    "cufix journal 1: fixes that --verify has not compiled. `cufix fix` takes them back.\n"

typedef Array(char) Bytes;

typedef struct {
    const char *path; // absolute
    Text record;      // both strings
    uint64_t old_hash, fixed_hash;
    char *insertions;
} Entry;
typedef Array(Entry) Entries;

const char *journal_folder(const Target *target) {
    const Folder *top = target->root->git_top;
    return top ? top->path : target->root->path;
}

static void append(Arena *arena, Bytes *bytes, Text text) {
    for (size_t i = 0; i < text.length; i++) array_push(arena, bytes, text.bytes[i]);
}

// Makes the journal hold `text` in place of `old`. Either is without bytes where there is no file.
static const char *store(Arena *arena, const char *path, Text old, Text text) {
    if (!text.bytes) return unlink(path) == 0 ? NULL : strerror(errno);
    return old.bytes ? write_replace(arena, path, old, text) : write_create(arena, path, text);
}

// ---- Recording ----

// A file that has changed since the analysis will get no fix.
static void record_fix(Session *session, size_t index, Bytes *bytes) {
    const Target *target = &session->targets.items[index];
    Arena arena = {0};
    Outcome outcome = outcome_unpack(&arena, session->results[index].bytes);
    const Edits *edits = &outcome.analysis.edits;
    Text old;
    if (!session_read(&arena, session, target, &old) && text_hash(old) == outcome.hash) {
        const char *start = path_relative(&arena, journal_folder(target), target->path);
        append(session->arena, bytes, (Text){start, strlen(start) + 1});
        append(session->arena, bytes,
               text_of(arena_printf(&arena, "%" PRIx64 " %" PRIx64, outcome.hash,
                                    text_hash(edits_apply(&arena, old, edits)))));

        array_each (edit, edits)
            append(session->arena, bytes,
                   text_of(arena_printf(&arena, " %x %zx", edit->offset, strlen(edit->text))));
        array_push(session->arena, bytes, '\0');
    }
    arena_free(&arena);
}

static const char *begin_in(Session *session, const Indexes *indexes, const char *folder,
                            Journals *journals) {
    Arena *arena = session->arena;
    Journal journal = {.path = path_join(arena, folder, JOURNAL_NAME)};
    (void)file_read(arena, journal.path, &journal.before);

    Bytes bytes = {0};
    append(arena, &bytes, journal.before.bytes ? journal.before : text_of(FIRST_LINE));
    array_each (index, indexes)
        if (strcmp(journal_folder(&session->targets.items[*index]), folder) == 0)
            record_fix(session, *index, &bytes);
    journal.text = (Text){bytes.items, bytes.count};

    const char *error = store(arena, journal.path, journal.before, journal.text);
    if (error)
        return arena_printf(arena, "%s: %s", session_show(arena, session, journal.path), error);
    array_push(arena, journals, journal);
    return NULL;
}

const char *journal_begin(Session *session, const Indexes *indexes, Journals *journals) {
    Map seen = {0};
    const char *error = NULL;
    array_each (index, indexes) {
        const char *folder = journal_folder(&session->targets.items[*index]);
        if (!error && map_add(session->arena, &seen, text_of(folder)))
            error = begin_in(session, indexes, folder, journals);
    }
    return error;
}

static void complain(Session *session, const char *path, const char *error) {
    if (error)
        console_error(session->console, "%s: %s", session_show(session->arena, session, path),
                      error);
}

// ---- Reading ----

static bool parse_records(Arena *arena, const char *folder, Text text, Entries *entries) {
    const char *end = text.bytes + text.length;
    for (const char *at = text.bytes; at < end;) {
        const char *numbers = at + strlen(at) + 1;
        if (numbers >= end || numbers + strlen(numbers) == end) return false;

        const char *next = numbers + strlen(numbers) + 1;
        Entry entry = {.path = path_join(arena, folder, at), .record = {at, (size_t)(next - at)}};
        entry.old_hash = strtoull(numbers, &entry.insertions, 16);
        entry.fixed_hash = strtoull(entry.insertions, &entry.insertions, 16);
        array_push(arena, entries, entry);
        at = next;
    }
    return true;
}

static bool parse(Arena *arena, const char *folder, Text text, Entries *entries) {
    return text_starts_with(text, FIRST_LINE) &&
           parse_records(arena, folder, text_slice(text, strlen(FIRST_LINE), text.length), entries);
}

// What earlier runs left, and this run's records of the stuck files. Without bytes if that is
// nothing.
static Text text_to_keep(Arena *arena, const Journal *journal, const Map *stuck) {
    Text start = journal->before.bytes ? journal->before : text_of(FIRST_LINE);
    Bytes kept = {0};
    append(arena, &kept, start);

    Entries own = {0};
    parse_records(arena, path_folder(arena, journal->path),
                  text_slice(journal->text, start.length, journal->text.length), &own);
    array_each (entry, &own)
        if (map_get(stuck, text_of(entry->path))) append(arena, &kept, entry->record);
    return kept.count > start.length ? (Text){kept.items, kept.count} : journal->before;
}

void journal_end(Session *session, const Journals *journals, const Map *stuck) {
    Arena *arena = session->arena;
    array_each (journal, journals)
        complain(session, journal->path,
                 store(arena, journal->path, journal->text, text_to_keep(arena, journal, stuck)));
}

// The journal's text; without bytes if there is none, or after an error.
static Text load(Session *session, const char *folder, Entries *entries) {
    const char *path = path_join(session->arena, folder, JOURNAL_NAME);
    if (!file_exists(path)) return (Text){0};

    Text text = {0};
    const char *error = file_read(session->arena, path, &text);
    if (!error && !parse(session->arena, folder, text, entries))
        error = "it is no journal of `cufix fix --verify`; build the project, and delete this file";
    complain(session, path, error);
    if (error) entries->count = 0;
    return error ? (Text){0} : text;
}

// Without bytes if the insertions do not fit the text.
static Text without_insertions(Arena *arena, const Entry *entry, Text fixed) {
    Bytes old = {0};
    array_reserve(arena, &old, fixed.length + 1);
    for (char *at = entry->insertions; *at;) {
        size_t kept = strtoull(at, &at, 16) - old.count;
        size_t inserted = strtoull(at, &at, 16);
        if (!inserted || kept > fixed.length || inserted > fixed.length - kept) return (Text){0};

        append(arena, &old, text_slice(fixed, 0, kept));
        fixed = text_slice(fixed, kept + inserted, fixed.length);
    }
    append(arena, &old, fixed);

    Text text = {old.items, old.count};
    return text_hash(text) == entry->old_hash ? text : (Text){0};
}

// A journal may have come with a stranger's commit, so it opens no other file to a write.
static bool is_target(const Session *session, const char *path) {
    array_each (target, &session->targets)
        if (strcmp(target->path, path) == 0) return true;
    return false;
}

static void complain_of_edit(Session *session, const Entry *entry) {
    complain(session, entry->path,
             "it was edited before `cufix fix --verify` had finished with it, and may hold a fix "
             "that does not compile; build the project, and then delete " JOURNAL_NAME);
}

static void warn_of_absence(Session *session, const Entry *entry) {
    console_warn(session->console,
                 "%s: it is gone, and may have held a fix that `cufix fix --verify` had not "
                 "compiled; if it was moved, build it",
                 session_show(session->arena, session, entry->path));
}

// The last two stay in the journal.
typedef enum { ENTRY_VOID, ENTRY_TAKEN_BACK, ENTRY_EDITED, ENTRY_STAYS } Fate;

static Fate take_back(Arena *arena, Session *session, const Entry *entry) {
    Text present;
    if (!file_exists(entry->path)) {
        warn_of_absence(session, entry);
        return ENTRY_VOID;
    }
    if (file_read(arena, entry->path, &present)) return ENTRY_STAYS;
    if (text_hash(present) == entry->old_hash) return ENTRY_VOID;
    if (!is_target(session, entry->path)) return ENTRY_STAYS;

    Text original = without_insertions(arena, entry, present);
    if (!original.bytes) {
        complain_of_edit(session, entry);
        return ENTRY_EDITED;
    }

    const char *error = write_replace(arena, entry->path, present, original);
    if (!error) return ENTRY_TAKEN_BACK;
    complain(session, entry->path,
             arena_printf(arena, "its unverified fix could not be taken back: %s", error));
    return ENTRY_STAYS;
}

bool journal_roll_back(Session *session, const char *folder) {
    Entries entries = {0};
    Text old = load(session, folder, &entries);
    if (!old.bytes) return false;

    size_t counts[ENTRY_STAYS + 1] = {0};
    Bytes rest = {0};
    append(session->arena, &rest, text_of(FIRST_LINE));
    array_each (entry, &entries) {
        Arena arena = {0};
        Fate fate = take_back(&arena, session, entry);
        arena_free(&arena);
        counts[fate]++;
        if (fate >= ENTRY_EDITED) append(session->arena, &rest, entry->record);
    }

    size_t taken = counts[ENTRY_TAKEN_BACK];
    size_t left = counts[ENTRY_STAYS];
    const char *path = path_join(session->arena, folder, JOURNAL_NAME);
    Text kept = left || counts[ENTRY_EDITED] ? (Text){rest.items, rest.count} : (Text){0};
    complain(session, path, store(session->arena, path, old, kept));

    if (taken)
        console_say(session->console,
                    "Took back the unverified fixes that an earlier run left in %zu file%s.", taken,
                    plural(taken));
    if (left)
        console_warn(session->console,
                     "%s: an earlier run left unverified fixes in %zu more file%s; run `cufix fix "
                     "--verify` on the whole project",
                     session_show(session->arena, session, path), left, plural(left));
    return taken > 0;
}

static void report_entry(Arena *arena, Session *session, const Entry *entry) {
    if (!file_exists(entry->path)) warn_of_absence(session, entry);

    Text text;
    if (!is_target(session, entry->path) || file_read(arena, entry->path, &text)) return;

    if (text_hash(text) == entry->fixed_hash)
        complain(session, entry->path,
                 "it holds a fix that `cufix fix --verify` has not finished compiling; if that "
                 "run is over, start it again");
    else if (text_hash(text) != entry->old_hash)
        complain_of_edit(session, entry);
}

void journal_report(Session *session, const char *folder) {
    Entries entries = {0};
    load(session, folder, &entries);
    array_each (entry, &entries) {
        Arena arena = {0};
        report_entry(&arena, session, entry);
        arena_free(&arena);
    }
}
