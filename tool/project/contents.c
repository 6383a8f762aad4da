// Reads what a file holds when it is first asked for, and keeps units up to a budget.
#include "project/index.h"

#include "base/read.h"

#include <unistd.h>

enum {
    UNIT_BUDGET = 48 * 1024 * 1024,  // bytes of units kept from one round to the next
    RECENT_BUDGET = 4 * UNIT_BUDGET, // or of those that were used this lately:
    RECENT_ROUNDS = 8,
    SKIM_LIMIT = 5, // past this many searches in a file, its outline costs less
    LOAD_LIMIT = 16,
    SMALL_SIZE = 64 * 1024,
};

static int compare_last_uses(const void *a, const void *b) {
    uint64_t first = (*(File *const *)a)->last_use;
    uint64_t second = (*(File *const *)b)->last_use;
    return (first < second) - (first > second);
}

// A unit that no other file has needed makes room early, since fresh memory is slow.
static size_t budget_for(const Project *project, const File *file) {
    if (project->round - file->last_use < RECENT_ROUNDS) return RECENT_BUDGET;
    return file->is_shared ? UNIT_BUDGET : 0;
}

// Keeps, if any, those that fit their budget, latest first.
static void free_units(Project *project, bool keeps_some) {
    array_sort(&project->with_unit, compare_last_uses);
    Files all = project->with_unit;
    project->with_unit = array_emptied(all);
    size_t size = 0;
    array_each (each, &all) {
        File *file = *each;
        if (keeps_some && size + file->unit->arena.size <= budget_for(project, file)) {
            size += file->unit->arena.size;
            array_push(&project->arena, &project->with_unit, file);
        } else {
            unit_free(file->unit);
            file->unit = NULL;
        }
    }
    array_each (unit, &project->stand_in_units) unit_free(*unit);
    project->stand_in_units.count = 0;
}

void index_free_units(Project *project) {
    free_units(project, false);
}

void project_begin_round(Project *project, const Source *saved) {
    if (project->has_new_unit) free_units(project, true);
    project->has_new_unit = false;
    project->round++;
    project->expected.count = 0;
    if (project->saved) project->saved->text = (Text){0};
    project->saved = saved ? index_find(project, saved->path) : NULL;
    if (project->saved) project->saved->text = saved->text;
}

static Text read_text(Arena *arena, File *file) {
    if (file->text.bytes) return file->text;
    Text text = {"", 0};
    if (file->fault) return text;
    const char *error = read_source(arena, file->path, &text);
    if (error && access(file->path, F_OK) == 0 && !outline_is_wide_without_cuda(text))
        file->fault = arena_printf(file->arena, "%s", error);
    if (error) text = (Text){"", 0};
    file->size = text.length;
    return text;
}

const char *file_fault(const Project *project, const File *file) {
    return !file->fault && file->unit && file->last_use == project->round ? file->unit->error
                                                                          : file->fault;
}

static void fill_include_names(File *file, Text text) {
    if (!file->has_include_names) file->include_names = include_names_of(file->arena, text);
    file->has_include_names = true;
}

static void fill_traces(File *file, Text text) {
    fill_include_names(file, text);
    if (!file->has_traces) file->traces = outline_traces(text);
    file->has_traces = true;
}

static void fill_outline(File *file, Text text) {
    fill_include_names(file, text);
    if (!file->outline.slots) file->outline = outline_make(file->arena, text);
}

static void fill_from_disk(File *file, void (*fill)(File *, Text)) {
    Arena scratch = {0};
    fill(file, read_text(&scratch, file));
    arena_free(&scratch);
}

bool file_spells(File *file, Text name) {
    Arena scratch = {0};
    bool spells =
        outline_spells(file->unit ? file->unit->source.text : read_text(&scratch, file), name);
    arena_free(&scratch);
    return spells;
}

bool file_may_spell(File *file, Text name) {
    if (file->outline.slots || file->skims == SKIM_LIMIT) return true;
    file->skims++;
    Arena scratch = {0};
    Text text = read_text(&scratch, file);
    fill_include_names(file, text);
    bool spells = outline_spells(text, name);
    if (spells) fill_outline(file, text);
    arena_free(&scratch);
    return spells;
}

const IncludeNames *file_include_names(File *file) {
    if (!file->has_include_names) fill_from_disk(file, fill_include_names);
    return &file->include_names;
}

const Traces *file_traces(File *file) {
    if (!file->has_traces) fill_from_disk(file, fill_traces);
    return &file->traces;
}

const Outline *file_outline(File *file) {
    if (!file->outline.slots) fill_from_disk(file, fill_outline);
    return &file->outline;
}

void project_expect(Project *project, File *file) {
    if (!file->unit && !file->is_stand_in) array_push(&project->arena, &project->expected, file);
}

// The small files that are expected go along, since that costs far less than a load of their own.
static Unit *read_unit(Project *project, File *file) {
    Arena scratch = {0};
    Text text = read_text(&scratch, file);
    if (!tokenizer_holds(project->tokenizer, text)) {
        Texts texts = {0};
        array_push(&scratch, &texts, text);
        array_each (each, &project->expected)
            if (texts.count < LOAD_LIMIT && *each != file && !(*each)->unit && (*each)->size &&
                (*each)->size < SMALL_SIZE)
                array_push(&scratch, &texts, read_text(&scratch, *each));
        project->expected.count = 0;
        tokenizer_load(project->tokenizer, &texts);
    }
    Unit *unit = unit_read(project->tokenizer, file->path, text);
    arena_free(&scratch);
    return unit;
}

const Unit *file_unit(Project *project, File *file) {
    file->last_use = project->round;
    file->is_shared |= file != project->saved;
    if (file->unit) return file->unit;
    project->has_new_unit = true;
    file->unit = read_unit(project, file);
    if (file->is_stand_in) {
        array_push(&project->arena, &project->stand_in_units, file->unit);
        return file->unit;
    }
    file->is_shared |= source_is_header(file->path);
    array_push(&project->arena, &project->with_unit, file);
    return file->unit;
}

File *project_file_for(Project *project, Arena *arena, const Source *source) {
    File *file = index_find(project, source->path);
    Arena scratch = {0};
    bool is_on_disk = file && text_equal(source->text, file->unit ? file->unit->source.text
                                                                  : read_text(&scratch, file));
    arena_free(&scratch);
    if (!is_on_disk) {
        file = arena_new(arena, File, 1);
        *file =
            (File){.path = source->path, .arena = arena, .text = source->text, .is_stand_in = true};
    }
    fill_traces(file, source->text);
    return file;
}
