// The order: used in the function, used in the file, defined in the file, commonest in the nearest
// folder, defined in a header, PyTorch's.
#include "fix/ranking.h"

#include "base/path.h"
#include "fix/allowance.h"
#include "fix/porting.h"
#include "fix/pytorch.h"
#include "fix/vicinity.h"

typedef struct {
    Fixer *fixer;
    Project *project;
    const Judgement *judgement;
    const Site *site;
    Allowance allowance;

    bool wants_calls; // checks that go around a call: for a launch, around a read of the last error
    const char *read; // the one that the code nearby prefers
    bool is_last_round, has_waiting_exit;
    Map tried;
    Files homes; // of the checks that were tried
    Choice choice;
} Ranking;

// The usages of one phrase among some.
typedef struct {
    Usage *example; // the nearest
    size_t count, on_occasion, on_callee;
    uint32_t distance;
    size_t order;
} Tally;

typedef Array(Tally) Tallies;

static Library library_of(const Site *site) {
    return site->kind == SITE_LAUNCH && !site->library ? LIBRARY_RUNTIME : site->library;
}

static void note(Ranking *ranking, const Fit *fit, const char *ground) {
    Arena *arena = ranking->fixer->arena;
    Choice *choice = &ranking->choice;
    const char *shown = phrase_shown(arena, &fit->phrase);
    const char *outcome = choice->is_made ? "it would fit too" : "it fits";
    array_push(arena, &choice->ranking,
               arena_printf(arena, "%zu. %s, %s: %s", choice->ranking.count + 1, shown, ground,
                            fit->fault ? fit->fault : outcome));
    if (choice->is_made) return;

    if (fit->fault && !choice->passed_over) {
        choice->passed_over = shown;
        choice->reason = fit->fault;
    }
    choice->is_made = !fit->fault;
    choice->fit = *fit;
}

static Fit fit_of(Ranking *ranking, const Nominee *nominee) {
    Fit fit = own_macro_fit(ranking->fixer, ranking->judgement, nominee);
    if (!fit.fault)
        fit.fault = allowance_fault(ranking->fixer, ranking->site, &ranking->allowance, &fit);
    return fit;
}

static const char *spelling_of_read(const Ranking *ranking, const char *read) {
    Fixer *fixer = ranking->fixer;
    const char *name =
        arena_printf(fixer->arena, "%s%s", library_row(library_of(ranking->site))->prefix, read);
    Symbol *function = symbol_of(&ranking->project->symbols, text_of(name));
    const Symbol *neutral =
        porting_lacks(fixer, ranking->site, function) ? porting_name_for(fixer, function) : NULL;
    return neutral ? neutral->text.bytes : name;
}

// `CHECK(cudaGetLastError())`, or with the other read if only that one will do.
static Fit fit_around_read(Ranking *ranking, Nominee nominee) {
    const Phrase around = nominee.phrase;
    const char *reads[] = {ranking->read, "GetLastError", "PeekAtLastError"};
    Fit first = {0};

    nominee.phrase.kind = AFTER_LAUNCH;
    nominee.phrase.lead = NULL;
    for (size_t i = 0; i < COUNT_OF(reads); i++) {
        if (i && strcmp(reads[i], ranking->read) == 0) continue;
        nominee.phrase.tail =
            arena_printf(ranking->fixer->arena, "(%s%s()%s)", around.lead ? around.lead : "",
                         spelling_of_read(ranking, reads[i]), around.tail);
        Fit fit = fit_of(ranking, &nominee);
        if (!fit.fault) return fit;
        if (!i) first = fit;
    }
    return first;
}

// `check_shared_memory(cudaFuncSetAttribute(...))` would say the wrong thing of any other call.
static bool is_for_one_function(const Ranking *ranking, const Fit *fit) {
    if (!fit->home || fit->check.macros.count) return false;

    const UsageList *usages = usages_of_name(ranking->project, fit->phrase.name);
    array_each (each, usages)
        if (!(*each)->callee || (*each)->callee != usages->items[0]->callee ||
            text_is((*each)->callee->text, ranking->site->subject))
            return false;
    return usages->count > 1;
}

// A check that only logs waits for its turn, and so does an exit where there is to be none.
static bool has_to_wait(Ranking *ranking, const Fit *fit, bool is_for_occasion) {
    if (fit->fault || ranking->is_last_round) return false;
    if (fit->check.manner == MANNER_LOGS) return !is_for_occasion && !ranking->allowance.only_logs;

    if (is_for_one_function(ranking, fit)) return true;

    const Fixer *fixer = ranking->fixer;
    bool is_unwanted_exit = fit->check.manner == MANNER_ENDS &&
                            fixer->settings->on_error != ON_ERROR_EXIT &&
                            !fixer->scope->file->has_main;
    ranking->has_waiting_exit |= is_unwanted_exit;
    return is_unwanted_exit || (ranking->has_waiting_exit && fit->header.inclusion.header);
}

// Returns whether the search is over.
static bool try_nominee(Ranking *ranking, Nominee nominee, bool is_for_occasion,
                        const char *ground) {
    Arena *arena = ranking->fixer->arena;
    const Phrase *phrase = &nominee.phrase;
    const Record *record =
        nominee.example ? record_of(ranking->project, nominee.example) : nominee.record;
    const char *key = phrase_key(arena, phrase);
    if (map_get(&ranking->tried, text_of(key))) return false;
    if (record && record->file) array_push(arena, &ranking->homes, record->file);

    bool goes_around_read = ranking->site->kind == SITE_LAUNCH && phrase->kind == AROUND_CALL;
    Fit fit = goes_around_read ? fit_around_read(ranking, nominee) : fit_of(ranking, &nominee);
    if (has_to_wait(ranking, &fit, is_for_occasion)) return false;

    map_add(arena, &ranking->tried, text_of(key));
    note(ranking, &fit, ground);
    return ranking->choice.is_made && !ranking->fixer->is_explained;
}

static bool is_wanted(const Ranking *ranking, Usage *usage) {
    const Site *site = ranking->site;
    if (!ranking->wants_calls) {
        bool is_other_runtime =
            library_has_slot(usage->library) && usage->library != library_of(site);
        return usage->phrase.kind != AROUND_CALL && !is_other_runtime;
    }
    if (usage->phrase.kind != AROUND_CALL) {
        return role_reads_slot(usage->role) && usage->library == library_of(site) &&
               !strchr(usage->phrase.tail, ',');
    }
    if (site->kind == SITE_CALL && text_is(usage->callee->text, site->subject)) return true;
    return library_of(site) && usage_takes(ranking->project, usage, library_of(site));
}

// `CHECK(cudaGetLastError())` is a use of the check for calls too.
static Phrase wanted_phrase(const Ranking *ranking, const Usage *usage) {
    Phrase phrase = usage->phrase;
    return ranking->wants_calls && phrase.kind != AROUND_CALL
               ? (Phrase){AROUND_CALL, phrase.name, phrase.head, .tail = ""}
               : phrase;
}

static uint32_t distance_to(const Ranking *ranking, const Usage *usage) {
    const char *path = ranking->fixer->scope->file->path;
    uint32_t at = ranking->site->begin;
    if (usage->file == ranking->fixer->scope->file)
        return at > usage->offset ? at - usage->offset : usage->offset - at;
    return UINT32_MAX - (uint32_t)path_shared_length(path, usage->file->path);
}

static void count_usage(const Ranking *ranking, Tallies *tallies, Usage *usage) {
    const Site *site = ranking->site;
    Phrase phrase = wanted_phrase(ranking, usage);
    Tally *tally = NULL;
    for (size_t i = 0; i < tallies->count && !tally; i++) {
        Phrase other = wanted_phrase(ranking, tallies->items[i].example);
        if (phrases_equal(&phrase, &other)) tally = &tallies->items[i];
    }
    uint32_t distance = distance_to(ranking, usage);
    if (!tally) {
        array_push(ranking->fixer->arena, tallies,
                   (Tally){usage, .distance = distance, .order = tallies->count});
        tally = array_last(tallies);
    }

    tally->count++;
    tally->on_occasion += ranking->wants_calls
                              ? occasion_of_usage(usage) == occasion_of_site(site)
                              : usage->follows_launch || phrase.kind == AROUND_LAUNCH;
    tally->on_callee += usage->file == ranking->fixer->scope->file && site->kind == SITE_CALL &&
                        text_is(usage->callee->text, site->subject);
    if (distance >= tally->distance) return;
    tally->example = usage;
    tally->distance = distance;
}

static int compare_tallies(const void *left, const void *right) {
    const Tally *a = left;
    const Tally *b = right;
    if (a->on_callee != b->on_callee) return a->on_callee > b->on_callee ? -1 : 1;
    if (a->on_occasion != b->on_occasion) return a->on_occasion > b->on_occasion ? -1 : 1;
    if (a->count != b->count) return a->count > b->count ? -1 : 1;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

// `CHECK(call)` is there to spare its users `check(call, __FILE__, __LINE__)`.
static bool try_shorthand(Ranking *ranking, Usage *usage) {
    File *home = record_of(ranking->project, usage)->file;
    if (!home || !ranking->wants_calls || !strstr(usage->phrase.tail, "__LINE__")) return false;

    const Records *records = checks_defined_in(ranking->project, home);
    array_each (each, records) {
        const Record *record = *each;
        bool calls_it = false;
        array_each (called, &record->check.functions)
            calls_it |= called->name == usage->phrase.name;
        if (!calls_it || !record->check.macros.count ||
            !usages_of_name(ranking->project, record->phrase.name)->count)
            continue;

        const char *ground =
            arena_printf(ranking->fixer->arena, "short for %s", usage->phrase.head);
        if (try_nominee(ranking, (Nominee){record->phrase, .record = record}, true, ground))
            return true;
    }
    return false;
}

static bool try_usages(Ranking *ranking, const UsageList *usages, bool in_function,
                       const char *where) {
    Arena *arena = ranking->fixer->arena;
    Tallies tallies = {0};
    array_each (each, usages)
        if ((!in_function || is_in_same_function(*each, ranking->site)) &&
            is_wanted(ranking, *each))
            count_usage(ranking, &tallies, *each);
    array_sort(&tallies, compare_tallies);

    array_each (tally, &tallies) {
        if (!usage_is_meant_as_check(ranking->project, tally->example)) continue;
        if (tally->example->role == ROLE_PEEK_ERROR) ranking->read = "PeekAtLastError";

        if (try_shorthand(ranking, tally->example)) return true;

        Nominee nominee = {wanted_phrase(ranking, tally->example), .example = tally->example};
        const char *ground = arena_printf(arena, "used %zu time%s in %s", tally->count,
                                          tally->count == 1 ? "" : "s", where);
        if (try_nominee(ranking, nominee, tally->on_occasion > 0, ground)) return true;
    }
    return false;
}

static bool try_definitions(Ranking *ranking, File *file) {
    Arena *arena = ranking->fixer->arena;
    const Records *records = checks_defined_in(ranking->project, file);
    array_each (each, records) {
        const Record *record = *each;
        bool is_wanted = ranking->wants_calls ? record->phrase.kind == AROUND_CALL &&
                                                    record_is_for(record, library_of(ranking->site))
                                              : record->phrase.kind == AFTER_LAUNCH;
        const char *name =
            file == ranking->fixer->scope->file ? "this file" : path_name(file->path);
        if (is_wanted && try_nominee(ranking, (Nominee){record->phrase, .record = record}, false,
                                     arena_printf(arena, "defined in %s", name)))
            return true;
    }
    return false;
}

static bool try_file(Ranking *ranking) {
    File *file = ranking->fixer->scope->file;
    const UsageList *usages = usages_in_file(ranking->project, file);
    return try_usages(ranking, usages, true, "this function") ||
           try_usages(ranking, usages, false, "this file") || try_definitions(ranking, file);
}

static bool try_folders(Ranking *ranking) {
    Arena *arena = ranking->fixer->arena;
    Area area = area_of_file(arena, ranking->fixer->scope->file);
    do {
        bool is_root = strcmp(area.folder, ranking->project->root) == 0;
        const char *where =
            is_root ? "the project"
                    : arena_printf(arena, "%s/",
                                   path_relative(arena, ranking->project->root, area.folder));
        if (try_usages(ranking, usages_in_folder(ranking->project, area.folder), false, where))
            return true;
    } while (area_widen(arena, ranking->project, &area));
    return false;
}

// Those in sight, and those that another site of the file may bring into sight.
static bool try_headers(Ranking *ranking) {
    const Scope *scope = ranking->fixer->scope;
    array_each (way, &scope->ways)
        if (!(*way)->is_borrowed && try_definitions(ranking, (*way)->file)) return true;

    for (size_t i = 0, count = ranking->homes.count; i < count; i++)
        if (source_is_header(ranking->homes.items[i]->path) &&
            try_definitions(ranking, ranking->homes.items[i]))
            return true;
    return false;
}

// Usages are read only where CUDA is in sight, and a precedent needs none.
static bool try_precedent(Ranking *ranking) {
    const char *check = ranking->site->precedent;
    if (!check || !*check) return false;

    Phrase phrase =
        phrase_of(ranking->fixer->arena, &ranking->project->symbols, AROUND_CALL, check);
    return try_nominee(ranking, (Nominee){.phrase = phrase}, false, "used for this function");
}

// `RAFT_CUDA_TRY_NO_THROW` comes with `RAFT_CUDA_TRY`.
static bool try_quiet_twins(Ranking *ranking) {
    const UsageList *usages = usages_in_file(ranking->project, ranking->fixer->scope->file);
    array_each (each, usages) {
        const KnownCheck *known = (*each)->phrase.name->check;
        if (!ranking->wants_calls || !known || !*known->quiet ||
            known->library != library_of(ranking->site))
            continue;

        Phrase phrase =
            phrase_of(ranking->fixer->arena, &ranking->project->symbols, AROUND_CALL, known->quiet);
        if (try_nominee(ranking, (Nominee){.phrase = phrase}, false,
                        arena_printf(ranking->fixer->arena, "defined beside %s", known->name)))
            return true;
    }
    return false;
}

static bool try_pytorch(Ranking *ranking) {
    static const char *const for_launches[] = {"C10_CUDA_KERNEL_LAUNCH_CHECK()", NULL};
    static const char *const for_calls[] = {"C10_CUDA_CHECK", "C10_CUDA_CHECK_WARN", NULL};
    static const char *const for_cublas[] = {"TORCH_CUDABLAS_CHECK", NULL};
    Library library = library_of(ranking->site);
    if ((library != LIBRARY_RUNTIME && library != LIBRARY_CUBLAS) ||
        !file_has_pytorch_at_hand(ranking->fixer))
        return false;

    const char *const *texts = library == LIBRARY_CUBLAS ? for_cublas : for_calls;
    for (const char *const *text = ranking->wants_calls ? texts : for_launches; *text; text++) {
        Phrase phrase = phrase_of(ranking->fixer->arena, &ranking->project->symbols,
                                  ranking->wants_calls ? AROUND_CALL : AFTER_LAUNCH, *text);
        if (try_nominee(ranking, (Nominee){.phrase = phrase}, false, "PyTorch's own")) return true;
    }
    return false;
}

// A launch takes a launch check, else a check for calls around a read.
static bool try_kinds(Ranking *ranking, bool (*const *steps)(Ranking *)) {
    for (int wants_calls = ranking->site->kind != SITE_LAUNCH; wants_calls < 2; wants_calls++) {
        ranking->wants_calls = wants_calls;
        for (bool (*const *step)(Ranking *) = steps; *step; step++)
            if ((*step)(ranking)) return true;
    }
    return false;
}

static void note_later_read(Ranking *ranking, const Node *read) {
    Arena *arena = ranking->fixer->arena;
    File *file = read->routine->file;
    uint32_t line = project_line_of(ranking->project, file, read->offset);
    array_push(arena, &ranking->choice.ranking,
               arena_printf(arena, "The later check is at %s:%u.",
                            path_relative(arena, ranking->project->root, file->path), line));
}

Choice ranking_choose(Fixer *fixer, const Judgement *judgement) {
    static bool (*const own[])(Ranking *) = {try_file, try_folders, try_headers, try_precedent,
                                             NULL};
    static bool (*const outside[])(Ranking *) = {try_pytorch, try_quiet_twins, NULL};
    const Site *site = &judgement->site;
    Ranking ranking = {.fixer = fixer,
                       .project = fixer->scope->project,
                       .judgement = judgement,
                       .site = site,
                       .allowance = allowance_for(fixer, site),
                       .read = "GetLastError"};

    for (int round = 0; round < 2; round++) {
        ranking.is_last_round = round;
        if (try_kinds(&ranking, own) || try_kinds(&ranking, outside)) return ranking.choice;
    }
    if (ranking.choice.is_made) return ranking.choice;

    if (fixer->is_explained && ranking.allowance.gentlest)
        note_later_read(&ranking, ranking.allowance.gentlest);
    if (!ranking.choice.reason)
        ranking.choice.reason =
            arena_printf(fixer->arena, "the project has no check for %s",
                         library_of(site) ? library_name(library_of(site)) : "this function");
    return ranking.choice;
}
