// Looks a name up as C++ would, by the names of classes and namespaces alone.
#include "names/visible.h"

// Aliases and base classes are followed this far, since they may form a circle.
enum { CHAIN_LIMIT = 16 };

static bool declares(const File *file, const Symbol *name) {
    return map_get(&file->outline->by_name, MAP_KEY(name)) != NULL;
}

static void read_outlines(Scope *scope) {
    scope->has_outlines = true;
    array_each (way, &scope->ways) outline_of(scope->project, (*way)->file);
}

// `using namespace gpu;` or `using gpu::clear;`, anywhere in a file in sight
static bool is_used(Scope *scope, const Symbol *owner) {
    void **slot = map_slot(scope->arena, &scope->used, MAP_KEY(owner));
    if (*slot) return *(bool *)*slot;

    bool *is_found = *slot = arena_new(scope->arena, bool, 1);
    for (const Using *each = owner->usings; each && !*is_found; each = each->next)
        *is_found = scope_way(scope, each->file) != NULL;
    return *is_found;
}

const Namesakes *namesakes_of(Scope *scope, const Symbol *name) {
    static const Namesakes none = {0};
    if (!scope->has_outlines) read_outlines(scope);
    if (!name || !name->declared_in.count) return &none;

    Arena *arena = scope->arena;
    void **slot = map_slot(arena, &scope->declarations, MAP_KEY(name));
    if (*slot) return *slot;
    Namesakes *found = *slot = arena_new(arena, Namesakes, 1);

    Ways ways = scope_select(scope, &name->declared_in, declares, name);
    array_each (way, &ways) {
        const Declarations *there = map_get(&(*way)->file->outline->by_name, MAP_KEY(name));
        array_each (each, there) {
            const Symbol *owner = owner_of(*each);
            Declarations *owned = map_entry(arena, &found->by_owner, MAP_KEY(owner), Declarations);
            array_push(arena, owned, *each);
            array_push(arena, &found->all, *each);
        }
    }
    array_each (each, &found->all)
        if (!(*each)->in_class && !is_class(scope, owner_of(*each)))
            array_push(arena, &found->free, *each);
    return found;
}

bool is_class(Scope *scope, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->all)
        if ((*each)->kind == DECLARED_CLASS) return true;
    return false;
}

static Declarations owned_by(const Namesakes *namesakes, const Symbol *owner) {
    const Declarations *owned = map_get(&namesakes->by_owner, MAP_KEY(owner));
    return owned ? *owned : (Declarations){0};
}

// The class itself, then its bases, the nearest first.
static size_t lineage_of(Scope *scope, const Symbol *class, const Symbol *lineage[CHAIN_LIMIT]) {
    size_t count = 0;
    lineage[count++] = class;
    for (size_t i = 0; i < count; i++) {
        const Namesakes *namesakes = namesakes_of(scope, lineage[i]);
        array_each (each, &namesakes->all)
            array_each (base, &(*each)->bases)
                if (count < CHAIN_LIMIT && *base != lineage[i]) lineage[count++] = *base;
    }
    return count;
}

bool inherits(Scope *scope, const Symbol *class, const Symbol *base) {
    const Symbol *lineage[CHAIN_LIMIT];
    for (size_t i = lineage_of(scope, class, lineage); i-- > 1;)
        if (lineage[i] == base) return true;
    return false;
}

Declarations visible_members(Scope *scope, const Symbol *name, const Symbol *class) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    Declarations found = owned_by(namesakes, class);
    if (found.count || namesakes->all.count == namesakes->free.count) return found;

    const Symbol *lineage[CHAIN_LIMIT];
    size_t count = lineage_of(scope, class, lineage);
    for (size_t i = 1; i < count && !found.count; i++) found = owned_by(namesakes, lineage[i]);
    return found;
}

static Visible qualified_names(Scope *scope, const Symbol *name, const Symbol *qualifier,
                               const Nest *nest) {
    Declarations found = visible_members(scope, name, qualifier);
    if (found.count) return (Visible){found, true};

    // using Base = Buffer<T>;
    const Namesakes *aliases = namesakes_of(scope, qualifier);
    Visible meant = aliases->all.count ? visible_names(scope, qualifier, NULL, nest) : (Visible){0};
    array_each (each, &meant.declarations)
        if ((*each)->kind == DECLARED_ALIAS && !found.count)
            found = visible_members(scope, name, (*each)->type.name);
    if (found.count) return (Visible){found, meant.is_sure};

    bool is_known =
        is_class(scope, qualifier) || symbol_among(qualifier, "std thrust cub at torch c10 boost");
    return is_known ? (Visible){0} : (Visible){namesakes_of(scope, name)->all, false};
}

Visible visible_names(Scope *scope, const Symbol *name, const Symbol *qualifier, const Nest *nest) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    if (!namesakes->all.count) return (Visible){0};
    if (qualifier) return qualified_names(scope, name, qualifier, nest);

    for (; nest; nest = nest->outer) {
        Declarations found = visible_members(scope, name, nest->name);
        if (found.count && nest->name != name) return (Visible){found, true};
    }
    Declarations global = owned_by(namesakes, NULL);
    if (global.count == namesakes->free.count) return (Visible){global, true};

    Declarations found = {0};
    array_each (each, &namesakes->free) {
        const Symbol *owner = owner_of(*each);
        if (!owner || is_used(scope, owner)) array_push(scope->arena, &found, *each);
    }
    return (Visible){found, true};
}

static Library library_named(Type type) {
    if (type.is_pointer || type.is_reference || !type.name) return LIBRARY_NONE;
    if (symbol_among(type.qualifier, "cutlass") && symbol_among(type.name, "Status"))
        return LIBRARY_CUTLASS;
    return type.name->status_type;
}

static Type follow_aliases(Scope *scope, Type type, const Nest *nest, int *fuel,
                           bool *may_be_void) {
    *may_be_void |= symbol_among(type.name, "void") && !type.is_pointer;
    if (!type.name || type.name->is_keyword || library_named(type)) return type;

    Visible visible = visible_names(scope, type.name, type.qualifier, nest);
    Type best = type;
    array_each (each, &visible.declarations) {
        if ((*each)->kind == DECLARED_CLASS) return type;
        if ((*each)->kind != DECLARED_ALIAS || --*fuel < 0) continue;

        Type meant = (*each)->type;
        meant.is_pointer |= type.is_pointer;
        meant.is_reference |= type.is_reference;
        meant = follow_aliases(scope, meant, (*each)->nest, fuel, may_be_void);

        // An alias that builds for both vendors is judged as CUDA's.
        bool is_for_cuda = library_named(best) == LIBRARY_HIP && library_named(meant);
        if (!library_named(best) || is_for_cuda) best = meant;
    }
    return best;
}

Type type_resolve(Scope *scope, Type type, const Nest *nest) {
    return follow_aliases(scope, type, nest, &(int){CHAIN_LIMIT}, &(bool){false});
}

bool type_may_be_void(Scope *scope, Type type, const Nest *nest) {
    bool may_be_void = false;
    follow_aliases(scope, type, nest, &(int){CHAIN_LIMIT}, &may_be_void);
    return may_be_void;
}

Library type_library(Scope *scope, Type type, const Nest *nest) {
    if (type.is_pointer || type.is_reference) return LIBRARY_NONE;
    return library_named(type_resolve(scope, type, nest));
}

bool takes_status(Scope *scope, const Declaration *function) {
    array_each (each, &function->parameters) {
        Type type = *each;
        type.is_reference &= !type.is_const;
        if (type_library(scope, type, function->nest)) return true;
    }
    return false;
}
