// The files are asked, not this run's fixes: on the second attempt there is nothing left to fix,
// and the header may still be untracked.
#include "run/hook.h"

#include "base/file.h"
#include "base/path.h"
#include "input/git.h"
#include "input/operands.h"
#include "run/header_copy.h"

static bool is_tracked(Arena *arena, const Folder *top, const char *pathspec) {
    return git_ask_in_hook(arena, top->path, "ls-files", "--", pathspec).output.length > 0;
}

static bool is_missed(Arena *arena, Session *session, const Folder *top, const char *copy) {
    if (!path_within(top->path, copy)) return false;
    const char *name = path_relative(arena, top->path, copy);
    if (is_tracked(arena, top, arena_printf(arena, ":(literal)%s", name))) return false;
    const char *shown = session_show(arena, session, copy);
    if (file_exists(copy)) {
        console_say(session->console,
                    "This commit needs %s, which is not part of it: run `git add %s`.", shown,
                    shown);
        return true;
    }
    // With no file there, the build may find another copy through its include path.
    if (is_tracked(arena, top, arena_printf(arena, ":(glob)**/%s", path_name(copy)))) return false;
    console_say(session->console,
                "This commit needs %s, which is missing: run `cufix header %s > %s`, and add it.",
                shown, path_name(copy), shown);
    return true;
}

static bool target_misses_header(Arena *arena, Session *session, const Target *target, Map *seen) {
    const char *c = session_header_path(arena, session, target);
    Text text;
    if (!c || !target->folder->git_top || session_read(arena, session, target, &text)) return false;
    const char *copies[] = {arena_printf(arena, "%spp", c), c};
    bool is_included = false; // cufix.hpp includes cufix.h
    bool misses = false;
    for (size_t i = 0; i < COUNT_OF(copies); i++) {
        is_included = is_included || header_copy_is_included(arena, target, text, copies[i]);
        if (!is_included || map_get(seen, text_of(copies[i]))) continue;
        *map_slot(session->arena, seen, text_of(copies[i])) = seen;
        misses |= is_missed(arena, session, target->folder->git_top, copies[i]);
    }
    return misses;
}

bool hook_misses_header(Session *session) {
    if (!is_under_pre_commit()) return false;

    Map seen = {0};
    bool misses = false;
    array_each (target, &session->targets) {
        Arena arena = {0};
        misses |= target_misses_header(&arena, session, target, &seen);
        arena_free(&arena);
    }
    return misses;
}
