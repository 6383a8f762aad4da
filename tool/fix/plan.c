// Wraps each site, adds the includes that the wrappers need, and orders the edits.
#include "fix/plan.h"

#include "fix/include.h"
#include "fix/own_header.h"
#include "fix/wrap.h"
#include "names/callee.h"
#include "project/fragment.h"

static const char FRAGMENT[] =
    "This file is included inside braces, where it cannot include a header itself. Include cufix.h "
    "in the file that includes it, and wrap one call here by hand: cufix then wraps the rest.";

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
    if (kind != SOURCE_C_HEADER) return kind != SOURCE_C;

    array_each (token, &unit->layout.code)
        if (!arm_is_optional(token->arm) &&
            token_among(token, "template namespace :: __global__ __device__"))
            return true;
    return false;
}

static void add_includes(Fixer *fixer, Plan *plan, const Sites *with_header,
                         const Sites *with_own_header, const char *header) {
    Arena *arena = fixer->arena;
    bool needs_header = !has_header(fixer->scope->unit, with_header, plan->throws);
    Edit opening = include_opening(arena, fixer->scope->unit);
    if (opening.text && (needs_header || with_own_header->count))
        array_push(arena, &plan->includes, opening);

    if (with_own_header->count)
        array_push(arena, &plan->includes,
                   include_edit(arena, fixer->scope, with_own_header, own_header_spelling(fixer)));
    if (needs_header)
        array_push(arena, &plan->includes,
                   include_edit(arena, fixer->scope, with_header,
                                plan->throws ? cxx_header(arena, header) : header));
}

static bool has_fix(const Judgements *judgements) {
    array_each (each, judgements)
        if (each->verdict.form != FORM_NONE) return true;
    return false;
}

Plan plan_fix(Arena *arena, Scope *scope, const Settings *settings, const Judgements *judgements,
              const char *header) {
    Plan plan = {0};
    if (!judgements->count) return plan;

    Fixer fixer = {
        .arena = arena, .scope = scope, .settings = settings, .is_cxx = is_cxx(scope->unit)};
    bool is_fragment = has_fix(judgements) && scope_is_fragment(scope);
    bool has_macros_anyway = is_fragment && uses_header_macros(scope->unit);
    Sites with_header = {0};
    Sites with_own_header = {0};

    array_each (each, judgements) {
        const Site *site = &each->site;
        const char *advice = each->verdict.advice ? each->verdict.advice : "";
        Wrap wrap = each->verdict.form == FORM_NONE ? (Wrap){0} : wrap_site(&fixer, each);
        if (is_fragment && (wrap.needs_own_include || (wrap.header_macro && !has_macros_anyway))) {
            wrap = (Wrap){0};
            advice = FRAGMENT;
        }
        array_push(arena, &plan.findings,
                   (Finding){.rule = each->rule,
                             .begin = site->begin,
                             .end = site->end,
                             .subject = site->subject,
                             .message = each->verdict.message,
                             .advice = advice,
                             .edits = wrap.edits,
                             .cause = each->verdict.cause,
                             .check = wrap.header_macro});

        plan.throws |= wrap.throws;
        if (wrap.header_macro) note_macro(arena, &plan, wrap.header_macro);
        if (wrap.header_macro && !is_fragment) array_push(arena, &with_header, *site);
        if (wrap.needs_own_include) array_push(arena, &with_own_header, *site);
    }

    // The first version of the header would call those pointers as functions. It lacks this macro,
    // so a copy of it has to be updated.
    if (with_header.count && loads_library(scope)) note_macro(arena, &plan, "CUFIX_LAUNCHED");

    add_includes(&fixer, &plan, &with_header, &with_own_header, header);
    if (fixer.header_scope) scope_release(fixer.header_scope);
    gather_edits(arena, &plan);
    return plan;
}
