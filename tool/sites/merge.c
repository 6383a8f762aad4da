// The default build's sightings say whether an error is read. Every sighting can make the fix more
// careful.
#include "sites/merge.h"

#include "checks/wording.h"
#include "flow/slot.h"

static const char DISAGREEMENT[] =
    "The definitions of this name disagree on what it calls. Check it inside each of them.";

static int compare_sightings(const void *a, const void *b) {
    const Sighting *first = a;
    const Sighting *second = b;
    if (first->site.begin != second->site.begin)
        return first->site.begin < second->site.begin ? -1 : 1;
    if (first->site.kind != second->site.kind)
        return (int)first->site.kind - (int)second->site.kind;
    if (first->is_alone != second->is_alone) return first->is_alone ? -1 : 1;
    if (first->variant != second->variant) return first->variant < second->variant ? -1 : 1;
    return (int)first->site.use - (int)second->site.use;
}

// The more careful role wins: a name that releases in one build only warns in all.
static void merge_callee(Site *site, const Site *other) {
    if (!site->doubt) site->doubt = other->doubt;
    bool are_runtimes = library_has_slot(site->library) && library_has_slot(other->library);
    if (site->library != other->library && !are_runtimes && !site->doubt)
        site->doubt = DISAGREEMENT;
    if (site->role == other->role || other->role == ROLE_PLAIN) return;

    if (!role_is_careful(site->role))
        site->role = other->role;
    else if (role_is_careful(other->role) && !site->doubt)
        site->doubt = DISAGREEMENT;
}

static void merge_place(Site *site, const Site *other) {
    if (other->obstacle > site->obstacle && other->obstacle != OBSTACLE_UNCLEAR_EXTENT)
        site->obstacle = other->obstacle;
    if (other->end != site->end && !site->obstacle) site->obstacle = OBSTACLE_DIRECTIVE;

    bool is_in_failure = site->surroundings & other->surroundings & IN_FAILURE;
    site->surroundings = ((site->surroundings | other->surroundings) & ~(unsigned)IN_FAILURE) |
                         (is_in_failure ? IN_FAILURE : 0U);
    site->is_output_tested |= other->is_output_tested;
    site->placement.is_statement &= other->placement.is_statement;
    site->placement.is_whole_statement &= other->placement.is_whole_statement;
    site->placement.is_governed |= other->placement.is_governed;
    site->placement.shows_library &= other->placement.shows_library;
}

// A macro that runs its argument twice reads it if one of the two is read; the first is the best.
static StatusUse merged_use(const Sightings *all, bool has_default) {
    StatusUse use = STATUS_READ;
    bool is_taken = false;
    array_each (each, all) {
        if (each > all->items && each->variant == each[-1].variant && !each->site.placement.home)
            continue;
        is_taken |= each->site.use != STATUS_DROPPED;
        if (has_default && !each->is_default) continue;

        // In `#define ZERO(p) cudaMemset(p, 0, 4);` the semicolon does not keep `e = ZERO(p)` from
        // working.
        if (each->site.placement.home && each->site.use == STATUS_READ) return STATUS_READ;
        if (each->site.use > use) use = each->site.use;
    }
    return use == STATUS_DROPPED && is_taken ? STATUS_UNCHECKED : use;
}

// The check that gives the site its use, as the default build defines it.
static const Step *idle_check(const Sightings *all, StatusUse use) {
    const Step *check = NULL;
    array_each (each, all)
        if (each->site.check && (!check || each->is_default)) check = each->site.check;

    // No build of `TIMED(call)` looks at the status, and none was meant to.
    if (check && use == STATUS_DROPPED)
        return wording_has(text_of(check->text), "check|err|safe|assert|verify") ? check : NULL;
    return use > STATUS_DROPPED ? check : NULL;
}

static LastError last_error_of(SiteKind kind, unsigned within, unsigned in_all) {
    unsigned read = kind == SITE_LAUNCH ? LAUNCH_READ | LAUNCH_RETURNED : CALL_READ;
    unsigned lost = kind == SITE_LAUNCH ? LAUNCH_LOST | LAUNCH_THROWN : CALL_LOST;
    bool is_shared = in_all & LAUNCH_OTHER_THREAD;

    LastError found = {.is_read_at_times = in_all & read,
                       .has_live_read = in_all & (ANY_LIVE_READ | ANY_RETURNED),
                       .has_throwing_check = in_all & ANY_THROWING_CHECK};
    found.is_read_late = (in_all & CALL_READ_LATE) && !(in_all & lost);
    found.is_covered = found.is_read_at_times && !(in_all & (lost | CALL_READ_LATE)) && !is_shared;
    found.is_covered_at_once = found.is_covered && (within & STRICT_ALL) == STRICT_READ;

    bool callers_differ =
        kind == SITE_LAUNCH && !(within & lost) && !(within & read) && (in_all & read);
    found.is_read_by_some =
        !found.is_covered &&
        (callers_differ || (is_shared && found.is_read_at_times && !(in_all & lost)));
    return found;
}

static LastError merged_last_error(const Sightings *all, bool has_default) {
    unsigned within = 0;
    unsigned in_all = 0;
    bool has_covered_use = false;
    array_each (each, all) {
        bool counts = each->is_default || !has_default;
        if (counts) within |= each->within;
        in_all |= counts ? each->in_all : each->in_all & ANY_ALL;
        has_covered_use |= counts && each->site.placement.home &&
                           last_error_of(SITE_LAUNCH, each->within, each->in_all).is_covered;
    }

    // The uses of a macro are as the callers of a function.
    LastError found = last_error_of(all->items->site.kind, within, in_all);
    found.is_read_by_some |= has_covered_use && !found.is_covered;
    return found;
}

static Site merged(Sightings all, const Map *other_meanings, bool is_header) {
    Site site = all.items->site;
    while (all.items->is_alone && !array_last(&all)->is_alone) {
        all.items++;
        all.count--;
    }
    site.surroundings |= all.items->site.surroundings & IN_FAILURE;

    bool has_default = false;
    bool has_other_meaning = map_get(other_meanings, MAP_KEY(site.begin));
    array_each (each, &all) {
        merge_callee(&site, &each->site);
        merge_place(&site, &each->site);
        has_default |= each->is_default;

        if (!site.placement.home && each->view != all.items->view &&
            each->site.use != all.items->site.use)
            site.obstacle = OBSTACLE_DIRECTIVE;
        if (each->is_by_argument && (is_header || has_other_meaning))
            site.obstacle = OBSTACLE_ARGUMENT_NAMES;
        if (each->is_by_macro && !each->is_by_argument && has_other_meaning)
            site.doubt = VOID_IN_SOME_ARM;
    }

    site.use = merged_use(&all, has_default);
    site.check = idle_check(&all, site.use);
    site.last_error = merged_last_error(&all, has_default);

    // The path to show is one that loses the error, if there is any.
    array_each (each, &all)
        if (each->site.path.count &&
            (each == all.items || (each->is_default && (each->in_all & (LAUNCH_LOST | CALL_LOST)))))
            site.path = each->site.path;
    return site;
}

Sites sightings_merge(Arena *arena, Sightings *sightings, const Map *other_meanings,
                      bool is_header) {
    Sites sites = {0};
    array_sort(sightings, compare_sightings);
    for (size_t first = 0, end = 0; first < sightings->count; first = end) {
        const Site *site = &sightings->items[first].site;
        while (end < sightings->count && sightings->items[end].site.begin == site->begin &&
               sightings->items[end].site.kind == site->kind)
            end++;
        array_push(arena, &sites,
                   merged((Sightings){&sightings->items[first], end - first, end - first},
                          other_meanings, is_header));
    }
    return sites;
}
