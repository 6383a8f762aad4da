// Compares the owners and parameters of declarations with a call.
#include "rules/namesake.h"

#include "rules/reach.h"

// Default arguments, packs and commas between template arguments all blur the counts.
bool may_take(const Declaration *declaration, const Code *code, Call call) {
    const Token *tokens = declaration->code->tokens;
    const Token *site = code->tokens;
    int open = declaration->declarator.open;
    if (open < 0 || code->macro) return true;
    int required = 0;
    bool is_required = false;
    for (int i = open + 1; i <= tokens[open].partner; i = skip_item(tokens, i)) {
        if (token_is(&tokens[i], "...")) return true;
        bool ends = tokens[i].mark == ',' || tokens[i].mark == ')';
        required += ends && is_required;
        if (ends || tokens[i].mark == '=' || tokens[i - 1].mark == ',' || i == open + 1)
            is_required = !ends && tokens[i].mark != '=' &&
                          !(token_is(&tokens[i], "void") && tokens[i + 1].mark == ')');
    }
    Range arguments = {call.open + 1, site[call.open].partner};
    int given = argument_count(site, call.open);
    // An argument may be a macro for several, and a definition does not repeat the defaults.
    bool may_be_more =
        declaration->body && declaration->declarator.begin < declaration->declarator.name;
    for (int i = arguments.begin; i < arguments.end; i = token_skip(site, i))
        may_be_more |= token_is(&site[i], "...") ||
                       (site[i].kind == TOKEN_NAME && text_is_capitals(site[i].text) &&
                        !token_is_null(&site[i]));
    return (given >= required || may_be_more) && (given <= argument_count(tokens, open) ||
                                                  find_mark(site, arguments, '<') < arguments.end);
}

bool has_namesake(Scope *scope, const Body *body) {
    if (body->kind != BODY_FUNCTION) return false;
    const Token *name = &body->code->tokens[body->name];
    const Declarations *declarations = scope_declarations(scope, name->text);
    array_each (each, declarations) {
        const Token *other = &(*each)->code->tokens[(*each)->declarator.name];
        if ((*each)->body && other->begin != name->begin && !arms_exclude(other->arm, name->arm))
            return true;
    }
    return false;
}

static int parameter_count(const Declaration *declaration) {
    const Token *tokens = declaration->code->tokens;
    int open = declaration->declarator.open;
    if (open < 0 || (token_is(&tokens[open + 1], "void") && tokens[open + 2].mark == ')')) return 0;
    return argument_count(tokens, open);
}

static bool is_virtual(const Declaration *declaration) {
    const Token *tokens = declaration->code->tokens;
    Range whole = tokens[declaration->declarator.name].statement->range;
    for (int i = whole.begin; i < whole.end; i++)
        if (token_among(&tokens[i], "virtual override final")) return true;
    return false;
}

bool calls_namesake(Scope *scope, const Body *body, const Code *code, int name) {
    if (body->kind != BODY_FUNCTION) return false;
    const Declarations *all = scope_declarations(scope, code->tokens[name].text);
    enum { LIMIT = 64 }; // or many classes with one member name would take cubic time
    if (all->count > LIMIT) return false;
    const Declaration *own = NULL;
    array_each (each, all)
        if ((*each)->body == body) own = *each;
    Call call = call_at(code, name);
    if (!own || call.open < 0) return false;
    bool is_member = false;
    bool may_be_own = false;
    bool is_other = false;
    array_each (each, all) {
        bool is_same = text_equal((*each)->owner, own->owner) &&
                       parameter_count(*each) == parameter_count(own);
        is_member |= is_same && (*each)->is_member;
        if ((*each)->is_alias || !may_take(*each, code, call)) continue;
        bool is_meant = reach_of(scope, *each, code, name) == REACH_YES;
        may_be_own |= is_same ? is_meant
                              : is_virtual(*each) && parameter_count(*each) == parameter_count(own);
        is_other |= !is_same && is_meant;
    }
    return !may_be_own && (is_other || (call.form == CALL_MEMBER && !is_member));
}
