// Each symbol has a list of the regions and macros that spell it, in the files searched so far.
#include "macros/users.h"

// A shorter part of a pasted name, like `_t`, would lead to most files.
enum { SHORTEST_PART = 3 };

typedef struct Mention {
    Region *region;     // or else
    const Macro *macro; // whose body spells it
    const struct Mention *next;
} Mention;

static void note_mentions(Arena *arena, const Tokens *tokens, Mention where) {
    array_each (token, tokens) {
        if (token->kind != TOKEN_NAME) continue;
        where.next = token->symbol->mentions;
        bool is_known =
            where.next && where.next->region == where.region && where.next->macro == where.macro;
        if (!is_known) token->symbol->mentions = arena_keep(arena, where);
    }
}

static void list_mentions(Project *project, File *file) {
    if (file->has_mentions) return;
    file->has_mentions = true;

    Arena scratch = {0};
    project_hold(project, file);
    const Regions *regions = regions_of(project, file);
    array_each (region, &regions->all) {
        Tokens tokens = region_tokens(&scratch, *region);
        note_mentions(&project->arena, &tokens, (Mention){.region = *region});
    }
    project_release(project, file);
    arena_free(&scratch);

    array_each (macro, &file->macros)
        note_mentions(&project->arena, &(*macro)->body, (Mention){.macro = *macro});
}

static File *file_of(const Mention *mention) {
    return mention->region ? mention->region->file : mention->macro->file;
}

static Files search_area(Arena *arena, Project *project, Area area, const Symbol *name) {
    Files files = area.folder ? files_mentioning(arena, project, area, name->text) : (Files){0};
    array_each (file, &files) list_mentions(project, *file);
    return files;
}

static int compare_regions(const void *a, const void *b) {
    const Region *first = *(Region *const *)a;
    const Region *second = *(Region *const *)b;
    if (first->file != second->file) return strcmp(first->file->path, second->file->path);
    if (first->view != second->view) return first->view < second->view ? -1 : 1;
    return first->tokens.begin != second->tokens.begin ? first->tokens.begin - second->tokens.begin
                                                       : first->is_outline - second->is_outline;
}

static bool pastes(const Macro *macro, const Symbol *part, bool is_start) {
    const Tokens *body = &macro->body;
    for (size_t i = 1; i + 1 < body->count; i++) {
        const Token *operand = &body->items[is_start ? i - 1 : i + 1];
        if (token_is(&body->items[i], "##") && operand->symbol == part &&
            macro_parameter(macro, operand) < 0)
            return true;
    }
    return false;
}

typedef struct {
    Arena *arena;
    Project *project;
    File *home;
    Area area;
    Symbols names; // whose mentions may lead to a use
    Map seen;      // those, and the regions found
} Search;

static bool is_searched(const Search *search, const File *file) {
    return file == search->home ||
           (search->area.folder && file->is_listed && area_holds(search->area, file));
}

static void add_name(Search *search, Symbol *name) {
    if (map_add(search->arena, &search->seen, MAP_KEY(name)))
        array_push(search->arena, &search->names, name);
}

static void add_pasting_macros(Search *search, Text part, bool is_start) {
    Project *project = search->project;
    Files files = search->area.folder ? files_pasting(search->arena, project, search->area, part)
                                      : (Files){0};
    array_each (file, &files) list_mentions(project, *file);

    const Symbol *symbol = map_get(&project->symbols.symbols, part);
    for (const Mention *each = symbol ? symbol->mentions : NULL; each; each = each->next)
        if (each->macro && is_searched(search, each->macro->file) &&
            pastes(each->macro, symbol, is_start))
            add_name(search, each->macro->name);
}

// `launch_float` may be made by `launch_##type`, `name##_float` or `JOIN(launch_, float)`.
static void add_parts(Search *search, Text name) {
    for (size_t length = SHORTEST_PART; length < name.length; length++) {
        Text start = text_slice(name, 0, length);
        add_pasting_macros(search, start, true);
        add_pasting_macros(search, text_slice(name, name.length - length, name.length), false);
        if (text_ends_with(start, "_"))
            add_name(search, symbol_of(&search->project->symbols, start));
    }
}

RegionList regions_using(Arena *arena, Project *project, File *home, Area area, Symbol *name) {
    RegionList found = {0};
    Search search = {.arena = arena, .project = project, .home = home, .area = area};
    list_mentions(project, home);
    add_name(&search, name);
    add_parts(&search, name->text);

    for (size_t i = 0; i < search.names.count; i++) {
        const Symbol *next = search.names.items[i];
        search_area(arena, project, area, next);
        for (const Mention *each = next->mentions; each; each = each->next) {
            if (!is_searched(&search, file_of(each))) continue;

            if (each->macro)
                add_name(&search, each->macro->name);
            else if (map_add(arena, &search.seen, MAP_KEY(each->region)))
                array_push(arena, &found, each->region);
        }
    }
    array_sort(&found, compare_regions);
    return found;
}

Files files_declaring(Arena *arena, Project *project, Area area, const Symbol *name) {
    Files candidates = search_area(arena, project, area, name);
    Map declaring = {0};
    for (const Mention *each = name->mentions; each; each = each->next) {
        const File *file = file_of(each);
        if (each->macro || each->region->is_outline) map_add(arena, &declaring, MAP_KEY(file));
    }

    Files found = array_emptied(candidates);
    array_each (file, &candidates)
        if ((*file)->fault || map_get(&declaring, MAP_KEY(*file))) array_push(arena, &found, *file);
    return found;
}
