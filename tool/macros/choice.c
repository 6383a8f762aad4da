// Prefers the target, then what agrees with the earlier choices, then the default build.
#include "macros/choice.h"

#include "macros/default_build.h"
#include "macros/outside.h"

// Whether it can jump, govern the statement after it, or rename a function.
static bool steers(const Macro *macro) {
    array_each (token, &macro->body) {
        if (token->symbol &&
            token_among(token, "throw return goto exit _exit abort terminate assert"))
            return true;
        if (!macro->has_parameters && is_control_keyword(token)) return true;
    }
    return macro->body.count == 1 && macro->body.items->kind == TOKEN_NAME &&
           !text_starts_with(macro->body.items->text, "__");
}

static bool same_body(const Macro *a, const Macro *b) {
    bool same = a->has_parameters == b->has_parameters && a->body.count == b->body.count;
    for (size_t i = 0; same && i < a->body.count; i++)
        same = a->body.items[i].text.bytes == b->body.items[i].text.bytes;
    return same;
}

static bool leads_to_cuda(Scope *scope, const Macro *macro) {
    array_each (token, &macro->body) {
        if (token->symbol && token->symbol != macro->name &&
            macro_traits(scope, token->symbol).mentions_cuda)
            return true;
        if (token + 2 <= array_last(&macro->body) && token->mark == '<' && token[1].mark == '<' &&
            token[2].mark == '<')
            return true;
    }
    return false;
}

// Whether CUDA's build has a meaning of its own for the name, and no mere stub.
static bool has_cuda_meaning(Scope *scope, const Symbol *name, const InForce *in_force) {
    array_each (each, &in_force->possible)
        if (!is_for_other_vendor(each->macro) && leads_to_cuda(scope, each->macro)) return true;
    return symbol_is_nvidias(name);
}

// The builds for other vendors are left out: a source that CUDA compiles is judged as CUDA's. HIP's
// counts where there is none for CUDA.
static Alternatives alternatives_for(Arena *arena, Scope *scope, const Symbol *name,
                                     const InForce *in_force) {
    bool is_cudas = has_cuda_meaning(scope, name, in_force);
    Alternatives found = {0};
    array_each (each, &in_force->possible) {
        bool may_act = each->macro->has_parameters || leads_to_cuda(scope, each->macro);
        bool counts = !is_for_other_vendor(each->macro) || (may_act && !is_cudas);
        if (counts)
            array_push(arena, &found,
                       (Alternative){name, each->macro, each->condition, false, false});
    }

    // With `#define hipFree cudaFree` in some build, the name is judged as CUDA's too.
    bool has_own_meaning = symbol_is_nvidias(name) && (!in_force->is_certain || !found.count);
    has_own_meaning |= name->is_hip && !in_force->is_certain && !is_cudas;
    if (has_own_meaning || !found.count) {
        const Macro *macro = has_own_meaning ? NULL : in_force->possible.items->macro;
        array_push(arena, &found, (Alternative){name, macro, NULL, false, false});
    }
    return found;
}

static int rank_of(Chooser *chooser, const Alternative *alternative, const Condition *given) {
    if (alternative->name == chooser->target.name && alternative->macro == chooser->target.macro)
        return INT32_MAX;
    if (conditions_exclude(alternative->condition, chooser->condition)) return 0;

    const Map *defaults = default_build_for(chooser->scope, alternative->condition);
    Truth truth =
        condition_truth(alternative->condition, (Build){given, chooser->condition, defaults});
    return 1 + (int)truth;
}

static void note_met(Chooser *chooser, const Alternative *alternative) {
    array_each (known, chooser->met) {
        if (known->name != alternative->name || known->macro != alternative->macro) continue;
        known->is_shown |= alternative->is_shown;
        return;
    }
    array_push(chooser->arena, chooser->met, *alternative);
}

// Builds that differ in a block size, an attribute or a timer get the same verdicts.
static bool choice_matters(const Chooser *chooser, MacroUse use, const Alternatives *alternatives,
                           const Macro *best) {
    bool differ = false;
    bool may_act = false;
    array_each (each, alternatives) {
        const Macro *macro = each->macro;
        differ |= macro && best ? !same_body(macro, best) : macro != best;
        may_act |= macro && (steers(macro) || (macro->has_parameters && use.passes_code));
    }
    return differ && ((may_act && chooser->purpose == FOR_FLOW) ||
                      macro_traits(chooser->scope, use.name).mentions_cuda);
}

const Macro *choose_macro(Arena *scratch, Chooser *chooser, MacroUse use) {
    const Symbol *name = use.name;
    const Condition *given = use.given;
    const Definitions *all = definitions_of(chooser->scope, name);
    if (!all->count ||
        (name != chooser->examined && stays_unexpanded(chooser->scope->project, name)))
        return NULL;

    MacroTraits traits = macro_traits(chooser->scope, name);
    bool has_cuda =
        (traits.mentions_cuda || use.passes_cuda) && chooser->purpose != FOR_DECLARATIONS;
    if (traits.size > LARGE_MACRO && !has_cuda) return NULL;

    InForce in_force = definitions_at(scratch, chooser->scope, name, use.offset, given);
    if (!in_force.possible.count) return NULL;
    if (in_force.possible.count == 1 && !name->is_cuda) return in_force.possible.items->macro;

    Alternatives alternatives = alternatives_for(scratch, chooser->scope, name, &in_force);
    const Alternative *best = alternatives.items;
    int best_rank = -1;
    array_each (each, &alternatives) {
        int rank = rank_of(chooser, each, given);
        if (rank <= best_rank) continue;
        best = each;
        best_rank = rank;
    }

    if (!choice_matters(chooser, use, &alternatives, best->macro)) return best->macro;

    bool replaces_earlier = best_rank == 1 + TRUTH_YES && best->macro &&
                            !best->macro->is_fallback && !chooser->target.name;
    array_each (each, &alternatives) {
        each->is_hidden = replaces_earlier && each > best &&
                          !conditions_exclude(each->condition, best->condition);
        each->is_shown = each == best;
        note_met(chooser, each);
    }
    chooser->condition = condition_and(&chooser->scope->project->symbols, chooser->condition,
                                       best->condition, given);
    return best->macro;
}
