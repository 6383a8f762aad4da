// Questions that several stages ask of a session.
#include "run/session.h"

#include "base/path.h"
#include "base/read.h"

void session_relay(Console *console, Workspace *workspace) {
    array_each (warning, &workspace->warnings) console_warn(console, "%s", *warning);
    array_each (error, &workspace->errors) console_error(console, "%s", *error);
    workspace->warnings = workspace->errors = (Strings){0};
}

const char *session_read(Arena *arena, const Session *session, const Target *target, Text *text) {
    if (!session->options->stdin_filename) return read_source(arena, target->path, text);
    *text = session->input;
    return read_refusal(*text);
}

const char *session_header_path(Arena *arena, const Session *session, const Target *target) {
    const char *header = target_settings(arena, &session->workspace, target).header;
    if (!header) return target->header.path;
    return header[0] == '<' ? NULL : header;
}

const char *session_header_spelling(Arena *arena, const Session *session, const Target *target) {
    const char *path = session_header_path(arena, session, target);
    return path ? path_relative(arena, target->folder->path, path)
                : target_settings(arena, &session->workspace, target).header;
}

const char *session_show(Arena *arena, const Session *session, const char *path) {
    return workspace_show(arena, &session->workspace, path);
}
