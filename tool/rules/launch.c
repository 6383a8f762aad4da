// The extent of a launch.
#include "rules/launch.h"

#include "rules/use.h"
#include "syntax/expression.h"
#include "syntax/parse.h"

// kernel: the operand before the configuration, without a macro that is glued to its front
static Range kernel_before(Scope *scope, const Code *code, int configuration) {
    const Token *tokens = code->tokens;
    int limit = tokens[configuration].statement->range.begin;
    if (configuration == limit || !ends_operand(&tokens[configuration - 1]) ||
        is_control_keyword(&tokens[configuration - 1]))
        return (Range){0, 0};
    int begin = operand_begin(tokens, configuration - 1, limit);
    int second = tokens[begin + 1].mark == '(' ? token_skip(tokens, begin + 1) : begin + 1;
    if (second < configuration && token_among(&tokens[second], "( ::") &&
        scope_macros_at(scope, code, begin).count && starts_statement(scope, code, second))
        begin = second;
    return (Range){begin, configuration};
}

// launch: kernel '<<<' ... '>>>' ('(' ... ')' | a macro's parameter)
static Launch spelled_launch(Scope *scope, const Code *code, int open) {
    const Token *tokens = code->tokens;
    int arguments = configuration_end(tokens, open);
    if (code->macro && arguments == code->count) return (Launch){0}; // its uses are the launches
    Range kernel = kernel_before(scope, code, open);
    bool has_arguments = arguments >= 0 && arguments < tokens[open].statement->range.end &&
                         (tokens[arguments].mark == '(' ? tokens[arguments].partner > arguments
                                                        : tokens[arguments].kind == TOKEN_NAME);
    if (!has_arguments || !kernel.end) return (Launch){.is_broken = true};
    int end = token_skip(tokens, arguments);
    if (tokens[arguments].kind == TOKEN_NAME && tokens[end].mark == '(')
        end = token_skip(tokens, end);
    return (Launch){{kernel.begin, end}, kernel, false};
}

static bool ends_in_configuration(const Code *body) {
    const Token *end = body->tokens + body->count;
    if (end[-1].mark != '>' || end[-2].mark != '>' || end[-3].mark != '>') return false;
    for (int i = 0; i < body->count; i++)
        if (opens_launch(body->tokens, i)) return true;
    return false;
}

// launch: [kernel] MACRO ['(' ... ')'] '(' ... ')'
static Launch launch_by_macro(Scope *scope, const Code *code, int name) {
    const Token *tokens = code->tokens;
    Macros macros = scope_macros_at(scope, code, name);
    array_each (macro, &macros) {
        int arguments = (*macro)->has_parameters ? token_skip(tokens, name + 1) : name + 1;
        if (tokens[arguments].mark != '(' || tokens[arguments].partner < 0 ||
            !ends_in_configuration(macro_code(*macro)))
            continue;
        Range kernel = opens_launch(macro_code(*macro)->tokens, 0)
                           ? kernel_before(scope, code, name)
                           : (Range){name, arguments};
        if (kernel.end)
            return (Launch){{kernel.begin, tokens[arguments].partner + 1}, kernel, false};
    }
    return (Launch){0};
}

Launch launch_at(Scope *scope, const Code *code, int token) {
    const Token *first = &code->tokens[token];
    if (!first->statement) return (Launch){0};
    if (opens_launch(code->tokens, token)) return spelled_launch(scope, code, token);
    bool may_be_macro = first->kind == TOKEN_NAME && scope_has_status_names(scope) &&
                        first[1].mark == '(' &&
                        (text_is_capitals(first->text) ||
                         code->tokens[token_skip(code->tokens, token + 1)].mark == '(');
    return may_be_macro ? launch_by_macro(scope, code, token) : (Launch){0};
}
