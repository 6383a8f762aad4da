// Counts the usages by name, and within a name by definition.
#include "init/survey.h"

typedef struct {
    ProjectCheck check;
    Map uses_by_file;
    const Record *commonest;
    size_t its_uses;
} Row;

typedef struct {
    Arena *arena;
    Map by_name;
    Array(Row *) rows;
} Census;

static Row *count_record(Census *census, const Record *record, size_t uses) {
    Row *row = map_entry(census->arena, &census->by_name, record->phrase.name->text, Row);
    if (!row->commonest) array_push(census->arena, &census->rows, row);
    row->check.definitions += record->file && !map_get(&row->uses_by_file, MAP_KEY(record->file));

    size_t *count = map_entry(census->arena, &row->uses_by_file, MAP_KEY(record->file), size_t);
    *count += uses;
    row->check.uses += uses;
    if (!row->commonest || *count > row->its_uses) {
        row->commonest = record;
        row->its_uses = *count;
    }
    return row;
}

static void count_subjects(ProjectCheck *check, const Record *record, Library library) {
    if (library) {
        check->libraries |= 1U << library;
        return;
    }
    check->is_for_launches |= record->phrase.kind != AROUND_CALL;
    for (int each = LIBRARY_RUNTIME; each < LIBRARY_COUNT && record->phrase.kind == AROUND_CALL;
         each++)
        if (record_is_for(record, (Library)each)) check->libraries |= 1U << each;
}

static void count_file(Census *census, Project *project, File *file) {
    const UsageList *usages = usages_in_file(project, file);
    array_each (each, usages) {
        const Record *record = record_of(project, *each);
        bool has_subject =
            (*each)->library || record->phrase.kind != AROUND_CALL || record->check.libraries;
        if (usage_is_meant_as_check(project, *each) && has_subject)
            count_subjects(&count_record(census, record, 1)->check, record, (*each)->library);
    }

    const Records *defined = checks_defined_in(project, file);
    array_each (record, defined)
        count_subjects(&count_record(census, *record, 0)->check, *record, LIBRARY_NONE);
}

static ProjectCheck finished(Arena *arena, Project *project, const Row *row) {
    const Record *record = row->commonest;
    ProjectCheck check = row->check;
    check.name = arena_printf(arena, "%s", record->phrase.head);
    check.on_failure = manner_name(record->check.manner);
    if (!record->is_check)
        check.on_failure = record->check.runs_argument ? "nothing, in the default build"
                                                       : "may skip or repeat the call";
    if (!record->file) return check;

    check.path = arena_printf(arena, "%s", record->file->path);
    check.line = project_line_of(project, record->file, record->offset);
    return check;
}

static int compare_checks(const void *left, const void *right) {
    const ProjectCheck *a = left;
    const ProjectCheck *b = right;
    if (a->uses != b->uses) return a->uses > b->uses ? -1 : 1;
    return strcmp(a->name, b->name);
}

ProjectChecks survey_checks(Arena *arena, Project *project, const Strings *files) {
    Census census = {.arena = arena};
    array_each (path, files) count_file(&census, project, project_file(project, *path));

    ProjectChecks checks = {0};
    array_each (row, &census.rows) array_push(arena, &checks, finished(arena, project, *row));
    array_sort(&checks, compare_checks);
    return checks;
}

const char *survey_subjects(Arena *arena, const ProjectCheck *check) {
    const char *text = "";
    for (int library = LIBRARY_RUNTIME; library < LIBRARY_COUNT; library++)
        if (check->libraries >> library & 1U)
            text = arena_printf(arena, "%s%s%s", text, *text ? ", " : "",
                                library_name((Library)library));
    return check->is_for_launches ? arena_printf(arena, "%s%slaunches", text, *text ? ", " : "")
                                  : text;
}
