// Each symbol has a list of the regions and macros that spell it, in the files searched so far.
#include "macros/users.h"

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

RegionList regions_using(Arena *arena, Project *project, File *home, Area area, Symbol *name) {
    RegionList found = {0};
    Symbols names = {0};
    Map seen = {0};
    array_push(arena, &names, name);
    list_mentions(project, home);

    for (size_t i = 0; i < names.count; i++) {
        search_area(arena, project, area, names.items[i]);
        for (const Mention *each = names.items[i]->mentions; each; each = each->next) {
            const File *file = file_of(each);
            if (file != home && !(area.folder && file->is_listed && area_holds(area, file)))
                continue;

            if (each->region && map_add(arena, &seen, MAP_KEY(each->region)))
                array_push(arena, &found, each->region);
            if (each->macro && map_add(arena, &seen, MAP_KEY(each->macro->name)))
                array_push(arena, &names, each->macro->name);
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
