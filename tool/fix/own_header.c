// Follows a file's includes to the header of the project's macros.
#include "fix/own_header.h"

#include "base/path.h"
#include "fix/include.h"
#include "macros/lookup.h"
#include "names/visible.h"

typedef Array(const Directive *) Directives;

const char *own_header_spelling(const Fixer *fixer) {
    const char *include = fixer->settings->macros.include;
    if (!text_starts_with(text_of(include), "./")) return include;

    const char *path = path_join(fixer->arena, fixer->scope->project->root, include);
    return path_relative(fixer->arena, path_folder(fixer->arena, fixer->scope->file->path), path);
}

// `target` is the path of one of the project's files, or the name of a header from outside.
static bool leads_to(Fixer *fixer, File *start, const char *target) {
    Project *project = fixer->scope->project;
    Arena scratch = {0};
    Scope *scope = scope_hold_own(&scratch, project, start);
    bool leads = target[0] == '/' ? scope_reaches(scope, project_find(project, target))
                                  : scope_includes(scope, path_name(target));
    scope_release(scope);
    arena_free(&scratch);
    return leads;
}

static const Directives *includes_reaching(Fixer *fixer, const char *target) {
    void **slot = map_slot(fixer->arena, &fixer->includes_reaching, text_of(target));
    if (*slot) return *slot;
    Directives *found = *slot = arena_new(fixer->arena, Directives, 1);

    const File *file = fixer->scope->file;
    for (size_t i = 0; i < file->includes.count; i++) {
        bool reaches = strcmp(file->includes.items[i].name, target) == 0;
        array_each (each, &file->included[i]) reaches = reaches || leads_to(fixer, *each, target);
        if (reaches)
            array_push(
                fixer->arena, found,
                layout_directive_at(&fixer->scope->unit->layout, file->includes.items[i].offset));
    }
    return found;
}

static bool is_reached(Fixer *fixer, const Site *site, const char *target) {
    const Directives *includes = includes_reaching(fixer, target);
    array_each (include, includes)
        if (include_covers(*include, site)) return true;
    return false;
}

bool file_is_reached(Fixer *fixer, const Site *site, const File *file) {
    return file == fixer->scope->file || is_reached(fixer, site, file->path);
}

static bool is_defined_elsewhere(Scope *scope, const Scope *header, const Symbol *name) {
    const Definitions *definitions = definitions_of(scope, name);
    array_each (each, definitions) {
        const Macro *macro = each->macro;
        if (!scope_reaches(header, macro->file) && !macro->condition && !macro->is_fallback &&
            !macro->is_undefinition)
            return true;
    }

    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->free)
        if ((*each)->has_body && !(*each)->nest && !scope_reaches(header, (*each)->file))
            return true;
    return false;
}

// Projects copy their checking code from file to file, and a second copy would be a redefinition.
static bool clashes(Scope *scope, const Scope *header) {
    if (scope_reaches(header, scope->file)) return true;

    array_each (way, &header->ways) {
        array_each (macro, &(*way)->file->macros) {
            bool is_always =
                !(*macro)->condition && !(*macro)->is_fallback && !(*macro)->is_undefinition;
            if (is_always && is_defined_elsewhere(scope, header, (*macro)->name)) return true;
        }

        const Outline *outline = outline_of(scope->project, (*way)->file);
        array_each (each, &outline->all)
            if ((*each)->has_body && !(*each)->nest &&
                is_defined_elsewhere(scope, header, (*each)->name))
                return true;
    }
    return false;
}

// The project's header may need the toolkit, which a build without the site's #if arm may lack.
static bool suits_every_build(const char *path, const Site *site, const char *include) {
    if (text_among(text_of(path_suffix(path)), ".cu .cuh .CU .CUH")) return true;
    if (arm_is_optional(site->placement.arm) || strcmp(path_suffix(include), ".cuh") == 0)
        return false;

    bool is_c = source_kind(path) == SOURCE_C || source_kind(path) == SOURCE_C_HEADER;
    return !is_c || source_kind(include) != SOURCE_CXX_HEADER;
}

OwnHeader own_header_for(Fixer *fixer, const Site *site) {
    const char *include = fixer->settings->macros.include;
    if (!include) return (OwnHeader){0};

    Scope *scope = fixer->scope;
    const char *name = own_header_spelling(fixer);
    bool angled = name[0] == '<';
    if (angled) name = arena_copy(fixer->arena, name + 1, strlen(name) - 2);
    if (text_ends_with(text_of(scope->file->path), path_join(fixer->arena, "/", name)))
        return (OwnHeader){0};

    // A path from the root that leads nowhere is a mistake; any other name may be an installed
    // header.
    Files files = include_resolve(fixer->arena, scope->project, scope->file, name, angled);
    if (!files.count && text_starts_with(text_of(include), "./")) return (OwnHeader){0};

    if (files.count && !fixer->header_scope) {
        fixer->header_scope = scope_hold_own(fixer->arena, scope->project, files.items[0]);
        fixer->header_clashes = clashes(scope, fixer->header_scope);
    }
    bool reached = is_reached(fixer, site, files.count ? files.items[0]->path : name);
    bool can_be_added = suits_every_build(scope->file->path, site, name) && !fixer->header_clashes;
    return (OwnHeader){fixer->header_scope, reached, reached || can_be_added};
}
