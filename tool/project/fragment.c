// Climbs through a file's includers, and looks at where each include stands.
#include "project/fragment.h"

#include "base/path.h"

static bool is_read_once(const Unit *unit) {
    array_each (directive, &unit->layout.directives)
        if (directive->kind == DIRECTIVE_PRAGMA && text_is(directive->name, "once")) return true;
    return unit->layout.guard;
}

// Whether the file has a guard, and every build has included it by the time of the directive.
static bool is_spent(const Scope *scope, File *file, File *includer, const Directive *late) {
    const Unit *unit = file_unit(scope->project, file);
    const Directive *each = file_unit(scope->project, includer)->layout.directives.items;
    for (bool is_guarded = is_read_once(unit); is_guarded && each < late; each++) {
        if (each->kind != DIRECTIVE_INCLUDE ||
            (arm_is_optional(each->arm) && !arm_encloses(each->arm, late->arm)))
            continue;
        Files found = scope_resolve(scope, includer, each->name, each->angled);
        Scope *early = found.count == 1 ? scope_of(scope, found.items[0]) : NULL;
        if (early && scope_reaches(early, file->path) && !scope_arm_of(early, unit)) return true;
    }
    return false;
}

// Whether the directive, which includes `start`, gets the scope's file read.
static bool brings_file(const Scope *scope, File *start, File *includer,
                        const Directive *directive) {
    Map seen = {0};
    Files queue = {0};
    array_push(scope->arena, &queue, start);
    for (size_t i = 0; i < queue.count; i++) {
        File *file = queue.items[i];
        void **slot = map_slot(scope->arena, &seen, text_of(file->path));
        if (*slot) continue;
        *slot = file;
        if (!scope_reaches(scope_of(scope, file), scope->file->path) ||
            is_spent(scope, file, includer, directive))
            continue;
        if (strcmp(file->path, scope->file->path) == 0) return true;
        Files included = file_included(scope->project, file, &scope->settings->include_dirs);
        array_each (each, &included) array_push(scope->arena, &queue, *each);
    }
    return false;
}

// Most includes open their file, which then need not be tokenized.
static bool includes_after_code(File *includer, const File *file) {
    const IncludeNames *names = file_include_names(includer);
    array_each (each, names)
        if (each->after_code && strcmp(path_name(each->name), path_name(file->path)) == 0)
            return true;
    return false;
}

static bool includes_inside_braces(const Scope *scope, File *includer, const File *file) {
    if (!includes_after_code(includer, file)) return false;
    const Unit *unit = file_unit(scope->project, includer);
    array_each (directive, &unit->layout.directives) {
        if (directive->kind != DIRECTIVE_INCLUDE ||
            !text_ends_with(directive->name, path_name(file->path)) ||
            unit_depth_at(unit, directive->begin) <= DEPTH_LINKAGE)
            continue;
        Files found = scope_resolve(scope, includer, directive->name, directive->angled);
        array_each (each, &found)
            if (strcmp((*each)->path, file->path) == 0 &&
                brings_file(scope, *each, includer, directive))
                return true;
    }
    return false;
}

bool scope_is_fragment(Scope *scope) {
    Map seen = {0};
    Files queue = {0};
    array_push(scope->arena, &queue, scope->file);
    for (size_t i = 0; i < queue.count; i++) {
        Files includers = scope_includers(scope, queue.items[i]);
        array_each (includer, &includers) {
            if (includes_inside_braces(scope, *includer, queue.items[i])) return true;
            void **slot = map_slot(scope->arena, &seen, text_of((*includer)->path));
            if (!*slot) array_push(scope->arena, &queue, *includer);
            *slot = *includer;
        }
    }
    return false;
}
