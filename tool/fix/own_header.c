// Follows a file's includes to the header of the project's macros.
#include "fix/own_header.h"

#include "base/path.h"
#include "fix/include.h"

const char *own_header_spelling(const Scope *scope) {
    const char *include = scope->settings->macros.include;
    if (!text_starts_with(text_of(include), "./")) return include;
    return path_relative(scope->arena, path_folder(scope->arena, scope->file->path),
                         path_join(scope->arena, project_root(scope->project), include));
}

typedef Array(const Directive *) Directives;

// The file's includes that lead to a file of the project, or to an outside header of this name.
static const Directives *includes_reaching(Scope *scope, const char *target) {
    static const char question = 0;
    void **note = scope_note(scope, &question, NULL, text_hash(text_of(target)));
    if (*note) return *note;
    Directives *found = *note = arena_new(scope->arena, Directives, 1);
    const Unit *unit = file_unit(scope->project, scope->file);
    array_each (directive, &unit->layout.directives) {
        if (directive->kind != DIRECTIVE_INCLUDE) continue;
        bool reaches = text_is(directive->name, target);
        Files files = scope_resolve(scope, scope->file, directive->name, directive->angled);
        array_each (file, &files)
            reaches |= target[0] == '/' ? scope_reaches(scope_of(scope, *file), target)
                                        : scope_includes(scope_of(scope, *file), path_name(target));
        if (reaches) array_push(scope->arena, found, directive);
    }
    return found;
}

static bool is_reached(Scope *scope, const Site *site, const char *target) {
    const Directives *includes = includes_reaching(scope, target);
    array_each (include, includes)
        if (include_covers(*include, site)) return true;
    return false;
}

bool own_header_is_reached(Scope *scope, const Site *site, const Unit *unit) {
    return strcmp(unit->source.path, scope->file->path) == 0 ||
           is_reached(scope, site, unit->source.path);
}

static bool is_defined_elsewhere(Scope *scope, const Scope *header, Text name) {
    const Macros *macros = scope_macros(scope, name);
    array_each (macro, macros)
        if (!scope_reaches(header, (*macro)->unit->source.path) &&
            !arm_is_optional((*macro)->directive->arm))
            return true;
    const Declarations *declarations = scope_declarations(scope, name);
    array_each (each, declarations)
        if ((*each)->body && !(*each)->is_scoped &&
            !scope_reaches(header, (*each)->unit->source.path))
            return true;
    return false;
}

// Projects copy their checking code from file to file, and a second copy would be a redefinition.
static bool clashes(Scope *scope, Scope *header) {
    static const char question = 0;
    void **note = scope_note(scope, &question, header, 0);
    if (*note) return *(bool *)*note;
    bool *clash = *note = arena_new(scope->arena, bool, 1);
    *clash = scope_reaches(header, scope->file->path);
    array_each (file, &header->own) {
        const Unit *unit = file_unit(scope->project, *file);
        array_each (macro, &unit->macros)
            if (!arm_is_optional((*macro)->directive->arm))
                *clash |= is_defined_elsewhere(scope, header, (*macro)->directive->name);
        for (size_t i = 0; unit->views.count && i < unit->views.items[0]->bodies.count; i++) {
            const Body *body = unit->views.items[0]->bodies.items[i];
            if (body->kind == BODY_FUNCTION && body->name >= 0 && !body->host->in_class &&
                !body->host->in_namespace)
                *clash |= is_defined_elsewhere(scope, header, body->code->tokens[body->name].text);
        }
    }
    return *clash;
}

// The project's header may need the toolkit, which a build without the site's #if arm may lack.
static bool suits_every_build(const Scope *scope, const Site *site, const char *include) {
    const char *suffix = path_suffix(scope->file->path);
    if (text_among(text_of(suffix), ".cu .cuh .CU .CUH")) return true;
    SourceKind kind = source_kind(scope->file->path);
    bool is_c = kind == SOURCE_C || kind == SOURCE_C_HEADER;
    return !arm_is_optional(site->code->tokens[site->range.begin].arm) &&
           strcmp(path_suffix(include), ".cuh") != 0 &&
           !(is_c && source_kind(include) == SOURCE_CXX_HEADER);
}

OwnHeader own_header_for(Scope *scope, const Site *site) {
    if (!scope->settings->macros.include) return (OwnHeader){0};
    Text name = text_of(own_header_spelling(scope));
    bool angled = name.length > 2 && name.bytes[0] == '<';
    if (angled) name = text_slice(name, 1, name.length - 1);
    const char *bare = arena_copy(scope->arena, name.bytes, name.length);
    Files files = scope_resolve(scope, scope->file, name, angled);
    if (text_ends_with(text_of(scope->file->path), path_join(scope->arena, "/", bare)))
        return (OwnHeader){0};
    // A path from the root that leads nowhere is a mistake; any other name may be an installed
    // header.
    if (!files.count && text_starts_with(text_of(scope->settings->macros.include), "./"))
        return (OwnHeader){0};
    OwnHeader header = {.scope = files.count ? scope_of(scope, files.items[0]) : NULL};
    header.is_reached = is_reached(scope, site, files.count ? files.items[0]->path : bare);
    header.is_usable = header.is_reached || (suits_every_build(scope, site, bare) &&
                                             !(header.scope && clashes(scope, header.scope)));
    return header;
}
