// Counts what a project wraps its calls in, and what it writes after its launches.
#include "init/survey.h"

#include "base/path.h"
#include "checks/check.h"
#include "macros/lookup.h"
#include "macros/outside.h"
#include "sites/finder.h"

// A statement of more tokens than this says something about its own launch.
enum { PORTABLE_LIMIT = 16 };

typedef struct Count Count;

typedef struct {
    Map by_name;
    const Count *best;
} Tally;

struct Count {
    const char *name;
    size_t uses;
    size_t releases; // among the uses
    Tally headers;   // that define it, by absolute path
};

typedef struct {
    Arena *arena;
    Tally calls[LIBRARY_COUNT];
    Tally around_launch, after_launch;
    size_t releases; // of the runtime, checked or not
    size_t files;    // that use CUDA
    Tally reached;   // headers, by how many of those files include them
} Census;

static Count *count_one(Arena *arena, Tally *tally, Text name) {
    void **slot = map_slot(arena, &tally->by_name, name);
    if (!*slot) *slot = arena_new(arena, Count, 1);
    Count *count = *slot;
    if (!count->name) count->name = arena_copy(arena, name.bytes, name.length);
    if (++count->uses > (tally->best && tally->best != count ? tally->best->uses : 0))
        tally->best = count;
    return count;
}

// The file that defines the name as a macro, or declares it as a function; else NULL.
static const File *defining_file(Scope *scope, const Symbol *name) {
    const Definitions *definitions = definitions_of(scope, name);
    if (definitions->count) return definitions->items->macro->file;

    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->free)
        if (!(*each)->nest) return (*each)->file;
    return NULL;
}

// Counts the name, if the project defines it or it looks like a macro.
static Count *count_user(Census *census, Scope *scope, Tally *tally, const Token *name,
                         Text spelling) {
    const File *file = defining_file(scope, name->symbol);
    if (is_cufix_macro(name->symbol) ||
        (!file && !name->symbol->check && !text_is_capitals(name->text)))
        return NULL;

    Count *count = count_one(census->arena, tally, spelling);
    if (file && source_is_header(file->path))
        count_one(census->arena, &count->headers, text_of(file->path));
    return count;
}

// The name in a statement like `NAME(site);` or `NAME((site));`, or NULL.
static const Token *name_around(const Token *tokens, Range site) {
    while (tokens[site.begin - 1].mark == '(' && tokens[site.begin - 1].partner == site.end)
        site = (Range){site.begin - 1, site.end + 1};

    const Token *name = &tokens[site.begin - 1];
    bool is_statement = token_among(&name[-1], "; { } ) : else") || !name[-1].text.length;
    return name[1].mark == '(' && name->kind == TOKEN_NAME && is_statement ? name : NULL;
}

static void count_call(Census *census, Scope *scope, const Site *site, const Token *name) {
    bool is_release = site->library == LIBRARY_RUNTIME && site->role == ROLE_RELEASE;
    census->releases += is_release && site->use == STATUS_DROPPED;
    if (!name || site->use != STATUS_READ) return;

    const Declarations *functions = &namesakes_of(scope, name->symbol)->free;
    if (functions->count && functions->items[0]->required > 1) return;
    Count *count = count_user(census, scope, &census->calls[site->library], name, name->text);
    if (!count || !is_release) return;
    count->releases++;
    census->releases++;
}

// The text of the statement that starts here, if it would mean the same after any launch; else
// NULL.
static const char *portable_text(Arena *arena, const Token *first) {
    const char *text = "";
    for (const Token *token = first; token < first + PORTABLE_LIMIT && token->text.length;
         token++) {
        if (token->mark == ';') return text;
        bool is_variable = token > first && token->kind == TOKEN_NAME && token[1].mark != '(' &&
                           !text_starts_with(token->text, "__");
        if (is_variable || token->kind == TOKEN_KEYWORD) break;

        Text piece = token->text.bytes[0] == '"' ? text_of("\"kernel launch\"") : token->text;
        text =
            arena_printf(arena, "%s%.*s%s", text, TEXT_ARG(piece), token->mark == ',' ? " " : "");
    }
    return NULL;
}

static void count_launch(Census *census, Arena *arena, Scope *scope, const Site *site,
                         const Token *name, const Token *after) {
    if (!site->last_error.is_covered) return;
    if (name) {
        count_user(census, scope, &census->around_launch, name, name->text);
        return;
    }

    const char *text =
        after->mark == ';' && after[1].kind == TOKEN_NAME ? portable_text(arena, &after[1]) : NULL;
    if (text &&
        check_as_written(arena, scope, text, site->begin, site->placement.arm).reads_last_error)
        count_user(census, scope, &census->after_launch, &after[1], text_of(text));
}

static void count_file(Census *census, Arena *arena, Scope *scope) {
    census->files++;
    array_each (way, &scope->ways)
        if (!(*way)->is_borrowed)
            count_one(census->arena, &census->reached, text_of((*way)->file->path));

    Ast ast = {.arena = arena, .scope = scope, .is_settled = true};
    Sites sites = sites_find(arena, scope, (FinderOptions){.ast = &ast});
    array_each (site, &sites) {
        if (site->kind > SITE_LAUNCH || site->placement.home) continue;
        const Code *view = scope->unit->views.items[0];
        Range range = {tokens_search(view->tokens, view->count, site->begin),
                       tokens_search(view->tokens, view->count, site->end - 1) + 1};
        if (range.end > view->count || view->tokens[range.begin].begin != site->begin) continue;

        const Token *name = name_around(view->tokens, range);
        if (site->kind == SITE_CALL)
            count_call(census, scope, site, name);
        else
            count_launch(census, arena, scope, site, name, &view->tokens[range.end]);
    }
}

static Survey conclude(const Census *census, const char *root) {
    Survey survey = {0};
    const Count *leader = NULL;
    for (int library = 0; library < LIBRARY_COUNT; library++) {
        const Count *best = census->calls[library].best;
        if (!best) continue;
        survey.macros.call[library] = best->name;
        survey.uses[library] = best->uses;
        if (best->headers.best && (!leader || best->uses > leader->uses)) leader = best;
    }
    const Count *around = census->around_launch.best;
    const Count *after = census->after_launch.best;
    const Count *launch = around && (!after || around->uses > after->uses) ? around : after;
    if (launch) {
        *(launch == around ? &survey.macros.launch : &survey.macros.after_launch) = launch->name;
        survey.launch_uses = launch->uses;
        if (!leader && launch->headers.best) leader = launch;
    }
    // The header of one program among many is not the others' to include.
    const Count *reach =
        leader ? map_get(&census->reached.by_name, text_of(leader->headers.best->name)) : NULL;
    if (reach && reach->uses * 4 >= census->files)
        survey.macros.include = arena_printf(
            census->arena, "./%s", path_relative(census->arena, root, leader->headers.best->name));
    const Count *runtime = census->calls[LIBRARY_RUNTIME].best;
    survey.exit_on_cleanup_error = runtime && runtime->releases * 2 > census->releases;
    return survey;
}

Survey survey_project(Arena *arena, Project *project, const Strings *files) {
    Census census = {.arena = arena};
    array_each (path, files) {
        File *file = project_file(project, *path);
        project_read(project, file);
        if (!file->mentions_cuda) continue;

        Arena scratch = {0};
        Scope *scope = scope_hold(project, file);
        count_file(&census, &scratch, scope);
        scope_release(scope);
        arena_free(&scratch);
    }
    return conclude(&census, project->root);
}
