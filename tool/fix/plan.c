// Wraps each site, adds the includes that the wrappers need, and orders the edits.
#include "fix/plan.h"

#include "fix/include.h"
#include "fix/own_header.h"
#include "fix/wrap.h"
#include "names/callee.h"
#include "project/fragment.h"

#include <ctype.h>

static const char FRAGMENT[] =
    "This file is included inside braces, where it cannot include a header itself. Include cufix.h "
    "in the file that includes it, and wrap one call here by hand: cufix then wraps the rest.";

static const char FRAGMENT_WITHOUT_CHECK[] =
    "This file is included inside braces, where it cannot include the header of the project's "
    "check. "
    "Check one call here by hand: cufix then does the rest.";

// A fragment that uses cufix's macros without including them gets them from its includer.
static bool uses_header_macros(const Unit *unit) {
    array_each (token, &unit->layout.code)
        if (text_starts_with(token->text, "CUFIX_")) return true;
    return false;
}

static bool has_header(const Unit *unit, const Sites *sites, bool throws) {
    array_each (each, &unit->layout.directives) {
        bool covers = each->kind == DIRECTIVE_INCLUDE && is_cufix_header(each->name) &&
                      (!throws || text_ends_with(each->name, ".hpp"));
        for (size_t i = 0; covers && i < sites->count; i++)
            covers = include_covers(each, &sites->items[i]);
        if (covers) return true;
    }
    return !sites->count;
}

// "a/cufix.h" to "a/cufix.hpp", and "<cufix.h>" to "<cufix.hpp>"
static const char *cxx_header(Arena *arena, const char *header) {
    const char *name = strrchr(header, '/');
    int kept = name ? (int)(name + 1 - header) : header[0] == '<';
    return arena_printf(arena, "%.*scufix.hpp%s", kept, header, header[0] == '<' ? ">" : "");
}

static void note_macro(Arena *arena, Plan *plan, const char *name) {
    array_each (known, &plan->header_macros)
        if (strcmp(*known, name) == 0) return;
    array_push(arena, &plan->header_macros, name);
}

typedef struct {
    Edit edit;
    size_t order;
} OrderedEdit;
typedef Array(OrderedEdit) OrderedEdits;

static int compare_edits(const void *a, const void *b) {
    const OrderedEdit *first = a;
    const OrderedEdit *second = b;
    if (first->edit.offset != second->edit.offset)
        return first->edit.offset < second->edit.offset ? -1 : 1;
    return first->order < second->order ? -1 : 1;
}

static void add_edits(Arena *arena, OrderedEdits *all, const Edits *edits) {
    array_each (edit, edits) {
        OrderedEdit ordered = {*edit, all->count};
        array_push(arena, all, ordered);
    }
}

static void gather_edits(Arena *arena, Plan *plan) {
    OrderedEdits all = {0};
    array_reserve(arena, &all, plan->includes.count + (2 * plan->findings.count));
    add_edits(arena, &all, &plan->includes);
    array_sort(&all, compare_edits);
    for (size_t i = 0; i < all.count; i++) plan->includes.items[i] = all.items[i].edit;
    array_each (finding, &plan->findings) add_edits(arena, &all, &finding->edits);
    array_sort(&all, compare_edits);
    array_reserve(arena, &plan->edits, all.count);
    array_each (each, &all) array_push(arena, &plan->edits, each->edit);
}

static bool is_cxx(const Unit *unit) {
    SourceKind kind = source_kind(unit->source.path);
    bool may_be_c =
        kind == SOURCE_C_HEADER || (kind == SOURCE_OTHER && source_is_header(unit->source.path));
    if (!may_be_c) return kind != SOURCE_C;

    array_each (token, &unit->layout.code)
        if (!arm_is_optional(token->arm) &&
            token_among(token, "template namespace :: __global__ __device__"))
            return true;
    return false;
}

// The sites that need one include.
typedef struct {
    Inclusion inclusion;
    Sites sites;
} Need;

typedef struct {
    Fixer fixer;
    Plan plan;
    bool is_fragment;
    Sites with_header;
    Array(Need) own_headers;
} Planner;

static const Condition *condition_of(const Inclusion *inclusion) {
    return inclusion->guard ? inclusion->guard->condition : NULL;
}

static void note_own_header(Planner *planner, const Inclusion *inclusion, const Site *site) {
    Arena *arena = planner->fixer.arena;
    Need *need = NULL;
    array_each (each, &planner->own_headers)
        if (strcmp(each->inclusion.header, inclusion->header) == 0 &&
            condition_follows(condition_of(&each->inclusion), condition_of(inclusion)))
            need = each;
    if (!need) {
        array_push(arena, &planner->own_headers, (Need){.inclusion = *inclusion});
        need = array_last(&planner->own_headers);
    }
    array_push(arena, &need->sites, *site);
}

static void add_includes(Planner *planner, const char *header) {
    Arena *arena = planner->fixer.arena;
    Scope *scope = planner->fixer.scope;
    Plan *plan = &planner->plan;
    bool needs_header = !has_header(scope->unit, &planner->with_header, plan->throws);
    Edit opening = include_opening(arena, scope->unit);
    if (opening.text && (needs_header || planner->own_headers.count))
        array_push(arena, &plan->includes, opening);

    array_each (need, &planner->own_headers)
        array_push(arena, &plan->includes,
                   include_edit(arena, scope, &need->sites, &need->inclusion));
    Inclusion inclusion = {.header = plan->throws ? cxx_header(arena, header) : header};
    if (needs_header)
        array_push(arena, &plan->includes,
                   include_edit(arena, scope, &planner->with_header, &inclusion));
}

static bool has_fix(const Judgements *judgements) {
    array_each (each, judgements)
        if (each->verdict.form != FORM_NONE) return true;
    return false;
}

static const char *later_read_advice(const Site *site) {
    if (site->last_error.is_read_late) return "A later check would blame its failure on a kernel.";
    return site->kind == SITE_CALL && site->last_error.has_live_read
               ? "A later check may take its failure for another call's."
               : "";
}

// What a verdict says of cufix's form holds only if that is written.
static const char *advice_for(Arena *arena, const Judgement *judgement, const Wrap *wrap) {
    const Choice *choice = &wrap->choice;
    const char *advice = judgement->verdict.advice ? judgement->verdict.advice : "";
    if (choice->is_made) return later_read_advice(&judgement->site);
    if (judgement->verdict.form == FORM_NONE) return advice;
    if (!choice->reason && judgement->site.precedent)
        return arena_printf(arena,
                            "The project checks this function elsewhere%s%s. Check it here too, or "
                            "cast it to void.",
                            *judgement->site.precedent ? ", with " : "", judgement->site.precedent);
    if (!choice->reason) return advice;

    const char *fallback =
        choice->passed_over
            ? arena_printf(arena, "%s was passed over: %s.", choice->passed_over, choice->reason)
            : arena_printf(arena, "%c%s.", toupper((unsigned char)choice->reason[0]),
                           choice->reason + 1);
    if (!wrap->edits.count) return arena_printf(arena, "%s Check it by hand.", fallback);
    return arena_printf(arena, "%s%s%s", advice, *advice ? " " : "", fallback);
}

// The first version of the header lacks CUFIX_LAUNCHED, so asking for that has a copy of it
// updated.
static void note_header_macro(Planner *planner, const Site *site, const char *name) {
    Arena *arena = planner->fixer.arena;
    note_macro(arena, &planner->plan, name);

    // It takes NPP's warnings for failures, and has a fixed list of words for its _IN forms.
    bool has_new_word = strstr(name, "_IN") && site->library > LIBRARY_HIP;
    if (site->library == LIBRARY_NPP || has_new_word)
        note_macro(arena, &planner->plan, "CUFIX_LAUNCHED");
    if (site->is_statement_only && !strstr(name, "LAUNCHED"))
        note_macro(arena, &planner->plan, "CUFIX_STATEMENT_");
    if (!planner->is_fragment) array_push(arena, &planner->with_header, *site);
}

static void plan_site(Planner *planner, const Judgement *judgement) {
    Fixer *fixer = &planner->fixer;
    const Site *site = &judgement->site;
    Wrap wrap = judgement->verdict.form == FORM_NONE ? (Wrap){0} : wrap_site(fixer, judgement);
    const Choice *choice = &wrap.choice;
    const Inclusion *own = choice->is_made && choice->fit.header.inclusion.header
                               ? &choice->fit.header.inclusion
                               : NULL;
    Finding finding = {.rule = judgement->rule,
                       .begin = site->begin,
                       .end = site->end,
                       .subject = site->subject,
                       .message = judgement->verdict.message,
                       .advice = advice_for(fixer->arena, judgement, &wrap),
                       .cause = judgement->verdict.cause,
                       .ranking = choice->ranking};

    if (planner->is_fragment &&
        (own || (wrap.header_macro && !uses_header_macros(fixer->scope->unit)))) {
        finding.advice = own ? FRAGMENT_WITHOUT_CHECK : FRAGMENT;
        array_push(fixer->arena, &planner->plan.findings, finding);
        return;
    }

    finding.edits = wrap.edits;
    finding.check =
        choice->is_made ? phrase_shown(fixer->arena, &choice->fit.phrase) : wrap.header_macro;
    finding.left_because = choice->is_made ? NULL : choice->reason;
    if (finding.left_because && choice->passed_over)
        finding.left_because =
            arena_printf(fixer->arena, "%s: %s", choice->passed_over, choice->reason);
    array_push(fixer->arena, &planner->plan.findings, finding);

    planner->plan.throws |= wrap.throws;
    if (wrap.header_macro) note_header_macro(planner, site, wrap.header_macro);
    if (own) note_own_header(planner, own, site);
}

Plan plan_fix(Arena *arena, Scope *scope, const Settings *settings, const Judgements *judgements,
              const char *header, bool is_explained) {
    if (!judgements->count) return (Plan){0};

    Planner planner = {.fixer = {.arena = arena,
                                 .scope = scope,
                                 .settings = settings,
                                 .is_cxx = is_cxx(scope->unit),
                                 .is_explained = is_explained},
                       .is_fragment = has_fix(judgements) && scope_is_fragment(scope)};
    array_each (each, judgements) plan_site(&planner, each);

    // The first version of the header would call those pointers as functions.
    if (planner.with_header.count && loads_library(scope))
        note_macro(arena, &planner.plan, "CUFIX_LAUNCHED");

    add_includes(&planner, header);
    own_headers_release(&planner.fixer);
    gather_edits(arena, &planner.plan);
    return planner.plan;
}
