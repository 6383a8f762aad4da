// Follows a file's includes to the header of the project's macros.
#include "fix/own_header.h"

#include "base/path.h"
#include "fix/include_line.h"
#include "fix/pytorch.h"
#include "macros/lookup.h"
#include "names/visible.h"

typedef Array(const Directive *) Directives;

// One that starts with "./" is a path from the project's root, and is spelled relative to the file.
static const char *spelling_of_settings(const Fixer *fixer) {
    const char *include = fixer->settings->macros.include;
    if (!text_starts_with(text_of(include), "./")) return include;

    const char *path = path_join(fixer->arena, fixer->scope->project->root, include);
    return path_relative(fixer->arena, path_folder(fixer->arena, fixer->scope->file->path), path);
}

static bool includes_outside(const Scope *scope, const char *name) {
    array_each (way, &scope->ways)
        array_each (include, &(*way)->file->includes)
            if (strcmp(strchr(name, '/') ? include->name : path_name(include->name), name) == 0)
                return true;
    return false;
}

// `target` is the path of one of the project's files, or the name of a header from outside.
static bool leads_to(Fixer *fixer, File *start, const char *target) {
    Project *project = fixer->scope->project;
    Arena scratch = {0};
    Scope *scope = scope_of_includes(&scratch, project, start);
    bool leads = target[0] == '/' ? scope_reaches(scope, project_find(project, target))
                                  : includes_outside(scope, target);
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

bool outside_header_is_reached(Fixer *fixer, const Site *site, const char *name) {
    return is_reached(fixer, site, name);
}

bool file_comes_with_includers(Fixer *fixer, const File *file) {
    Project *project = fixer->scope->project;
    File *own = fixer->scope->file;
    if (!source_is_header(own->path) || strstr(own->path + strlen(project->root), "/include/"))
        return false;

    Arena scratch = {0};
    Files includers = file_includers(&scratch, project, (Area){project->root}, own);
    bool comes = includers.count;
    array_each (includer, &includers) {
        const Scope *scope = scope_of_includes(&scratch, project, *includer);
        const Way *first = scope_way(scope, file);
        const Way *second = scope_way(scope, own);
        comes &= first && second && first->order < second->order &&
                 condition_follows(first->condition, second->condition);
    }
    arena_free(&scratch);
    return comes;
}

// nvcc and hipcc read the runtime's header first of all, and every other library's brings it too.
bool library_is_included_before(Fixer *fixer, Library library, uint32_t offset) {
    if (library_has_slot(library) && file_is_for_cuda_compiler(fixer->scope->file->path))
        return true;

    const char *prefix = library_row(library)->prefix;
    Text word = text_take_word(&prefix);
    array_each (way, &fixer->scope->ways)
        array_each (include, &(*way)->file->includes) {
            uint32_t at = (*way)->file == fixer->scope->file ? include->offset : (*way)->offset;
            const char *name = path_name(include->name);
            bool is_its =
                library == LIBRARY_DRIVER
                    ? strcmp(name, "cuda.h") == 0
                    : strncmp(name, word.bytes,
                              library == LIBRARY_RUNTIME ? strlen("cu") : word.length) == 0 &&
                          strcmp(name, "cuda.h") != 0;
            is_its |= text_starts_with(text_of(name), "cusolverSp") &&
                      (library == LIBRARY_CUSPARSE || library == LIBRARY_CUBLAS);
            if (is_its && (include->angled || is_toolkit_header(name)) && at <= offset &&
                !(*way)->is_borrowed)
                return true;
        }
    return false;
}

static bool have_same_body(const Macro *a, const Macro *b) {
    bool are_same = a->body.count == b->body.count && a->has_parameters == b->has_parameters;
    for (size_t i = 0; are_same && i < a->body.count; i++)
        are_same = text_equal(a->body.items[i].text, b->body.items[i].text);
    return are_same;
}

// `twin` is the header's macro of this name, which may be defined again in the same words; or NULL.
static bool is_defined_elsewhere(Scope *scope, const Scope *header, const Symbol *name,
                                 const Macro *twin) {
    const Definitions *definitions = definitions_of(scope, name);
    array_each (each, definitions) {
        const Macro *macro = each->macro;
        if (twin && have_same_body(macro, twin)) continue;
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
        if (scope_reaches(scope, (*way)->file)) continue;
        array_each (macro, &(*way)->file->macros) {
            bool is_always =
                !(*macro)->condition && !(*macro)->is_fallback && !(*macro)->is_undefinition;
            if (is_always && is_defined_elsewhere(scope, header, (*macro)->name, *macro))
                return true;
        }

        const Outline *outline = outline_of(scope->project, (*way)->file);
        array_each (each, &outline->all)
            if ((*each)->has_body && !(*each)->nest &&
                is_defined_elsewhere(scope, header, (*each)->name, NULL))
                return true;
    }
    return false;
}

// The project's header may need the toolkit, which a build without the site's #if arm may lack.
static bool suits_every_build(const char *path, const Site *site, const char *include) {
    if (file_is_for_cuda_compiler(path)) return true;
    if (arm_is_optional(site->placement.arm) || strcmp(path_suffix(include), ".cuh") == 0)
        return false;

    bool is_c = source_kind(path) != SOURCE_CXX && source_kind(path) != SOURCE_CXX_HEADER;
    return !is_c || source_kind(include) != SOURCE_CXX_HEADER;
}

static const char CLASHES[] = "its header defines names that this file defines too";
static const char NOT_IN_SIGHT[] = "its header is not included here";

// Fills in the scope, and the fault if the header cannot stand beside what the file has or gains.
static void try_header(Fixer *fixer, File *file, OwnHeader *header) {
    TrialHeader *trial = NULL;
    array_each (each, &fixer->headers)
        if (each->scope->file == file) trial = each;
    if (!trial) {
        Scope *scope = scope_hold_own(fixer->arena, fixer->scope->project, file);
        array_push(fixer->arena, &fixer->headers,
                   (TrialHeader){scope, clashes(fixer->scope, scope), false});
        trial = array_last(&fixer->headers);
    }

    header->scope = trial->scope;
    bool does_clash = trial->clashes;
    array_each (each, &fixer->headers)
        if (each->is_added && !trial->is_added && !scope_reaches(trial->scope, each->scope->file))
            does_clash |= clashes(each->scope, trial->scope);
    if (does_clash) header->fault = CLASHES;
}

OwnHeader own_header_of_settings(Fixer *fixer, const Site *site) {
    const OwnHeader missing = {.fault = NOT_IN_SIGHT};
    const char *include = fixer->settings->macros.include;
    if (!include) return missing;

    Scope *scope = fixer->scope;
    OwnHeader header = {.inclusion.header = spelling_of_settings(fixer)};
    const char *name = header.inclusion.header;
    bool angled = name[0] == '<';
    if (angled) name = arena_copy(fixer->arena, name + 1, strlen(name) - 2);
    if (text_ends_with(text_of(scope->file->path), path_join(fixer->arena, "/", name)))
        return missing;

    // A path from the root that leads nowhere is a mistake; any other name may be an installed
    // header.
    Files files = include_resolve(fixer->arena, scope->project, scope->file, name, angled);
    if (!files.count && text_starts_with(text_of(include), "./")) return missing;

    if (files.count) try_header(fixer, files.items[0], &header);
    if (is_reached(fixer, site, files.count ? files.items[0]->path : name))
        return (OwnHeader){.scope = header.scope};
    if (!suits_every_build(scope->file->path, site, name))
        header.fault = "its header may not compile in every build of this file";
    return header;
}

// A second file of the program that included it would define that function again.
static bool brings_plain_function(const Fixer *fixer, const Scope *header) {
    array_each (way, &header->ways) {
        const Outline *outline = outline_of(header->project, (*way)->file);
        array_each (each, &outline->all) {
            const Declaration *function = *each;
            bool is_plain = function->has_body && !function->is_inline && !function->is_private &&
                            function->runs_on_host;
            if (is_plain && !scope_reaches(fixer->scope, (*way)->file)) return true;
        }
    }
    return false;
}

OwnHeader own_header_of_project(Fixer *fixer, const Site *site, File *file) {
    if (!source_is_header(file->path))
        return (OwnHeader){.fault = "it is defined in another source file"};

    OwnHeader header = {0};
    header.fault = include_line_for(fixer, site, file, &header.inclusion);
    if (!header.fault) try_header(fixer, file, &header);
    if (!header.fault && brings_plain_function(fixer, header.scope))
        header.fault = "its header defines a function that is not inline";
    return header;
}

OwnHeader own_header_of_known(Fixer *fixer, const Site *site, const KnownCheck *check) {
    const char *first = NULL;
    for (const char *words = check->headers; *words;) {
        Text word = text_take_word(&words);
        const char *name = arena_copy(fixer->arena, word.bytes, word.length);
        if (is_reached(fixer, site, name)) return (OwnHeader){0};
        if (!first) first = name;
    }
    if (!first || !file_has_pytorch_at_hand(fixer)) return (OwnHeader){.fault = NOT_IN_SIGHT};

    OwnHeader header = {
        .inclusion = {arena_printf(fixer->arena, "<%s>", first), .goes_last = true}};
    header.fault = include_line_guard(fixer, site, &header.inclusion);
    return header;
}

void own_header_add(Fixer *fixer, const OwnHeader *header) {
    array_each (each, &fixer->headers)
        each->is_added |= each->scope == header->scope && header->inclusion.header;
}

void own_headers_release(Fixer *fixer) {
    array_each (each, &fixer->headers) scope_release(each->scope);
}
