// Follows each name into its macros, and to its declarations.
#include "sites/filter.h"

#include "checks/precedent.h"
#include "macros/lookup.h"
#include "names/callee.h"

static bool may_lead_to_site(Scope *scope, const Symbol *name);

static bool has_lead(Scope *scope, const Tokens *tokens) {
    for (size_t i = 0; i < tokens->count; i++) {
        const Token *token = &tokens->items[i];
        if (token->kind == TOKEN_NAME && may_lead_to_site(scope, token->symbol)) return true;
        if (token->mark == '<' && i + 2 < tokens->count && token[1].mark == '<' &&
            token[2].mark == '<')
            return true;
        if (token->macro && token_is(token, "##")) return true;
    }
    return false;
}

static bool names_cuda_type(Scope *scope, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->all) {
        Type type = (*each)->kind == DECLARED_ALIAS
                        ? type_resolve(scope, (*each)->type, (*each)->nest)
                        : (Type){0};
        if (type.name && (type.name->is_cub_algorithm || type_library(scope, type, NULL)))
            return true;
    }
    return false;
}

// What a macro's statements spell is judged at its definition, unless its uses name the callee.
static bool use_may_be_site(Scope *scope, const Macro *macro) {
    bool has_statements = false;
    array_each (token, &macro->body) {
        const Symbol *name = token->symbol;
        bool is_prefix =
            name && name->is_cuda && !name->function && !name->constant && !name->status_type;
        if (is_prefix ||
            (token->mark == '(' && token < array_last(&macro->body) && token[1].mark == '{'))
            return true;
        has_statements |= token->mark == ';';
    }
    return !has_statements && has_lead(scope, &macro->body);
}

static bool may_lead_to_site(Scope *scope, const Symbol *name) {
    if (name->is_cuda || name->is_cub_function) return true;
    if (!name->defined_in.count && !name->declared_in.count) return false;

    void **slot = map_slot(scope->arena, &scope->leads, MAP_KEY(name));
    if (*slot) return *(bool *)*slot;
    bool *leads = *slot = arena_new(scope->arena, bool, 1);

    *leads = may_yield_status(scope, name) || names_cuda_type(scope, name);
    const Definitions *definitions = definitions_of(scope, name);
    array_each (each, definitions) *leads = *leads || use_may_be_site(scope, each->macro);
    return *leads;
}

bool may_hold_site(Scope *scope, const Tokens *tokens) {
    const Symbol *operator = symbol_of(&scope->project->symbols, text_of("operator"));
    return scope->project->without_filters || may_yield_status(scope, operator) ||
           has_lead(scope, tokens) || precedent_may_be_broken(scope, tokens);
}
