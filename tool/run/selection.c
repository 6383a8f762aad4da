// The baseline is held against the whole file before the lines are narrowed. Otherwise a new copy
// of a known call would take the old copy's entry.
#include "run/selection.h"

#include "run/held.h"

bool selection_touches(const Source *source, const Site *site, const LineRanges *lines) {
    if (!lines) return true;

    uint32_t first = source_line_of(source, site->begin);
    uint32_t last = source_line_of(source, site->end - 1);
    array_each (range, lines)
        if (range->first <= last && first <= range->last) return true;
    return false;
}

static Claims claims_of(Arena *arena, Scope *scope, const Judgements *all, const Wanted *wanted) {
    Claims claims = {0};
    array_each (each, all) {
        if (each->is_suppressed) continue;

        Claim claim = {.judgement = each,
                       .is_changed =
                           selection_touches(&scope->unit->source, &each->site, wanted->lines)};
        if (wanted->baseline || wanted->records) claim.entry = held_entry_of(arena, scope, each);
        array_push(arena, &claims, claim);
    }
    return claims;
}

Selection selection_of(Arena *arena, Scope *scope, const Judgements *all, const Wanted *wanted) {
    Selection selection = {0};
    Claims claims = claims_of(arena, scope, all, wanted);
    if (wanted->baseline) {
        BaselineEntries unused = held_settle(arena, wanted->baseline, &claims);
        array_each (entry, &unused) selection.outdated += !(wanted->ignored >> entry->rule & 1U);
    }

    array_each (claim, &claims) {
        if (wanted->records) array_push(arena, &selection.recorded, claim->entry);

        Judgements *list = claim->is_held || wanted->records ? &selection.held : &selection.kept;
        if (claim->is_changed) array_push(arena, list, *claim->judgement);
    }
    return selection;
}

// The other rules find fault with a check that is there. No two of these report the same site.
static bool means_unchecked(Rule rule) {
    return rule == RULE_unchecked_call || rule == RULE_unchecked_launch ||
           rule == RULE_unread_status || rule == RULE_assert_only_check;
}

SiteCount selection_count_sites(const Source *source, const Sites *sites, const Judgements *all,
                                const LineRanges *lines) {
    SiteCount count = {0};
    array_each (site, sites) {
        bool is_call_or_launch = site->kind == SITE_CALL || site->kind == SITE_LAUNCH;
        count.all += is_call_or_launch && selection_touches(source, site, lines);
    }

    count.checked = count.all;
    array_each (each, all)
        count.checked -=
            means_unchecked(each->rule) && selection_touches(source, &each->site, lines);
    return count;
}
