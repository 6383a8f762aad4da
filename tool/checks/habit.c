// Keeps each file's usages, and finds out what a name stands for where it is used.
#include "checks/habit.h"

#include "base/path.h"
#include "macros/lookup.h"
#include "macros/outside.h"
#include "names/visible.h"
#include "project/vendored.h"

typedef struct Habits {
    Map by_file, by_folder, by_name; // to a UsageList
    Map records, defined;
    bool has_check;
} Habits;

static Habits *habits_of(Project *project) {
    if (!project->habits) project->habits = arena_new(&project->arena, Habits, 1);
    return project->habits;
}

// The list of this key. Returns whether it is new, and so still to be filled.
static bool find_list(Project *project, Map *map, Text key, UsageList **list) {
    bool is_new = !map_get(map, key);
    *list = map_entry(&project->arena, map, key, UsageList);
    return is_new;
}

const UsageList *usages_in_file(Project *project, File *file) {
    UsageList *list;
    if (!find_list(project, &habits_of(project)->by_file, MAP_KEY(file), &list)) return list;
    project_read(project, file);
    if (!file->has_code || !file_sees_cuda(project, file)) return list;

    Scope *scope = scope_hold(project, file);
    Usages usages = usages_read(&project->arena, scope);
    scope_release(scope);
    array_each (usage, &usages) array_push(&project->arena, list, usage);
    return list;
}

const UsageList *usages_in_folder(Project *project, const char *folder) {
    UsageList *list;
    if (!find_list(project, &habits_of(project)->by_folder, text_of(folder), &list)) return list;

    for (size_t i = 0; i < project->files.count; i++) {
        File *file = project->files.items[i];
        if (!path_within(folder, file->path) || vendored_folder_end(file->path + strlen(folder)))
            continue;
        const UsageList *own = usages_in_file(project, file);
        array_each (usage, own) array_push(&project->arena, list, *usage);
    }
    return list;
}

const UsageList *usages_of_name(Project *project, const Symbol *name) {
    UsageList *list;
    if (!find_list(project, &habits_of(project)->by_name, MAP_KEY(name), &list)) return list;

    Arena scratch = {0};
    Files files = files_mentioning(&scratch, project, (Area){project->root}, name->text);
    array_each (file, &files) {
        const UsageList *own = usages_in_file(project, *file);
        array_each (usage, own)
            if ((*usage)->phrase.name == name) array_push(&project->arena, list, *usage);
    }
    arena_free(&scratch);
    return list;
}

static void find_definition(Scope *scope, Record *record) {
    const Definitions *definitions = definitions_of(scope, record->phrase.name);
    array_each (each, definitions) {
        if (each->macro->is_undefinition) continue;
        record->file = each->macro->file;
        record->offset = each->macro->begin;
        return;
    }

    const Declarations *functions = &namesakes_of(scope, record->phrase.name)->all;
    if (!functions->count) return;
    record->file = functions->items[0]->file;
    record->offset = functions->items[0]->offset;
}

static Record *record_make(Scope *scope, Phrase phrase, const Usage *usage) {
    Arena *arena = &scope->project->arena;
    uint32_t offset = usage ? usage->offset : ANYWHERE;
    const Arm *arm = usage ? usage->arm : scope->unit->layout.arms.items[0];
    Record record = {.phrase = phrase, .check = check_read(arena, scope, &phrase, offset, arm)};
    find_definition(scope, &record);

    bool is_known = record.file || (usage && usage->is_local_lambda) ||
                    sounds_like_check(phrase.name) ||
                    is_declared_reader(scope->project, phrase.name);
    record.is_check = is_known && check_acts(&record.check, phrase.kind);
    return arena_keep(arena, record);
}

const Record *record_of(Project *project, Usage *usage) {
    if (usage->record) return usage->record;

    Arena scratch = {0};
    const Phrase *phrase = &usage->phrase;
    const char *key =
        arena_printf(&scratch, "%p %s", (void *)usage->file, phrase_key(&scratch, phrase));
    void **slot = map_slot(&project->arena, &habits_of(project)->records, text_of(key));
    arena_free(&scratch);
    if (!*slot) {
        Scope *scope = scope_hold(project, usage->file);
        Record *record = *slot = record_make(scope, *phrase, usage);
        project->habits->has_check |= record->is_check;
        scope_release(scope);
    }
    return usage->record = *slot;
}

bool project_has_check(const Project *project) {
    return project->habits && project->habits->has_check;
}

static bool calls_checker(Scope *scope, const Macro *macro) {
    array_each (token, &macro->body) {
        if (token->kind != TOKEN_NAME || token + 1 == macro->body.items + macro->body.count ||
            token[1].mark != '(')
            continue;
        const Declarations *functions = &namesakes_of(scope, token->symbol)->free;
        array_each (each, functions)
            if ((*each)->kind == DECLARED_FUNCTION && takes_status(scope, *each)) return true;
    }
    return false;
}

// With no use to go by, a definition must name the statuses that it takes, and stand as a
// statement.
static void add_defined(Scope *scope, Records *records, Phrase phrase) {
    Project *project = scope->project;
    array_each (known, records)
        if ((*known)->phrase.name == phrase.name) return;

    const Record *record = record_make(scope, phrase, NULL);
    const Check *check = &record->check;
    bool is_plain = phrase.kind == AFTER_LAUNCH ? !check->does_more : check->libraries != 0;
    if (record->is_check && record->file == scope->file && is_plain && !check->is_value)
        array_push(&project->arena, records, record);
}

static void add_macros(Scope *scope, Records *records) {
    array_each (each, &scope->file->macros) {
        const Macro *macro = *each;
        if (macro->is_undefinition || macro->parameters.count > 1 || macro->name->is_cuda ||
            is_cufix_macro(macro->name) || macro->body.count < 3)
            continue;
        if (!macro_traits(scope, macro->name).mentions_cuda && !calls_checker(scope, macro))
            continue;

        const char *name = macro->name->text.bytes;
        Phrase after = {AFTER_LAUNCH, macro->name, name, .tail = macro->has_parameters ? "()" : ""};
        add_defined(scope, records,
                    macro->parameters.count ? (Phrase){AROUND_CALL, macro->name, name, .tail = ""}
                                            : after);
    }
}

static void add_functions(Scope *scope, Records *records) {
    const Outline *outline = outline_of(scope->project, scope->file);
    array_each (each, &outline->all) {
        const Declaration *function = *each;
        if (function->kind != DECLARED_FUNCTION || function->in_class || function->required != 1 ||
            !takes_status(scope, function))
            continue;

        bool has_own_result = !symbol_among(function->type.name, "void") &&
                              !type_library(scope, function->type, function->nest);
        if (!has_own_result)
            add_defined(
                scope, records,
                (Phrase){AROUND_CALL, function->name, function->name->text.bytes, .tail = ""});
    }
}

const Records *checks_defined_in(Project *project, File *file) {
    Map *defined = &habits_of(project)->defined;
    Records *records = map_get(defined, MAP_KEY(file));
    if (records) return records;

    records = map_entry(&project->arena, defined, MAP_KEY(file), Records);
    project_read(project, file);
    if (!file->mentions_cuda || file->is_like_toolkit) return records;

    Scope *scope = scope_hold(project, file);
    if (!scope->unit->error) {
        add_macros(scope, records);
        add_functions(scope, records);
    }
    scope_release(scope);
    return records;
}

bool record_is_for(const Record *record, Library library) {
    unsigned others = 0;
    for (int each = LIBRARY_RUNTIME; each < LIBRARY_COUNT; each++)
        if (!library_has_slot((Library)each)) others |= 1U << each;

    unsigned libraries = record->check.libraries;
    bool is_for_others =
        library_has_slot(library) && (libraries & others) && record->check.locals.count;
    return (libraries >> library & 1U) && !is_for_others;
}

bool usage_is_meant_as_check(Project *project, Usage *usage) {
    const Record *record = record_of(project, usage);
    if (record->is_check) return true;
    return usage->library && record->file && sounds_like_check(usage->phrase.name);
}

bool usage_takes(Project *project, Usage *usage, Library library) {
    if (usage->library) return usage->library == library;
    return usage->callee && record_is_for(record_of(project, usage), library);
}
