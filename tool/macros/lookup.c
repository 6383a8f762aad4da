// Orders a name's definitions, and walks back from a place until one is sure to hold.
#include "macros/lookup.h"

static bool defines(const File *file, const Symbol *name) {
    return map_get(&file->macros_by_name, MAP_KEY(name)) != NULL;
}

static int compare_definitions(const void *a, const void *b) {
    const Definition *first = a;
    const Definition *second = b;
    if (first->offset != second->offset) return first->offset < second->offset ? -1 : 1;
    if (first->way != second->way) return first->way->order < second->way->order ? -1 : 1;
    return first->macro->begin < second->macro->begin ? -1 : 1;
}

const Definitions *definitions_of(Scope *scope, const Symbol *name) {
    static const Definitions none = {0};
    if (!name->defined_in.count) return &none;
    void **slot = map_slot(scope->arena, &scope->definitions, MAP_KEY(name));
    if (*slot) return *slot;
    Definitions *all = *slot = arena_new(scope->arena, Definitions, 1);

    Ways ways = scope_select(scope, &name->defined_in, defines, name);
    array_each (each, &ways) {
        const Way *way = *each;
        const Macros *macros = map_get(&way->file->macros_by_name, MAP_KEY(name));
        array_each (macro, macros) {
            // An includer may undefine a name after it has included this file.
            if (way->is_borrowed && (*macro)->is_undefinition) continue;

            const Condition *condition =
                condition_and(&scope->project->symbols, way->condition, (*macro)->condition, NULL);
            uint32_t offset = way->file == scope->file ? (*macro)->begin : way->offset;
            array_push(scope->arena, all, (Definition){*macro, way, condition, offset});
        }
    }
    array_sort(all, compare_definitions);
    return all;
}

MacroTraits macro_traits(Scope *scope, const Symbol *name) {
    MacroTraits own = {name->is_cuda || name->is_cub_function || name->check, 1};
    const Definitions *all = definitions_of(scope, name);
    if (!all->count) return own;

    void **slot = map_slot(scope->arena, &scope->macro_traits, MAP_KEY(name));
    if (*slot) return *(MacroTraits *)*slot;
    MacroTraits *traits = *slot = arena_keep(scope->arena, own);

    array_each (each, all) {
        const Tokens *body = &each->macro->body;
        size_t size = 0;
        array_each (token, body) {
            MacroTraits part = token->symbol && token->symbol != name
                                   ? macro_traits(scope, token->symbol)
                                   : (MacroTraits){false, 1};
            part.mentions_cuda |= token->mark == '<' && token + 2 <= array_last(body) &&
                                  token[1].mark == '<' && token[2].mark == '<';
            own.mentions_cuda |= part.mentions_cuda;
            size += part.size;
        }
        if (size > own.size) own.size = size < UINT32_MAX ? size : UINT32_MAX;
    }
    return *traits = own;
}

static size_t count_before(const Definitions *all, uint32_t offset) {
    size_t low = 0;
    size_t high = all->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (all->items[middle].offset <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

InForce definitions_at(Arena *arena, Scope *scope, const Symbol *name, uint32_t offset,
                       const Condition *given) {
    const Definitions *all = definitions_of(scope, name);
    InForce found = {0};

    for (size_t i = count_before(all, offset); i-- > 0;) {
        const Definition *each = &all->items[i];
        if (conditions_exclude(each->condition, given)) continue;
        bool is_sure = !each->way->is_doubtful && condition_follows(each->condition, given);

        if (each->macro->is_undefinition) {
            if (is_sure && (offset != ANYWHERE || found.possible.count)) break;
            continue;
        }

        // `#ifndef NAME` gives way to an earlier definition.
        while (is_sure && found.possible.count && array_last(&found.possible)->macro->is_fallback)
            found.possible.count--;
        array_push(arena, &found.possible, *each);
        found.is_certain |= is_sure;
        if (is_sure && !each->macro->is_fallback) break;
    }
    return found;
}
