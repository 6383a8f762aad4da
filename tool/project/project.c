// Reads files on demand, and keeps the tokens of the latest.
#include "project/project.h"

#include "base/path.h"
#include "base/read.h"
#include "syntax/lexer.h"

#include <malloc.h>

// What nobody holds is dropped beyond so many bytes, and made again when needed.
enum { UNIT_CACHE_SIZE = 16 * 1024 * 1024, SCOPE_CACHE_SIZE = 8 * 1024 * 1024 };

// The tokens of such a file set a run's peak of memory, so all that can go is given back first.
enum { HUGE_FILE = 512 * 1024 };

static const char *copy_string(Arena *arena, const char *string) {
    return string ? arena_copy(arena, string, strlen(string)) : NULL;
}

static Strings copy_strings(Arena *arena, const Strings *strings) {
    Strings copy = {0};
    array_each (each, strings) array_push(arena, &copy, copy_string(arena, *each));
    return copy;
}

static int compare_paths(const void *a, const void *b) {
    return strcmp((*(File *const *)a)->path, (*(File *const *)b)->path);
}

Project *project_open(const char *root, const Strings *paths, const Settings *settings) {
    Arena first = {0};
    Project *project = arena_new(&first, Project, 1);
    project->arena = first;
    Arena *arena = &project->arena;

    project->root = copy_string(arena, root);
    project->units.limit = UNIT_CACHE_SIZE;
    project->scopes.limit = SCOPE_CACHE_SIZE;
    project->symbols = symbol_table_make(arena);
    project->settings =
        (Settings){.include_dirs = copy_strings(arena, &settings->include_dirs),
                   .readers = copy_strings(arena, &settings->readers),
                   .macros.launch = copy_string(arena, settings->macros.launch),
                   .macros.after_launch = copy_string(arena, settings->macros.after_launch)};

    array_each (path, paths)
        if (!project_find(project, *path))
            array_push(arena, &project->files, project_file(project, *path));
    array_sort(&project->files, compare_paths);
    array_each (file, &project->files) (*file)->is_listed = true;
    array_each (reader, &project->settings.readers)
        symbol_of(&project->symbols, text_of(*reader))->is_cuda = true;
    return project;
}

void project_close(Project *project) {
    cache_free(&project->units);
    cache_free(&project->scopes);
    Arena arena = project->arena;
    arena_free(&arena);
}

static bool same_string(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static bool same_strings(const Strings *a, const Strings *b) {
    bool same = a->count == b->count;
    for (size_t i = 0; same && i < a->count; i++) same = same_string(a->items[i], b->items[i]);
    return same;
}

bool project_suits(const Project *project, const char *root, const Settings *settings) {
    const Settings *own = &project->settings;
    return same_string(project->root, root) &&
           same_strings(&own->include_dirs, &settings->include_dirs) &&
           same_strings(&own->readers, &settings->readers) &&
           same_string(own->macros.launch, settings->macros.launch) &&
           same_string(own->macros.after_launch, settings->macros.after_launch);
}

File *project_find(const Project *project, const char *path) {
    return map_get(&project->by_path, text_of(path));
}

File *project_file(Project *project, const char *path) {
    void **slot = map_slot(&project->arena, &project->by_path, text_of(path));
    File file = {.path = map_key_of(slot).bytes};
    if (!*slot) *slot = arena_keep(&project->arena, file);
    return *slot;
}

File *project_stand_in(Project *project, const char *path, Text text) {
    File file = {.path = copy_string(&project->arena, path), .text = text};
    return arena_keep(&project->arena, file);
}

static void note_runtime(File *file, const Token *token) {
    const Symbol *name = token->symbol;
    Library library = name->function ? name->function->library : name->status_type;
    if (name->is_launch_macro) library = LIBRARY_HIP;
    file->mentions_hip |= library == LIBRARY_HIP;

    if (token->macro || !token->arm || arm_is_optional(token->arm)) return;
    file->needs_hip |= library == LIBRARY_HIP;
    file->needs_cuda |= library == LIBRARY_RUNTIME;
}

static void note_runtime_header(File *file, const Directive *include) {
    Text name = path_name_in(include->name);
    bool is_hips = text_among(name, library_row(LIBRARY_HIP)->headers);
    file->mentions_hip |= is_hips;

    if (arm_is_optional(include->arm)) return;
    file->needs_hip |= is_hips;
    file->needs_cuda |= text_among(name, "cuda_runtime.h cuda_runtime_api.h");
}

static void note_tokens(File *file, const Token *tokens, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const Token *token = &tokens[i];
        const Symbol *name = token->symbol;
        if (name) file->mentions_cuda |= name->is_cuda || name->is_cub_function || name->check;
        if (name && name->is_cuda) note_runtime(file, token);
        file->has_code |= token->mark == '{' ||
                          (token->mark == '(' && i &&
                           (i == 1 || token[-2].mark == ';' || token[-1].kind != TOKEN_NAME));
        if (token->mark == '<' && i + 2 < count)
            file->mentions_cuda |= token[1].mark == '<' && token[2].mark == '<';

        // int main(
        if (token->mark == '(' && i >= 2 && token_is(&token[-1], "main"))
            file->has_main |= !token->macro && token_among(&token[-2], "int void auto") &&
                              !arm_is_optional(token->arm);
    }
}

static void note_macro(Project *project, File *file, const Directive *directive) {
    Arena *arena = &project->arena;
    Macro *macro = macro_read(&project->symbols, directive);
    macro->file = file;
    array_push(arena, &file->macros, macro);

    Macros *namesakes = map_entry(arena, &file->macros_by_name, MAP_KEY(macro->name), Macros);
    if (!namesakes->count) array_push(arena, &macro->name->defined_in, file);
    array_push(arena, namesakes, macro);

    File body = {0};
    note_tokens(&body, macro->body.items, macro->body.count);
    file->mentions_cuda |= body.mentions_cuda;
    file->mentions_hip |= body.mentions_hip;
    file->has_code |= macro->body.count > 1;
}

static void note_using(Project *project, const File *file, Symbol *name) {
    Using using = {file, name->usings};
    if (!using.next || using.next->file != file) name->usings = arena_keep(&project->arena, using);
}

static void note_contents(Project *project, File *file, const Layout *layout) {
    file->is_like_toolkit = is_toolkit_header(file->path);
    note_tokens(file, layout->code.items, layout->code.count);

    bool is_used = false;
    array_each (token, &layout->code) {
        if (is_used && token->kind == TOKEN_NAME) note_using(project, file, token->symbol);
        is_used =
            token->kind == TOKEN_KEYWORD
                ? token_among(token, "using namespace") && (is_used || token_is(token, "using"))
                : is_used && (token->kind == TOKEN_NAME || token_is(token, "::"));
    }

    array_each (directive, &layout->directives) {
        bool is_macro = directive->kind == DIRECTIVE_DEFINE || directive->kind == DIRECTIVE_UNDEF;
        if (is_macro && directive->symbol) note_macro(project, file, directive);
        if (directive->kind != DIRECTIVE_INCLUDE) continue;
        note_runtime_header(file, directive);

        // #include "..\common\book.h"
        char *name = arena_copy(&project->arena, directive->name.bytes, directive->name.length);
        for (char *slash = name; (slash = strchr(slash, '\\'));) *slash = '/';

        Include include = {name, directive->angled, directive->position > 0, directive->begin,
                           directive->condition};
        array_push(&project->arena, &file->includes, include);
    }
}

// Visual Studio saves resource.h so, in projects whose sources are UTF-8.
static bool is_plain_utf16(Arena *arena, Project *project, Text text) {
    if (!text_starts_with(text, "\xFF\xFE") && !text_starts_with(text, "\xFE\xFF")) return false;

    Array(char) narrow = {0};
    for (size_t i = 2; i < text.length; i++)
        if (text.bytes[i]) array_push(arena, &narrow, text.bytes[i]);
    array_push(arena, &narrow, '\0');

    File file = {0};
    Tokens tokens = lex(arena, &project->symbols, (Text){narrow.items, narrow.count - 1});
    note_tokens(&file, tokens.items, tokens.count);
    return !file.mentions_cuda && !strstr(narrow.items, "#include");
}

Text project_text(Arena *arena, Project *project, File *file) {
    Text text = file->text;
    const char *fault = text.bytes ? read_refusal(text) : read_source(arena, file->path, &text);
    file->is_plain = fault && is_plain_utf16(arena, project, text);

    uint64_t hash = fault ? 0 : text_checksum(text);
    if (!file->is_read) file->hash = hash;
    if (hash != file->hash) fault = FILE_CHANGED;
    if (fault) file->fault = copy_string(&project->arena, fault);
    return file->fault ? text_of("") : text;
}

static Unit *read_unit(Project *project, File *file) {
    Arena scratch = {0};
    Text text = project_text(&scratch, project, file);
    if (text.length > HUGE_FILE) {
        cache_shrink(&project->arena, &project->units, 0);
        malloc_trim(0);
    }

    Unit *unit = unit_read(&project->symbols, file->path, text);
    arena_free(&scratch);
    if (unit->error) file->fault = copy_string(&project->arena, unit->error);
    unit->error = file->fault;

    if (!file->is_read) note_contents(project, file, &unit->layout);
    file->is_read = true;
    return unit;
}

Unit *project_hold(Project *project, File *file) {
    cache_hold(&project->arena, &project->units, &file->unit_entry);
    if (!file->unit_entry.arena) {
        file->unit = read_unit(project, file);
        file->unit_entry.arena = &file->unit->arena;
    }
    return file->unit;
}

void project_release(Project *project, File *file) {
    cache_release(&project->units, &file->unit_entry);
}

uint32_t project_line_of(Project *project, File *file, uint32_t offset) {
    uint32_t line = source_line_of(&project_hold(project, file)->source, offset);
    project_release(project, file);
    return line;
}

void project_read(Project *project, File *file) {
    if (file->is_read) return;
    project_hold(project, file);
    project_release(project, file);
}
