// Parameters and bodies of macros.
#include "syntax/macro.h"

// parameters: '(' (NAME ',')* [NAME] ['...'] ')'      Returns the number of their tokens.
static int read_parameters(SymbolTable *table, Macro *macro, const Token *tokens, int count) {
    int i = 1;
    for (; i < count && tokens[i].mark != ')'; i++) {
        Symbol *name = tokens[i].symbol;
        if (token_is(&tokens[i], "...")) {
            macro->is_variadic = true;
            if (!tokens[i - 1].symbol) name = symbol_of(table, text_of("__VA_ARGS__"));
        }
        if (name) array_push(table->arena, &macro->parameters, name);
    }
    return i < count ? i + 1 : count;
}

Macro *macro_read(SymbolTable *table, const Directive *directive) {
    Arena *arena = table->arena;
    Macro *macro = arena_new(arena, Macro, 1);
    *macro = (Macro){.name = directive->symbol,
                     .begin = directive->begin,
                     .end = directive->end,
                     .condition = directive->condition,
                     .is_undefinition = directive->kind == DIRECTIVE_UNDEF,
                     .is_fallback = directive->tests_own_name};

    const Token *operands = directive->operands;
    int count = directive->operand_count;
    macro->has_parameters = count && operands->mark == '(' && !operands->after_space;
    int start = macro->has_parameters ? read_parameters(table, macro, operands, count) : 0;

    array_reserve(arena, &macro->body, (size_t)(count - start));
    for (int i = start; i < count; i++) {
        Token token = operands[i];
        token.macro = macro;
        token.text.bytes =
            token.symbol ? token.symbol->text.bytes : symbol_of(table, token.text)->text.bytes;
        array_push(arena, &macro->body, token);
    }
    return macro;
}

int macro_parameter(const Macro *macro, const Token *token) {
    for (size_t i = 0; token->symbol && i < macro->parameters.count; i++)
        if (macro->parameters.items[i] == token->symbol) return (int)i;
    return -1;
}
