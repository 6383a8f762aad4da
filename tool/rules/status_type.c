// Follows a type's name through the project's aliases and macros.
#include "rules/status_type.h"

#include "api/table.h"
#include "rules/mention.h"
#include "rules/reach.h"
#include "syntax/expression.h"

static void add_meaning(StatusType *all, StatusType next) {
    if (!all->library) all->library = next.library;
    all->may_be_void |= next.may_be_void;
    all->by_alias = true;
}

static bool is_declared_as_type(Scope *scope, const Code *code, Text name) {
    Mentions mentions = mentions_in(scope, code, name, (Range){0, code->count});
    for (size_t i = 0; i < mentions.count && i < 64; i++)
        if (token_among(&code->tokens[mentions.items[i].token - 1], "struct class enum typename"))
            return true;
    return false;
}

static StatusType aliased_type(Scope *scope, const Code *code, int name) {
    StatusType all = {0};
    Text text = code->tokens[name].text;
    Macros macros = scope_macros_at(scope, code, name);
    array_each (macro, &macros) {
        const Code *body = (*macro)->has_parameters ? NULL : macro_code(*macro);
        if (body) add_meaning(&all, status_type_in(scope, body, (Range){0, body->count}));
    }
    const Declarations *declarations = scope_declarations(scope, text);
    array_each (each, declarations) {
        Reach reach = (*each)->is_alias ? reach_of(scope, *each, code, name) : REACH_NO;
        if (reach == REACH_YES || (reach == REACH_MAYBE && !is_declared_as_type(scope, code, text)))
            add_meaning(&all, status_type_in(scope, (*each)->code, (*each)->type));
    }
    return all;
}

static StatusType type_named(Scope *scope, const Code *code, int index) {
    static const char question = 0;
    const Token *name = &code->tokens[index];
    if (token_is(name, "Status") && token_is(&name[-2], "cutlass"))
        return (StatusType){.library = LIBRARY_CUTLASS};
    Library library = library_of_type(name->text);
    if (library || token_is(&name[1], "::")) return (StatusType){.library = library};
    void **note = scope_note(scope, &question, name, 0);
    if (*note) return *(StatusType *)*note;
    if (!scope_enter(scope)) return (StatusType){0};
    StatusType *answer = *note = arena_new(scope->arena, StatusType, 1);
    *answer = aliased_type(scope, code, index);
    scope_leave(scope);
    return *answer;
}

StatusType status_type_in(Scope *scope, const Code *code, Range type) {
    const Token *tokens = code->tokens;
    StatusType found = {0};
    for (int i = type.begin; i < type.end && tokens[i].mark != '='; i = skip_item(tokens, i)) {
        if (tokens[i].mark == '*' || token_among(&tokens[i], "& &&")) return (StatusType){0};
        if (token_is(&tokens[i], "void")) return (StatusType){.may_be_void = true};
        if (tokens[i].kind == TOKEN_NAME && !found.library) found = type_named(scope, code, i);
    }
    return found;
}

Library status_type_of(Scope *scope, const Code *code, Range type) {
    return status_type_in(scope, code, type).library;
}

bool declares_checker(Scope *scope, const Declaration *declaration) {
    const Token *tokens = declaration->code->tokens;
    int open = declaration->declarator.open;
    for (int i = open < 0 ? 0 : argument_count(tokens, open); i-- > 0;) {
        Range parameter = argument_at(tokens, open, i);
        if (token_is(&tokens[parameter.begin], "const"))
            parameter.end = find_mark(tokens, parameter, '&');
        if (find_mark(tokens, parameter, '[') == parameter.end &&
            status_type_of(scope, declaration->code, parameter))
            return true;
    }
    return false;
}
