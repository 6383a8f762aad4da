// A project's copies of cufix.h and cufix.hpp.
#include "run/header_copy.h"

#include "base/embedded.h"
#include "base/file.h"
#include "base/path.h"
#include "run/write.h"

typedef struct {
    const char *path;
    Text text; // without bytes if there is no copy
} Copy;

const char *header_copy_text(Arena *arena, const char *name) {
    return embedded_file(arena_printf(arena, "runtime/%s", name));
}

bool header_copy_is_included(Arena *arena, const Target *target, Text text, const char *copy) {
    return text_contains(
        text, arena_printf(arena, "\"%s\"", path_relative(arena, target->folder->path, copy)));
}

static Copy *copy_at(Session *session, const char *path) {
    void **slot = map_slot(session->arena, &session->headers, text_of(path));
    if (!*slot) {
        Copy *copy = arena_new(session->arena, Copy, 1);
        copy->path = arena_printf(session->arena, "%s", path);
        if (file_read(session->arena, path, &copy->text)) copy->text = (Text){0};
        *slot = copy;
    }
    return *slot;
}

static const char *create(Arena *arena, Session *session, Copy *copy) {
    if (copy->text.bytes) return NULL;
    Text text = text_of(header_copy_text(arena, path_name(copy->path)));
    const char *shown = session_show(session->arena, session, copy->path);
    if (session->options->diff) {
        diff_print_new_file(&session->patch, path_relative(arena, session->base, copy->path), text);
    } else {
        const char *error = write_create(arena, copy->path, text);
        if (error) return arena_printf(arena, "its fix needs %s, but %s", shown, error);
    }
    copy->text = text;
    array_push(session->arena, &session->summary.new_headers, shown);
    return NULL;
}

// A formatter may have indented the directive.
static bool defines(Arena *arena, Text header, const char *macro) {
    return text_contains(header, arena_printf(arena, "define %s(", macro));
}

static long version_of(Text header) {
    static const char words[] = "define CUFIX_VERSION ";
    const char *found = memmem(header.bytes, header.length, words, strlen(words));
    return found ? strtol(found + strlen(words), NULL, 10) : 0;
}

// cufix.hpp builds on the private part of cufix.h, so the two are updated together.
static const char *outdated(Arena *arena, const Session *session, const Copy *copy,
                            const char *need) {
    const char *c = path_join(arena, path_folder(arena, copy->path), "cufix.h");
    const char *cxx = arena_printf(arena, "%spp", c);
    const char *second = file_exists(cxx)
                             ? arena_printf(arena, " and `cufix header cufix.hpp > %s`",
                                            session_show(arena, session, cxx))
                             : "";
    return arena_printf(arena,
                        "its fix needs %s, which %s lacks; update that with `cufix header > %s`%s, "
                        "and carry over any edits of your own",
                        need, session_show(arena, session, copy->path),
                        session_show(arena, session, c), second);
}

static const char *check_macros(Arena *arena, const Session *session, const Copy *copy,
                                const Strings *macros) {
    if (!copy->text.bytes) return NULL;
    Text current = text_of(header_copy_text(arena, path_name(copy->path)));
    array_each (macro, macros)
        if (defines(arena, current, *macro) && !defines(arena, copy->text, *macro))
            return outdated(arena, session, copy, *macro);
    return NULL;
}

// The copy that a file reaches through the build's include path or through another header is
// presumably the closest one.
static const char *closest_copy(Session *session, const Target *target, const char *otherwise) {
    const char *closest = otherwise;
    size_t longest = 0;
    const Listing *listing = workspace_listing(&session->workspace, target->root);
    array_each (file, &listing->files) {
        if (strcmp(path_name(*file), "cufix.h") != 0) continue;
        size_t shared = path_shared_length(*file, target->path);
        if (shared <= longest || !file_exists(*file)) continue;
        longest = shared;
        closest = *file;
    }
    return closest;
}

// Which of the two headers a fixed file includes itself.
typedef struct {
    bool c, cxx;
} Included;

static const char *provide_at(Arena *arena, Session *session, const char *path,
                              const Strings *macros, Included included) {
    Copy *c = copy_at(session, path);
    Copy *cxx = copy_at(session, arena_printf(arena, "%spp", path));
    const char *error = check_macros(arena, session, c, macros);
    if (!error) error = check_macros(arena, session, cxx, macros);

    bool is_old = c->text.bytes &&
                  version_of(c->text) != version_of(text_of(header_copy_text(arena, "cufix.h")));
    if (!error && included.cxx && !cxx->text.bytes && is_old)
        error = outdated(arena, session, c, "what this version's cufix.hpp builds on");

    if (!error && (included.c || included.cxx)) error = create(arena, session, c);
    if (!error && included.cxx) error = create(arena, session, cxx);
    return error;
}

const char *header_copy_provide(Arena *arena, Session *session, const Target *target,
                                const Analysis *analysis, Text fixed) {
    const char *path = session_header_path(arena, session, target);
    if (!path) return NULL;
    Included included = {
        header_copy_is_included(arena, target, fixed, path),
        header_copy_is_included(arena, target, fixed, arena_printf(arena, "%spp", path))};
    bool includes = included.c || included.cxx;
    if (!includes && !analysis->header_macros.count) return NULL;
    if (!includes && !copy_at(session, path)->text.bytes)
        path = closest_copy(session, target, path);

    const char *error = provide_at(arena, session, path, &analysis->header_macros, included);
    array_each (twin, &target->header.twins)
        if (!error && path == target->header.path)
            error = provide_at(arena, session, *twin, &analysis->header_macros, included);
    return error;
}

static bool is_twin(const Target *target, const char *copy) {
    array_each (twin, &target->header.twins)
        if (text_starts_with(text_of(copy), *twin)) return true;
    return false;
}

// cufix.hpp includes cufix.h.
static bool serves_a_fix(const Session *session, const char *copy) {
    bool serves = false;
    for (size_t index = 0; !serves && index < session->targets.count; index++) {
        if (!session->is_fixed[index]) continue;
        const Target *target = &session->targets.items[index];
        Arena arena = {0};
        Text text;
        serves = is_twin(target, copy) || session_read(&arena, session, target, &text) ||
                 header_copy_is_included(&arena, target, text, copy) ||
                 header_copy_is_included(&arena, target, text, arena_printf(&arena, "%spp", copy));
        arena_free(&arena);
    }
    return serves;
}

void header_copy_find_spares(Session *session) {
    Arena *arena = session->arena;
    Summary *summary = &session->summary;
    Strings written = summary->new_headers;
    summary->new_headers = (Strings){0};
    array_each (shown, &written) {
        bool serves = serves_a_fix(session, path_join(arena, session->workspace.cwd, *shown));
        Strings *list = serves ? &summary->new_headers : &summary->spare_headers;
        array_push(arena, list, *shown);
    }
}
