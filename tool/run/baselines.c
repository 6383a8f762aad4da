// A run answers only for the files and rules that it covers. Other entries of a baseline are
// neither counted as outdated nor dropped.
#include "run/baselines.h"

#include "base/file.h"
#include "base/path.h"
#include "run/write.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>

struct OpenBaseline {
    const char *path;
    const char *anchor; // the folder that its paths start at
    Text text;          // without bytes if there is no such file yet
    Baseline baseline;
    bool is_broken;
    Map inner_roots; // the subprojects that findings were recorded for
};

// The absolute path of the target's baseline, or NULL.
static const char *path_for(Arena *arena, const Session *session, const Target *target) {
    const Options *options = session->options;
    if (options->without_baseline || options->write_baseline) return NULL;
    if (options->baseline) return path_join(arena, session->workspace.cwd, options->baseline);

    const char *named = target->config->baseline;
    return named ? path_join(arena, target->root->path, named) : NULL;
}

static const char *without_links(Arena *arena, const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) ? arena_printf(arena, "%s", real) : path;
}

// A baseline outside the repository, such as one in a CI job's cache, must fit any checkout.
static const char *anchor_for(Session *session, const char *folder) {
    const Folder *top = workspace_folder(&session->workspace, session->base)->git_top;
    if (!top || path_within(top->path, folder)) return folder;

    const Folder *own_top = workspace_folder(&session->workspace, folder)->git_top;
    return own_top && path_within(own_top->path, top->path) ? folder : top->path;
}

static const char *read_file(Session *session, OpenBaseline *file) {
    Arena *arena = session->arena;
    const char *name = session_show(arena, session, file->path);
    bool is_rewritten = session->options->write_baseline;

    struct stat status;
    bool is_missing = lstat(file->path, &status) != 0 && errno == ENOENT;
    if (is_missing && is_rewritten) return NULL;
    if (is_missing)
        return arena_printf(arena,
                            "%s: there is no such baseline; write it with `cufix check "
                            "--write-baseline %s`",
                            name, name);

    const char *error = file_read(arena, file->path, &file->text);
    if (error) return arena_printf(arena, "%s: the baseline cannot be read: %s", name, error);
    if (!is_rewritten) return baseline_parse(arena, name, file->text, &file->baseline);

    error = baseline_parse_unmerged(arena, name, file->text, &file->baseline);
    return error ? arena_printf(arena, "%s. It was not overwritten", error) : NULL;
}

static OpenBaseline *open_once(Session *session, const char *path) {
    Arena *arena = session->arena;
    OpenBaseline *file = map_entry(arena, &session->baseline_by_path, text_of(path), OpenBaseline);
    if (file->path) return file;

    const char *folder = without_links(arena, path_folder(arena, path));
    file->path = path_join(arena, folder, path_name(path));
    file->anchor = anchor_for(session, folder);
    array_push(arena, &session->baselines, file);

    const char *error = read_file(session, file);
    if (error) console_error(session->console, "%s", error);
    file->is_broken = error;
    return file;
}

void baselines_open(Session *session) {
    const Options *options = session->options;
    const char *named = options->write_baseline ? options->write_baseline : options->baseline;
    if (named &&
        open_once(session, path_join(session->arena, session->workspace.cwd, named))->is_broken)
        session->targets.count = 0;

    Targets all = session->targets;
    session->targets = array_emptied(all);
    array_each (target, &all) {
        const char *path = path_for(session->arena, session, target);
        if (!path || !open_once(session, path)->is_broken)
            array_push(session->arena, &session->targets, *target);
    }
}

const BaselineEntries *baselines_entries(Arena *arena, const Session *session,
                                         const Target *target) {
    const char *path = path_for(arena, session, target);
    if (!path) return NULL;

    const OpenBaseline *file = map_get(&session->baseline_by_path, text_of(path));
    return baseline_find(&file->baseline, path_relative(arena, file->anchor, target->path));
}

// Drops the entries of the rules that the command line leaves on, and returns how many.
static size_t drop_covered(Session *session, BaselineEntries *entries) {
    BaselineEntries all = *entries;
    *entries = array_emptied(all);
    array_each (entry, &all)
        if (options_rules_off(session->options) >> entry->rule & 1U)
            array_push(session->arena, entries, *entry);
    return all.count - entries->count;
}

// Settings in a subfolder inherit nothing, so the outer `baseline` will not hold their findings.
static void warn_of_subproject(Session *session, OpenBaseline *file, const Target *target) {
    Arena *arena = session->arena;
    const Folder *root = target->root;
    if (session->options->config || root->configured != root) return;
    if (!map_add(arena, &file->inner_roots, MAP_KEY(root))) return;

    Workspace *workspace = &session->workspace;
    const Folder *outer = workspace_root(workspace, workspace_folder(workspace, file->anchor));
    if (!outer || outer == root || !path_within(outer->path, root->path)) return;

    const char *named = target->config->baseline;
    if (named && strcmp(path_join(arena, root->path, named), file->path) == 0) return;

    console_warn(session->console,
                 "%s: these settings do not name %s, so the findings below them will still be "
                 "reported; set `baseline: %s` there, or pass --baseline",
                 session_show(arena, session, path_join(arena, root->path, CONFIG_NAME)),
                 session_show(arena, session, file->path),
                 path_relative(arena, root->path, file->path));
}

void baselines_record(Session *session, const Target *target, const BaselineEntries *entries) {
    Arena *arena = session->arena;
    OpenBaseline *file = session->baselines.items[0];
    BaselineEntries *held =
        baseline_entries(arena, &file->baseline, path_relative(arena, file->anchor, target->path));
    drop_covered(session, held);
    if (entries->count) warn_of_subproject(session, file, target);

    array_each (each, entries) {
        BaselineEntry entry = *each;
        entry.function = arena_printf(arena, "%s", entry.function);
        entry.subject = arena_printf(arena, "%s", entry.subject);
        array_push(arena, held, entry);
    }
}

static Strings named_paths(Session *session) {
    const Strings *operands = &session->options->operands;
    Strings paths = {0};
    if (session->options->stdin_filename) return paths;
    if (!operands->count) array_push(session->arena, &paths, session->workspace.cwd);

    array_each (operand, operands) {
        const char *path = path_join(session->arena, session->workspace.cwd, *operand);
        array_push(session->arena, &paths, without_links(session->arena, path));
    }
    return paths;
}

// Whether the run would have checked the file, had it not been deleted or excluded for good.
static bool is_gone(Session *session, const Strings *named, const char *path) {
    bool is_named = false;
    array_each (each, named) is_named = is_named || path_within(*each, path);
    if (!is_named) return false;

    return !file_exists(path) ||
           (!session->options->excludes.count && workspace_excludes(&session->workspace, path));
}

// Returns how many entries that are.
static size_t drop_gone_files(Session *session, OpenBaseline *file) {
    Strings named = named_paths(session);
    size_t count = 0;
    array_each (each, &file->baseline.files)
        if (is_gone(session, &named, path_join(session->arena, file->anchor, (*each)->path)))
            count += drop_covered(session, &(*each)->entries);
    return count;
}

static const char *write_file(Arena *arena, const OpenBaseline *file) {
    const char *line_end = text_contains(file->text, "\r\n") ? "\r\n" : "\n";
    Text text = baseline_text(arena, &file->baseline, line_end);
    if (text.length > FILE_SIZE_LIMIT)
        return "it would pass the limit of 16 MiB; run `cufix fix` first, or split the project";

    if (!file->text.bytes) return write_create(arena, file->path, text);
    return text_equal(file->text, text) ? NULL : write_replace(arena, file->path, file->text, text);
}

static void write_and_tell(Session *session, const OpenBaseline *file) {
    Console *console = session->console;
    const char *name = session_show(session->arena, session, file->path);
    if (console->errors.count) {
        console_say(console, "%s was not written, since it would miss findings.", name);
        return;
    }

    const char *error = write_file(session->arena, file);
    if (error) {
        console_error(console, "%s was not written: %s", name, error);
        return;
    }

    session->summary.written_baseline = name;
    array_each (each, &file->baseline.files)
        session->summary.written_entries += (*each)->entries.count;
}

void baselines_close(Session *session) {
    array_each (file, &session->baselines) {
        if ((*file)->is_broken) continue;

        size_t gone = drop_gone_files(session, *file);
        if (session->options->write_baseline)
            write_and_tell(session, *file);
        else
            session->summary.outdated += gone;
    }
}
