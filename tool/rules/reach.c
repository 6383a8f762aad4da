// Looks at qualifiers, enclosing heads and the declaration of a member call's object.
#include "rules/reach.h"

#include "api/prelude.h"
#include "rules/mention.h"
#include "syntax/expression.h"

static const Statement *statement_around(const Statement *statement) {
    return statement->parent ? statement->parent : statement->body->host;
}

bool stands_within(const Code *code, int token, Text owner) {
    for (const Statement *each = code->tokens[token].statement; each;
         each = statement_around(each)) {
        if (each->kind != STATEMENT_HEAD) continue;
        Declarator declarator = declarator_of(code->tokens, each->range);
        Range names =
            declarator.name < 0 ? each->range : (Range){declarator.begin, declarator.name};
        if (range_mentions(code->tokens, names, owner)) return true;
    }
    return false;
}

static bool is_in_member(const Token *token) {
    const Body *body = body_past_lambdas(token->statement->body);
    return body->kind == BODY_MACRO ||
           (body->host && body->name >= 0 &&
            (body->host->in_class || token_among(&body->code->tokens[body->name - 1], ":: ~")));
}

// `using namespace owner;` or `using owner::name;`
static bool is_used_by_directive(Scope *scope, const Code *code, Text owner, Text name) {
    Mentions mentions = mentions_in(scope, code, owner, (Range){0, code->count});
    for (size_t i = 0; i < mentions.count && i < 64; i++) {
        const Token *token = &code->tokens[mentions.items[i].token];
        if (token_is(&code->tokens[token->statement->range.begin], "using") &&
            (token[1].mark == ';' || text_equal(token[2].text, name)))
            return true;
    }
    return false;
}

// The type in the nearest declaration of a variable before this token; empty if there is none.
static Range declared_type(Scope *scope, const Code *code, int variable) {
    const Token *tokens = code->tokens;
    Mentions mentions = mentions_in(scope, code, tokens[variable].text, (Range){0, variable});
    for (size_t i = 0; i < mentions.count && i < 64; i++) {
        int last = mentions.items[mentions.count - 1 - i].token - 1;
        while (token_among(&tokens[last], "& * &&")) last--;
        if (tokens[last].statement && (tokens[last].mark == '>' || tokens[last].kind == TOKEN_NAME))
            return (Range){operand_begin(tokens, last, tokens[last].statement->range.begin),
                           last + 1};
    }
    return (Range){0, 0};
}

// object: NAME ['[' ... ']'] ('.' | '->')
static Reach reach_of_member(Scope *scope, Text owner, const Code *code, int name) {
    const Token *tokens = code->tokens;
    int object = name - 2;
    bool looks_inside = token_is(&tokens[name - 1], "->") || tokens[object].mark == ']';
    if (tokens[object].mark == ']' && tokens[object].partner > 0)
        object = tokens[object].partner - 1;
    if (token_is(&tokens[object], "this") && stands_within(code, name, owner)) return REACH_YES;
    bool is_plain = tokens[object].kind == TOKEN_NAME && !token_among(&tokens[object - 1], ". ->");
    Range type = is_plain ? declared_type(scope, code, object) : (Range){0, 0};
    Range outer = {type.begin, find_mark(tokens, type, '<')};
    bool is_container = type.begin < type.end &&
                        token_among(&tokens[type.begin],
                                    "std thrust vector string map set array unique_ptr shared_ptr");
    if (is_container)
        return looks_inside && range_mentions(tokens, type, owner) ? REACH_YES : REACH_NO;
    if (type.begin < type.end)
        return range_mentions(tokens, outer, owner) ? REACH_YES : REACH_MAYBE;
    // The standard library is not parsed, so this may well be one of its objects.
    return text_among(
               tokens[name].text,
               "assign clear close copy emplace emplace_back erase fill flush get insert join load "
               "lock open pop push push_back read release reserve reset resize store swap unlock "
               "wait write")
               ? REACH_NO
               : REACH_MAYBE;
}

static Reach reach_of_qualified(Scope *scope, const Declaration *declaration, const Code *code,
                                int colons) {
    const Token *tokens = code->tokens;
    int limit = tokens[colons].statement->range.begin;
    int begin = operand_begin(tokens, colons + 1, limit);
    if (begin == colons) return declaration->owner.length ? REACH_NO : REACH_YES;
    int last = begin;
    for (int i = begin; i < colons; i = skip_item(tokens, i))
        if (tokens[i].kind == TOKEN_NAME) last = i;
    if (text_equal(tokens[last].text, declaration->owner)) return REACH_YES;
    if (stands_within(declaration->code, declaration->declarator.name, tokens[last].text))
        return REACH_MAYBE;
    const Declarations *aliases = scope_declarations(scope, tokens[last].text);
    return aliases->count && aliases->items[0]->is_alias && declaration->is_member ? REACH_MAYBE
                                                                                   : REACH_NO;
}

Reach reach_of(Scope *scope, const Declaration *declaration, const Code *code, int name) {
    const Token *token = &code->tokens[name];
    int before = name - 1 - token_is(&token[-1], "template");
    if (!token->statement) return REACH_NO;
    if (token_among(&code->tokens[before], ". ->") && !declaration->is_alias)
        return declaration->is_member ? reach_of_member(scope, declaration->owner, code, name)
                                      : REACH_NO;
    if (token_is(&code->tokens[before], "::") && code->tokens[before].statement == token->statement)
        return reach_of_qualified(scope, declaration, code, before);
    const Statement *declaring = declaration->code->tokens[declaration->declarator.name].statement;
    if (!declaring->declarative && declaring->kind != STATEMENT_HEAD) // a local lambda or alias
        return code->macro ||
                       (code == declaration->code && range_holds(declaring->body->range, name))
                   ? REACH_YES
                   : REACH_NO;

    bool is_standard = prelude_has_function(token->text); // the system's may be meant
    if (!declaration->owner.length) return is_standard ? REACH_MAYBE : REACH_YES;
    if (stands_within(code, name, declaration->owner) ||
        is_used_by_directive(scope, code, declaration->owner, token->text))
        return is_standard && !declaration->is_member ? REACH_MAYBE : REACH_YES;
    return is_standard || (declaration->is_member && !is_in_member(token)) ? REACH_NO : REACH_MAYBE;
}

// Wider than a declaration: what is assigned to is a variable, wherever it was declared.
static bool shows_variable(const Token *token) {
    return token[1].mark != '(' && !token_among(&token[-1], ". ->") &&
           (token[1].mark == '=' || (token[-1].mark == '*' && token[-2].mark == '(') ||
            ((ends_type(&token[-1]) || token_among(&token[-1], "> && ...") ||
              (token[-1].mark == '&' && ends_operand(&token[-2]))) &&
             token_among(&token[1], ", ) ; : {")));
}

static bool has_variable(Scope *scope, const Code *code, Text name, Range range,
                         const void *subject) {
    static const char question = 0;
    void **note = scope_note(scope, &question, subject, text_hash(name));
    if (*note) return *(bool *)*note;
    bool *found = *note = arena_new(scope->arena, bool, 1);
    Mentions mentions = mentions_in(scope, code, name, range);
    array_each (mention, &mentions) {
        const Token *token = &code->tokens[mention->token];
        *found |= shows_variable(token) &&
                  (subject == code || token[2].mark != '['); // a lambda is a declaration
    }
    return *found;
}

bool is_local_name(Scope *scope, const Body *body, Text name) {
    body = body_past_lambdas(body);
    return body->kind == BODY_FUNCTION &&
           has_variable(scope, body->code, name, (Range){body->head.begin, body->range.end}, body);
}

bool is_shadowed(Scope *scope, const Code *code, int name) {
    const Token *token = &code->tokens[name];
    return !token_among(&token[-1], ". -> ::") &&
           is_local_name(scope, token->statement->body, token->text);
}

bool is_shadowed_here(Scope *scope, const Code *code, int name) {
    const Token *tokens = code->tokens;
    const Body *body = body_past_lambdas(tokens[name].statement->body);
    if (body->kind != BODY_FUNCTION || token_among(&tokens[name - 1], ". -> ::")) return false;
    Mentions before = mentions_in(scope, code, tokens[name].text, (Range){body->head.begin, name});
    for (size_t i = 0; i < before.count && i < 64; i++) {
        const Token *token = &tokens[before.items[i].token];
        const Statement *statement = token->statement;
        int open = tokens[statement->range.begin].parent;
        bool is_in_force =
            statement->kind == STATEMENT_HEAD || (open >= 0 && tokens[open].partner > name);
        if (is_in_force && shows_variable(token)) return true;
    }
    return false;
}

bool names_variable(Scope *scope, const Code *code, Text name) {
    return has_variable(scope, code, name, (Range){0, code->count}, code);
}
