// Changed lines, from the hunk headers of git's diff.
#include "input/changes.h"

#include "base/file.h"
#include "base/path.h"
#include "input/git.h"

#include <ctype.h>

// Files that are named on one command line of git.
enum { BATCH_SIZE = 200 };

typedef Array(GitEntry) GitEntries;

static ChangedLines *lines_of(Arena *arena, Changes *changes, Text path) {
    void **slot = map_slot(arena, &changes->files, path);
    if (!*slot) *slot = arena_new(arena, ChangedLines, 1);
    return *slot;
}

// git writes an unusual name as a C string, and ends a name that has a space with a tab.
static Text unquote(Arena *arena, const char *name) {
    if (name[0] != '"') return (Text){name, strcspn(name, "\t\n")};
    static const char letters[] = "abtnvfr";
    size_t end = strcspn(name, "\n");
    char *bytes = arena_alloc(arena, end);
    size_t length = 0;
    for (size_t i = 1; i < end && name[i] != '"'; i++) {
        char byte = name[i];
        if (byte == '\\' && i + 1 < end) {
            byte = name[++i];
            const char *letter = strchr(letters, byte);
            if (letter) {
                byte = (char)('\a' + (letter - letters));
            } else if (byte >= '0' && byte <= '3' && i + 2 < end) {
                byte = (char)((byte - '0') * 64 + (name[i + 1] - '0') * 8 + (name[i + 2] - '0'));
                i += 2;
            }
        }
        bytes[length++] = byte;
    }
    return (Text){bytes, length};
}

// "@@ -OLD[,COUNT] +NEW[,COUNT] @@"
static ChangedRun read_hunk_header(const char *line) {
    char *end = NULL;
    ChangedRun run = {(uint32_t)strtoul(line + strcspn(line, "+\n"), &end, 10), 1};
    if (*end == ',') run.count = (uint32_t)strtoul(end + 1, NULL, 10);
    return run;
}

void changes_read_patch(Arena *arena, const char *patch, Changes *changes) {
    ChangedLines *lines = NULL;
    bool in_header = false; // elsewhere "+++ " is an added line that starts with "++ "
    for (const char *at = patch; *at;) {
        Text line = {at, strcspn(at, "\n")};
        if (text_starts_with(line, "diff --git ")) {
            in_header = true;
            lines = NULL;
        } else if (in_header && text_starts_with(line, "+++ ")) {
            lines = lines_of(arena, changes, unquote(arena, at + 4));
        } else if (text_starts_with(line, "@@ ")) {
            in_header = false;
            ChangedRun run = read_hunk_header(at);
            if (lines && run.count) array_push(arena, lines, run);
        }
        at += line.length + (at[line.length] == '\n');
    }
}

// --end-of-options keeps a ref like --output=FILE from being an option.
static const char *find_merge_base(Arena *arena, const char *top, const char *ref,
                                   const char **base) {
    GitAnswer answer = git_ask(arena, top, "merge-base", "--end-of-options", ref, "HEAD");
    *base = arena_copy(arena, answer.output.bytes, strcspn(answer.output.bytes, "\n"));
    if (!answer.error) return NULL;
    return arena_printf(arena,
                        "--since: no merge base of '%s' and HEAD was found (%s); check the name, "
                        "and in a shallow clone fetch the history",
                        ref, answer.answered_no ? "they share no commit" : answer.error);
}

// Adds the lines that the work tree has changed since `old`: a commit, or with a path one blob.
static void add_diff(Arena *arena, const char *top, const char *old, const char *path,
                     Changes *changes) {
    // These options undo whatever settings or attributes could reshape the patch, hide a file's
    // changes or run a program on it.
    GitAnswer patch = git_ask(arena, top, "diff", "--unified=0", "--inter-hunk-context=0", "--text",
                              "--no-color", "--no-prefix", "--no-ext-diff", "--no-textconv",
                              "--find-renames", "--ignore-submodules", old, "--",
                              path ? arena_printf(arena, ":(literal)%s", path) : NULL);
    if (patch.error) changes->error = patch.error;

    // A binary file's NUL would end the patch early.
    char *text = arena_copy(arena, patch.output.bytes, patch.output.length);
    for (size_t i = 0; i < patch.output.length; i++)
        if (!text[i]) text[i] = ' ';
    changes_read_patch(arena, text, changes);
}

// git takes a file that is marked assume-unchanged or skip-worktree to hold what the index does.
static bool is_unwatched(Arena *arena, const char *top, const GitEntry *entry) {
    bool is_marked = entry->tag == 'S' || islower((unsigned char)entry->tag);
    return is_marked && text_starts_with(entry->mode, "100") &&
           file_exists(path_join(arena, top, entry->path));
}

static void diff_unwatched(Arena *arena, const char *top, const char *base, const char *path,
                           Changes *changes) {
    const char *blob = arena_printf(arena, "%s:%s", base, path);
    if (git_ask(arena, top, "rev-parse", "--verify", "--quiet", blob).error) {
        *map_slot(arena, &changes->files, text_of(path)) = NULL; // all of it is new
        return;
    }

    lines_of(arena, changes, text_of(path))->count = 0;
    add_diff(arena, top, blob, path, changes);
}

// With core.ignoreStat every file is marked, so the edited ones are first told by their hashes.
static void diff_edited(Arena *arena, const char *top, const char *base, const GitEntries *batch,
                        Changes *changes) {
    Strings words = {0};
    array_push(arena, &words, "hash-object");
    array_push(arena, &words, "--");
    array_each (entry, batch) array_push(arena, &words, entry->path);
    array_push(arena, &words, NULL);
    GitAnswer hashes = git_run(arena, top, false, words.items);

    const char *line = hashes.output.bytes;
    array_each (entry, batch) {
        Text hash = {line, strcspn(line, "\n")};
        line += hash.length + (line[hash.length] == '\n');
        if (!text_equal(hash, entry->hash)) diff_unwatched(arena, top, base, entry->path, changes);
    }
}

static void add_tracked(Arena *arena, const char *top, const char *base, Changes *changes) {
    GitAnswer tracked = git_ask(arena, top, "ls-files", "-z", "-v", "--stage");
    if (tracked.error) changes->error = tracked.error;

    GitEntries batch = {0};
    Strings records = git_records(arena, tracked.output);
    array_each (record, &records) {
        GitEntry entry = git_entry(*record);
        lines_of(arena, changes, text_of(entry.path));
        if (is_unwatched(arena, top, &entry)) array_push(arena, &batch, entry);

        if (batch.count == BATCH_SIZE || (batch.count && record == array_last(&records))) {
            diff_edited(arena, top, base, &batch, changes);
            batch.count = 0;
        }
    }
}

Changes changes_since(Arena *arena, const char *top, const char *ref) {
    // Before the first commit, which a hook with `--since HEAD` meets, every line is new.
    if (strcmp(ref, "HEAD") == 0 &&
        git_ask(arena, top, "rev-parse", "--verify", "--quiet", "HEAD").answered_no)
        return (Changes){0};

    const char *base = NULL;
    Changes changes = {.error = find_merge_base(arena, top, ref, &base)};
    if (changes.error) return changes;

    add_diff(arena, top, base, NULL, &changes);
    add_tracked(arena, top, base, &changes);
    return changes;
}

const ChangedLines *changes_of(const Changes *changes, const char *path) {
    return map_get(&changes->files, text_of(path));
}
