// Parameters and bodies of macros.
#include "syntax/macro.h"

#include "syntax/expression.h"
#include "syntax/parse.h"
#include "syntax/unit.h"

// define: NAME ['(' (NAME ',')* [NAME] ['...'] ')'] body, with no space before the parenthesis
Macro *macro_read(Arena *arena, Unit *unit, const Directive *directive) {
    Macro *macro = arena_new(arena, Macro, 1);
    *macro = (Macro){.unit = unit, .directive = directive, .undefined_at = UINT32_MAX};
    macro->code = arena_new(arena, const Code *, 1);
    const Token *operands = directive->operands;
    int count = directive->operand_count;
    if (!count || operands->mark != '(') return macro;
    Text gap = text_slice(unit->source.text, operands[-1].end, operands->begin);
    if (gap.length &&
        !(gap.bytes[0] == '\\' && (text_ends_with(gap, "\n") || text_ends_with(gap, "\r"))))
        return macro;
    macro->has_parameters = true;
    int i = 1;
    for (; i < count && operands[i].mark != ')'; i++) {
        bool is_ellipsis = token_is(&operands[i], "...");
        macro->variadic |= is_ellipsis;
        if (is_ellipsis && operands[i - 1].kind == TOKEN_MARK)
            array_push(arena, &macro->parameters, text_of("__VA_ARGS__"));
        else if (operands[i].kind != TOKEN_MARK)
            array_push(arena, &macro->parameters, operands[i].text);
    }
    macro->body_start = i + (i < count);
    return macro;
}

const Code *macro_code(const Macro *macro) {
    if (*macro->code) return *macro->code;
    Arena *arena = &macro->unit->arena;
    const Token *operands = macro->directive->operands;
    int count = macro->directive->operand_count;
    Tokens run = code_start(arena, (size_t)(count - macro->body_start));
    for (int i = macro->body_start; i < count; i++) {
        Token token = operands[i];
        token.arm = macro->directive->arm;
        Token *last = array_last(&run);
        if (token_is(&token, "##")) {
            if (i + 1 == count || last->kind == TOKEN_MARK || last->kind == TOKEN_NONE ||
                operands[i + 1].kind == TOKEN_MARK)
                continue;
            last->text = text_of(arena_printf(arena, "%.*s##%.*s", TEXT_ARG(last->text),
                                              TEXT_ARG(operands[i + 1].text)));
            last->kind = TOKEN_NAME;
            last->end = operands[++i].end;
            continue;
        }
        if (token.mark == '#' && i + 1 < count) {
            token.kind = TOKEN_LITERAL;
            token.mark = 0;
            token.end = operands[++i].end;
        } else if (token.kind == TOKEN_KEYWORD && macro_parameter(macro, token.text) >= 0) {
            token.kind = TOKEN_NAME;
        }
        array_push(arena, &run, token);
    }
    return *macro->code = code_parse(arena, run, macro);
}

int macro_parameter(const Macro *macro, Text name) {
    for (size_t i = 0; macro && i < macro->parameters.count; i++)
        if (text_equal(macro->parameters.items[i], name)) return (int)i;
    return -1;
}

int macro_receiver(const Macro *macro, int argument) {
    int count = (int)macro->parameters.count;
    if (argument < count) return argument;
    return macro->variadic ? count - 1 : -1;
}

int macro_alias(const Macro *macro) {
    const Code *code = macro_code(macro);
    int last = code->count - 1;
    const Token *name = &code->tokens[last];
    return name->kind == TOKEN_NAME && name->statement && operand_begin(code->tokens, last, 0) == 0
               ? last
               : -1;
}

bool macro_precedes_statement(const Macro *macro) {
    const Code *code = macro_code(macro);
    const Token *last = &code->tokens[code->count - 1];
    if (last->mark == ')' && last->partner >= 0)
        return is_control_keyword(&code->tokens[last->partner - 1]) ||
               token_is(&code->tokens[last->partner - 1], "_Pragma");
    return last->kind != TOKEN_NAME && token_among(last, "; { } : else do");
}

bool macro_is_unbalanced(const Macro *macro) {
    const Code *code = macro_code(macro);
    for (const Token *token = code->tokens; token < code->tokens + code->count; token++)
        if ((token_opens(token) || token_closes(token)) && token->partner < 0) return true;
    return false;
}
