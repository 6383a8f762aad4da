// Fuzzes the statement reader: any bytes give tokens, views and trees that keep their contracts.
#include "contract.h"
#include "harness.h"
#include "project/words.h"
#include "syntax/parse.h"

#include <assert.h>

static const char ROOT[] = "/nowhere/else";
static const char PATH[] = "/nowhere/else/a.cu";

static void check_view(Arena *arena, const Code *view, Text text) {
    Tokens run = code_start(arena, (size_t)view->count);
    for (int i = 0; i < view->count; i++) {
        const Token *token = &view->tokens[i];
        assert(token[-1].end <= token->begin);
        assert(token->begin <= token->end && token->end <= text.length);
        array_push(arena, &run, *token);
    }

    check_code(view);
    check_code(code_parse(arena, run, BODY_FILE));
}

// Nothing is missed in silence: each live token is in a view, or in a flaw.
static bool is_read_or_named(const Unit *unit, const Token *token) {
    array_each (each, &unit->views) {
        const Code *view = *each;
        if (view->tokens[tokens_search(view->tokens, view->count, token->begin)].end == token->end)
            return true;
    }
    array_each (flaw, &unit->layout.flaws)
        if (flaw->begin <= token->begin && token->end <= flaw->end) return true;
    return false;
}

static void check_unit(Arena *arena, Unit *unit) {
    // Making the views may move the layout's tokens.
    Tokens live = {0};
    array_each (token, &unit->layout.code) array_push(arena, &live, *token);

    Text text = unit->source.text;
    const Views *views = unit_views(unit, false);
    array_each (view, views) check_view(arena, *view, text);
    array_each (token, &live) assert(unit->error || is_read_or_named(unit, token));

    array_each (flaw, &unit->layout.flaws)
        assert(flaw->begin < flaw->end && flaw->end <= text.length);
    array_each (directive, &unit->layout.directives) {
        assert(directive->begin < directive->end && directive->end <= text.length);
        (void)views_depth_at(views, directive->end);
    }
}

// The search of bytes finds each name that the lexer does.
static void check_words(Arena *arena, Project *project, const Unit *unit) {
    array_each (token, &unit->layout.code) {
        if (token->kind != TOKEN_NAME) continue;

        // A stray Shift-JIS character lends the name an underscore, and no compiler takes it.
        if (unit->source.text.bytes[token->begin] == '\\') continue;
        assert(files_mentioning(arena, project, (Area){ROOT}, token->text).count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Arena arena = {0};
    Strings paths = {0};
    array_push(&arena, &paths, PATH);
    Project *project = project_open(ROOT, &paths, &(Settings){0});
    File *file = project_file(project, PATH);
    file->text = (Text){(const char *)data, size};

    // The project would refuse some bytes, such as UTF-16, which the reader must survive too.
    Unit *unit = unit_read(&project->symbols, PATH, file->text);
    check_words(&arena, project, unit);
    check_unit(&arena, unit);

    unit_free(unit);
    project_close(project);
    arena_free(&arena);
    return 0;
}
