// Visits each region and macro of the file that can hold a site, then the uses of those macros.
#include "sites/finder.h"

#include "flow/value.h"
#include "macros/outside.h"
#include "macros/users.h"
#include "sites/explanation.h"
#include "sites/filter.h"
#include "sites/merge.h"
#include "sites/unread.h"
#include "sites/wrong_check.h"

static const char PARTLY_READ[] = "The macros around it could not all be expanded, and one of them "
                                  "may check it. If none does, wrap it by hand.";

typedef struct {
    Arena *arena;
    Scope *scope;
    FinderOptions options;
    Sightings sightings;
    Sites unread;
    WrongChecks wrong_checks;
    Map visited;        // regions
    Map other_meanings; // see sightings_merge
    Map flaws;          // by their offsets
    size_t variant_count;

    Flaw unpaired;
    bool has_sound_view; // a later view may be a mix of arms that no build compiles
} Finder;

// One expansion, of the finder's file or of one that uses its macros.
typedef struct {
    Finder *finder;
    Scope *scope;
    const Variants *variants;
    Graphs *graphs;
    const LocalNames *locals;
    size_t view;
    Map calls;      // the offsets of those that it has shown
    Map call_spans; // that hold their names
} Visit;

static void add_flaw(Finder *finder, Flaw flaw) {
    if (map_add(finder->arena, &finder->flaws, MAP_KEY(flaw.begin)))
        array_push(finder->arena, &finder->unread,
                   unread_site(finder->arena, &finder->scope->unit->source, flaw));
}

static bool is_spelled_in_file(const Visit *visit, Spelling spelling) {
    const File *file = spelling.home ? spelling.home->file : visit->scope->file;
    return file == visit->finder->scope->file;
}

// In `#define CALL(f) do { f(); } while (0)` and in `cuda##name()` the callee is whatever the uses
// pass.
static bool is_named_by_argument(const Token *name, Place place) {
    const Macro *home = place.location.spelling.home;
    if (!home) return false;
    if (name->macro == home) return name->is_pasted;

    const Span *outermost = name->span;
    while (outermost && outermost->parent != place.location.within) outermost = outermost->parent;
    return outermost && !outermost->macro;
}

static bool touches_line(const Finder *finder, const Site *site) {
    const Source *source = &finder->scope->unit->source;
    uint32_t line = finder->options.explained_line;
    return line && source_line_of(source, site->begin) <= line &&
           line <= source_line_of(source, site->end - 1);
}

static bool follow_call(Visit *visit, Event *event, Sighting *sighting) {
    if (!event->callee.library) {
        sighting_follow_precedent(visit->graphs, event, sighting);
        return true;
    }

    Site *site = &sighting->site;
    site->role = event->callee.role;
    sighting_follow_status(visit->graphs, event, sighting);
    if (site->use != STATUS_READ && event->callee.is_ambiguous)
        ast_settle(visit->finder->options.ast, event->context, event->call, &event->callee);

    site->library = event->callee.library;
    site->doubt = event->callee.doubt;
    return site->library != LIBRARY_NONE;
}

static void add_sighting(Visit *visit, Event *event) {
    Finder *finder = visit->finder;
    const Code *code = visit->graphs->code;
    bool is_launch = event->kind == NODE_LAUNCH;
    Place place = place_of(code, event);

    const Token *name =
        &code->tokens[event->call.name >= 0 ? event->call.name : event->call.range.begin];
    for (const Span *span = name->span;
         span && map_add(visit->graphs->scratch, &visit->call_spans, MAP_KEY(span));)
        span = span->parent;

    Sighting sighting = {
        .site.kind = is_launch ? SITE_LAUNCH : SITE_CALL,
        .site.library = event->runtime,
        .site.is_statement_only = event->is_statement_only,
        .variant = finder->variant_count,
        .is_default =
            builds_of_choice(event->node->routine, event->node->condition) & BUILD_DEFAULT,
        .is_alone = visit->variants->alone,
        .is_by_macro = name->span != place.location.within ||
                       (name->symbol && definitions_of(visit->scope, name->symbol)->count),
        .view = visit->view,
        .is_by_argument = !is_launch && is_named_by_argument(name, place)};

    // The macro's own file cannot see what its users have it call.
    bool is_moved = sighting.is_by_argument && !is_spelled_in_file(visit, place.location.spelling);
    if (sighting.is_by_argument && visit->scope != finder->scope) return;
    if (is_moved) place = place_of_use(place);
    if (!is_spelled_in_file(visit, place.location.spelling) ||
        (!is_launch && !follow_call(visit, event, &sighting)))
        return;

    place_describe(finder->arena, finder->scope, visit->graphs, event, place, &sighting.site);
    if (!is_launch && event->node->value && sighting.site.use > STATUS_UNREAD &&
        !finder->options.without_paths)
        sighting.site.check = idle_check_of(finder->arena, visit->graphs, event);
    if (!visit->locals) visit->locals = local_names_of(finder->arena, code);
    sighting.site.placement.locals = visit->locals;
    if (is_moved) sighting.site.obstacle = OBSTACLE_ARGUMENT_NAMES;
    if (!finder->options.without_paths) sighting_follow_error(visit->graphs, event, &sighting);
    if (touches_line(finder, &sighting.site))
        sighting.site.path = explanation_of(finder->arena, event, &sighting);

    map_add(visit->graphs->scratch, &visit->calls, MAP_KEY(sighting.site.begin));
    array_push(finder->arena, &finder->sightings, sighting);
}

// With real flags: a call that only its type gives away, such as an operator or a function pointer.
static void add_typed_call(Visit *visit, int close) {
    Graphs *graphs = visit->graphs;
    const Token *last = &graphs->code->tokens[close];
    const Resolved *resolved =
        resolved_ending_at(&visit->finder->options.ast->resolution.calls, last->end);
    if (!resolved || !resolved->library || resolved->takes_status) return;

    const Event *known = graphs->by_open[last->partner];
    int begin = operand_begin(graphs->code->tokens, close, last->statement->range.begin);
    if ((known && known->callee.library) || graphs->code->tokens[begin].begin != resolved->begin)
        return;

    Event event = known ? *known
                        : (Event){.kind = NODE_CALL,
                                  .context = &graphs->bodies[last->statement->body->index].context,
                                  .call = {.name = -1, .open = last->partner},
                                  .node = node_of(graphs, last->statement)};
    Node node = *event.node;
    event.call.range = (Range){begin, close + 1};
    event.callee = (Callee){.library = resolved->library};
    event.node = &node;
    node.value = value_of(graphs, event.call.range);
    add_sighting(visit, &event);
}

// A use of a macro or of a parameter that stands for a statement, and here for no call with a
// status.
static void note_other_meanings(const Visit *visit) {
    const Token *tokens = visit->graphs->code->tokens;
    array_each (each, &visit->variants->current.spans) {
        const Span *span = *each;
        Range value = without_casts(tokens, span->tokens);
        const Token *first = &tokens[value.begin];
        bool is_constant = value.end == value.begin + 1 &&
                           (token_is(first, "0") || (first->symbol && first->symbol->constant));
        bool is_void = token_is(&tokens[span->tokens.begin + 1], "void") ||
                       token_is(&tokens[span->tokens.begin + 2], "void");
        if ((is_constant && !is_void) || !is_spelled_in_file(visit, span->spelling) ||
            map_get(&visit->call_spans, MAP_KEY(span)))
            continue;
        if (!span->spelling.home && map_get(&visit->calls, MAP_KEY(span->spelling.begin))) continue;
        if (span->macro && is_for_other_vendor(span->macro)) continue;
        map_add(visit->finder->arena, &visit->finder->other_meanings,
                MAP_KEY(span->spelling.begin));
    }
}

static void visit_variant(Finder *finder, Scope *scope, Variants *variants, size_t view) {
    Arena *arena = &variants->current_arena;
    Visit visit = {.finder = finder,
                   .scope = scope,
                   .variants = variants,
                   .view = view,
                   .graphs = graphs_build(arena, arena, scope, &variants->current)};
    const Code *code = variants->current.code;
    values_find(visit.graphs);
    finder->variant_count++;

    array_each (each, &visit.graphs->events) {
        Event *event = *each;
        if (event->kind == NODE_LAUNCH || (event->callee.library && event->node->value) ||
            broken_precedent(visit.graphs, event))
            add_sighting(&visit, event);

        Spelling broken =
            event->is_broken ? span_locate(code, event->call.range).spelling : (Spelling){0};
        if (broken.end && is_spelled_in_file(&visit, broken) && broken.home == variants->alone)
            add_flaw(finder, (Flaw){broken.begin, broken.end, "this `<<<` is no whole launch"});
    }

    for (int i = 0;
         finder->options.ast->has_real_types && scope == finder->scope && i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (token->mark == ')' && !token->macro && token->statement &&
            token->partner > token->statement->range.begin)
            add_typed_call(&visit, i);
    }
    if (variants->alone) return;

    note_other_meanings(&visit);
    if (scope == finder->scope && !finder->options.without_paths)
        wrong_checks_add(finder->arena, &finder->wrong_checks, visit.graphs);
}

static void note_brackets(Finder *finder, const Code *outline) {
    Flaw flaw = unpaired_bracket(finder->arena, outline);
    finder->has_sound_view |= !flaw.cause;
    if (!finder->unpaired.cause) finder->unpaired = flaw;
}

// A function without a site of its own.
static void visit_for_wrong_checks(Finder *finder, const Region *region) {
    Variants each = variants_of_region(finder->scope, region);
    while (variants_next(&each)) {
        Arena *arena = &each.current_arena;
        Graphs *graphs = graphs_build(arena, arena, finder->scope, &each.current);
        values_find(graphs);
        wrong_checks_add(finder->arena, &finder->wrong_checks, graphs);
    }
}

static void visit_region(Finder *finder, Region *region, bool is_filtered) {
    Scope *scope = scope_hold(finder->scope->project, region->file);
    Arena scratch = {0};
    Tokens tokens = region_tokens(&scratch, region);
    bool is_wanted =
        !is_filtered || finder->options.ast->has_real_types || may_hold_site(scope, &tokens);
    if (!is_wanted && !region->is_outline && !finder->options.without_paths &&
        may_hold_wrong_check(scope, &tokens))
        visit_for_wrong_checks(finder, region);
    arena_free(&scratch);

    if (is_wanted && map_add(finder->arena, &finder->visited, MAP_KEY(region))) {
        size_t first = finder->sightings.count;
        Variants each = variants_of_region(scope, region);
        while (variants_next(&each)) {
            visit_variant(finder, scope, &each, region->view);
            if (region->is_outline && is_filtered) note_brackets(finder, each.current.code);
        }
        if (each.flaw.cause && scope == finder->scope) add_flaw(finder, each.flaw);
        for (size_t i = first; each.flaw.cause && i < finder->sightings.count; i++)
            finder->sightings.items[i].site.doubt = PARTLY_READ;
    }
    scope_release(scope);
}

static void visit_macro(Finder *finder, const Macro *macro) {
    if (macro->body.count < 2 || !may_hold_site(finder->scope, &macro->body)) return;

    Variants each = variants_of_macro(finder->scope, macro);
    while (variants_next(&each)) visit_variant(finder, finder->scope, &each, 0);
    if (each.flaw.cause) add_flaw(finder, each.flaw);
}

static void visit_users(Finder *finder) {
    Project *project = finder->scope->project;
    File *file = finder->scope->file;
    Area area =
        source_is_header(file->path) ? (Area){project->root} : area_of_file(finder->arena, file);
    if (file->has_main || finder->options.without_paths) area.folder = NULL;

    Map seen = {0};
    for (size_t i = 0; i < finder->sightings.count; i++) {
        const Sighting *sighting = &finder->sightings.items[i];
        const Macro *home = sighting->site.placement.home;
        if (!home || sighting_is_settled(sighting) ||
            !map_add(finder->arena, &seen, MAP_KEY(home->name)))
            continue;

        RegionList regions = regions_using(finder->arena, project, file, area, home->name);
        array_each (region, &regions) visit_region(finder, *region, false);
    }
}

static bool has_unread_header(const Scope *scope) {
    array_each (way, &scope->ways) {
        const File *file = (*way)->file;
        if (file->fault && !file->is_plain && file != scope->file && !(*way)->is_borrowed)
            return true;
    }
    return false;
}

static int compare_sites(const void *a, const void *b) {
    const Site *first = a;
    const Site *second = b;
    if (first->begin != second->begin) return first->begin < second->begin ? -1 : 1;
    if (first->kind != second->kind || !first->wrong) return (int)first->kind - (int)second->kind;
    return (int)first->wrong->kind - (int)second->wrong->kind;
}

// One launch may stand within another, but no wrappers could cross. The sites are sorted.
static void mark_crossing_launches(Sites *sites) {
    Site *last = NULL;
    array_each (site, sites) {
        if (site->kind != SITE_LAUNCH) continue;
        if (last && site->begin < last->end && site->end >= last->end)
            last->obstacle = site->obstacle = OBSTACLE_UNCLEAR_EXTENT;
        if (!last || site->end > last->end) last = site;
    }
}

Sites sites_find(Arena *arena, Scope *scope, FinderOptions options) {
    Finder finder = {.arena = arena, .scope = scope, .options = options};
    const Regions *regions = regions_of(scope->project, scope->file);
    array_each (region, &regions->all) visit_region(&finder, *region, true);
    array_each (macro, &scope->file->macros) visit_macro(&finder, *macro);
    visit_users(&finder);

    Sites sites = sightings_merge(arena, &finder.sightings, &finder.other_meanings,
                                  source_is_header(scope->file->path));
    if (has_unread_header(scope))
        array_each (site, &sites) site->has_unread_header = true;

    if (finder.unpaired.cause && !finder.has_sound_view) add_flaw(&finder, finder.unpaired);
    array_each (site, &finder.unread) array_push(arena, &sites, *site);
    array_each (site, &finder.wrong_checks.sites) array_push(arena, &sites, *site);
    unread_directives(arena, scope, &sites);
    array_sort(&sites, compare_sites);
    mark_crossing_launches(&sites);
    return sites;
}
