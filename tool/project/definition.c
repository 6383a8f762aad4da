// Finds the bodies of a function, tokenizing as few files as it can.
#include "project/scope.h"

#include "base/path.h"
#include "syntax/expression.h"

typedef struct {
    Scope *scope;
    Text name;
    uint64_t hash;
    Definitions *found;
    bool is_defined; // perhaps by a file that was not worth reading
} Search;

static bool is_static(const Declaration *declaration) {
    for (int i = declaration->type.begin; i < declaration->type.end; i++)
        if (token_is(&declaration->code->tokens[i], "static")) return true;
    return false;
}

static bool reaches_cuda(const Scope *scope) {
    array_each (file, &scope->own)
        if (file_traces(*file)->mentions_cuda) return true;
    return false;
}

static void add_bodies(Search *search, File *file, Scope *context) {
    Scope *scope = search->scope;
    const Declarations *all =
        map_get(&file_unit(scope->project, file)->declarations_by_name, search->name);
    for (size_t i = 0; all && i < all->count; i++) {
        const Declaration *each = all->items[i];
        bool is_private = each->body && each->body->kind == BODY_LAMBDA
                              ? file != scope->file
                              : context != scope && is_static(each);
        if (!each->body || is_private) continue;
        array_push(scope->arena, search->found, (Definition){each, context});
        search->is_defined = true;
    }
}

static void search_in_sight(Search *search, const Files *files) {
    Scope *scope = search->scope;
    array_each (each, files) {
        File *file = *each;
        if (file != scope->file &&
            !outline_may_have(file_outline(file), NAME_DEFINED, search->hash))
            continue;
        // A header may call the reader that another header in sight defines.
        if (file == scope->file || scope_traces(scope)->mentions_last_error ||
            scope->settings->readers.count || reaches_cuda(scope_of(scope, file)))
            add_bodies(search, file, scope);
        else
            search->is_defined = true;
    }
}

static bool ends_result_type(const Token *token) {
    return ends_type(token) || token_among(token, "* extern static inline");
}

// `void a(), name();`, `EXTERN(void name();)` or `using n::name;`
static bool is_declared_in(const Statement *statement, Text name) {
    const Token *tokens = statement->body->code->tokens;
    Range range = statement->range;
    if (token_is(&tokens[range.begin], "using"))
        return text_equal(tokens[range.end - 1].text, name) &&
               token_is(&tokens[range.end - 2], "::") && !token_is(&tokens[range.end - 3], "std");
    for (const Token *token = &tokens[range.begin + 1]; token < &tokens[range.end]; token++)
        if (token[1].mark == '(' && token->statement == statement &&
            text_equal(token->text, name) &&
            (ends_result_type(&token[-1]) ||
             (token[-1].mark == ',' && token->parent < range.begin)))
            return true;
    return false;
}

static bool is_declared_outside_functions(const Code *code, Text name) {
    array_each (body, &code->bodies) {
        if (body_function(*body)->kind != BODY_FILE) continue;
        array_each (each, &(*body)->statements)
            if ((*each)->kind == STATEMENT_SIMPLE && is_declared_in(*each, name)) return true;
    }
    return false;
}

static bool is_declared_by(const Directive *define, Text name) {
    const Token *operands = define->operands;
    for (int i = 1; i + 1 < define->operand_count; i++)
        if (text_equal(operands[i].text, name) && operands[i + 1].mark == '(' &&
            ends_result_type(&operands[i - 1]))
            return true;
    return false;
}

// The unit lists plain declarations. A list of declarators, a `using` or a macro can hold more.
static bool may_declare(const Unit *unit, Text name) {
    const Declarations *plain = map_get(&unit->declarations_by_name, name);
    for (size_t i = 0; plain && i < plain->count; i++)
        if (!plain->items[i]->is_alias && !plain->items[i]->body) return true;
    if (plain) return false;
    array_each (view, &unit->views)
        if (is_declared_outside_functions(*view, name)) return true;
    array_each (macro, &unit->macros)
        if (is_declared_by((*macro)->directive, name)) return true;
    return false;
}

// An outline takes some calls for declarations, and a search for `printf` would read the whole
// tree.
static const File *find_declaring(const Search *search, const Files *files) {
    array_each (file, files)
        if (outline_may_have(file_outline(*file), NAME_DECLARED, search->hash) &&
            may_declare(file_unit(search->scope->project, *file), search->name))
            return *file;
    return NULL;
}

static void search_outwards(Search *search, const char *start) {
    Scope *scope = search->scope;
    const char *searched = start;
    Files unread = {0};
    while (!search->is_defined && strcmp(searched, project_root(scope->project)) != 0 &&
           searched[1]) {
        const char *folder = path_folder(scope->arena, searched);
        Files files = project_files_in(scope->project, scope->arena, folder);
        array_each (each, &files) {
            File *file = *each;
            if (path_within(searched, file->path)) continue;
            bool may_spell = file_may_spell(file, search->name);
            if (file->fault) array_push(scope->arena, &unread, file);
            if (!may_spell || !outline_may_have(file_outline(file), NAME_DEFINED, search->hash) ||
                map_get(&scope->members, text_of(file->path)))
                continue;
            Scope *context = scope_of(scope, file);
            if (reaches_cuda(context))
                add_bodies(search, file, context);
            else
                search->is_defined = true;
        }
        searched = folder;
    }
    if (search->is_defined) return;
    array_each (file, &unread) array_push(scope->arena, &scope->family->unread, *file);
}

const Definitions *scope_definitions(Scope *scope, Text name) {
    void **slot = map_slot(scope->arena, &scope->definitions, name);
    if (*slot) return *slot;
    Search search = {scope, name, text_hash(name), arena_new(scope->arena, Definitions, 1), false};
    *slot = search.found;
    const Files *borrowed = scope_borrowed(scope);
    search_in_sight(&search, &scope->own);
    if (!search.is_defined) search_in_sight(&search, borrowed);
    if (search.is_defined) return search.found;
    const File *declaring = find_declaring(&search, &scope->own);
    if (!declaring) declaring = find_declaring(&search, borrowed);
    if (declaring) search_outwards(&search, declaring->path);
    return search.found;
}
