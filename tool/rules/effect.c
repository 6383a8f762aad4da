// Classifies each call of a statement: a read, a clear, a runtime call, or anything else.
#include "rules/effect.h"

#include "rules/callee.h"
#include "rules/launch.h"
#include "rules/mention.h"
#include "rules/use.h"
#include "rules/variable.h"

bool is_declared_reader(const Settings *settings, Text name) {
    array_each (reader, &settings->readers)
        if (text_is(name, *reader)) return true;
    return settings->macros.launch && text_is(name, settings->macros.launch);
}

static bool is_after_launch(const Settings *settings, const Statement *statement) {
    const char *rest = settings->macros.after_launch;
    if (!rest) return false;
    for (int i = statement->range.begin; i < statement->range.end; i++) {
        Text text = statement->body->code->tokens[i].text;
        rest += strspn(rest, " \t");
        if (strncmp(rest, text.bytes, text.length) != 0) return false;
        rest += strnlen(rest, text.length);
    }
    return !rest[strspn(rest, " \t")];
}

// Whether the operand before a `&&` or `||` is about a status.
static bool follows_status_test(const Token *tokens, int operator) {
    for (int i = operator - 1;
         i > operator - 64 && tokens[i].statement && !token_among(&tokens[i], "&& ||"); i--)
        if (api_status_constant(tokens[i].text) || api_function(tokens[i].text)) return true;
    return false;
}

// `#define IF_DEBUG(s) if (debug) { s; }`
static bool runs_argument_at_times(Scope *scope, const Macro *macro, int argument) {
    const Code *code = macro_code(macro);
    int parameter = macro_receiver(macro, argument);
    if (parameter < 0) return false;
    Mentions uses =
        mentions_in(scope, code, macro->parameters.items[parameter], (Range){0, code->count});
    if (uses.count != 1) return false;
    for (const Statement *inner = code->tokens[uses.items->token].statement; inner->parent;
         inner = inner->parent) {
        const Statement *outer = inner->parent;
        if (outer->test && outer->kind != STATEMENT_DO && inner != outer->test &&
            inner != outer->start)
            return true;
    }
    return false;
}

// Whether a macro puts a branch or a loop around the token: as its argument, or as the statement
// after `#define IF_DEBUG if (debug)`.
static bool is_governed_by_macro(Scope *scope, const Code *code, int token) {
    const Token *tokens = code->tokens;
    int first = tokens[token].statement->range.begin;
    for (int open = token_group(tokens, token); open >= 0; open = token_group(tokens, open)) {
        int name =
            tokens[open].mark == '(' && tokens[open].partner >= 0 ? callee_before(code, open) : -1;
        Macros macros = name < 0 ? (Macros){0} : macros_invoked(scope, code, name).macros;
        array_each (macro, &macros)
            if (runs_argument_at_times(scope, *macro, argument_index(tokens, open, token)))
                return true;
    }
    const Statement *before = tokens[first - 1].statement;
    int name =
        before && before->kind == STATEMENT_SIMPLE && before->sibling == tokens[token].statement
            ? before->range.begin
            : first;
    Macros macros = name < token ? scope_macros_at(scope, code, name) : (Macros){0};
    array_each (macro, &macros)
        if (macro_precedes_statement(*macro) &&
            macro_code(*macro)->tokens[macro_code(*macro)->count - 1].mark == ')' &&
            !token_is(macro_code(*macro)->tokens, "do") &&
            !token_is(macro_code(*macro)->tokens, "_Pragma"))
            return true;
    return false;
}

// Whether the call may be passed over for a reason other than a failure: after `&&`, `||` or `?`,
// or as the argument of a macro that some builds define as nothing.
static bool is_optional(Scope *scope, const Code *code, Call call) {
    const Token *tokens = code->tokens;
    int limit = tokens[call.name].statement->range.begin;
    for (int i = call.range.begin - 1; i >= limit && i > call.range.begin - 256; i--) {
        if (token_closes(&tokens[i]) && tokens[i].partner >= 0) i = tokens[i].partner;
        if (token_among(&tokens[i], "? && ||") && !follows_status_test(tokens, i)) return true;
    }
    return use_around(scope, code, call.name) & USE_NOT_RUN ||
           is_governed_by_macro(scope, code, call.name);
}

static Outlook read_effect(Scope *scope, const Code *code, Call call, bool clears) {
    Use use = use_of(scope, code, call.range);
    if (use == USE_NOT_RUN) return EFFECT_NONE;
    if (use & (USE_DROPPED | USE_DISCARDED | USE_UNREAD) && !(use & USE_ASSERTED))
        return clears ? EFFECT_CLEAR : EFFECT_NONE;
    return use == USE_RETURNED ? LAUNCH_RETURNED | CALL_READ : EFFECT_READ;
}

static Outlook macro_effect(Scope *scope, const Code *code, int name, bool has_arguments) {
    Macros macros = scope_macros_at(scope, code, name);
    if (has_arguments) macros = macros_invoked(scope, code, name).macros;
    Outlook outlook = 0;
    array_each (macro, &macros)
        if ((*macro)->has_parameters == has_arguments)
            outlook |= outlook_of_body(scope, macro_code(*macro)->bodies.items[0]);
    return outlook & LAUNCH_RETURNED ? (outlook & ~(Outlook)LAUNCH_RETURNED) | LAUNCH_READ
                                     : outlook;
}

// Functions are told apart by name alone, so all of one name must agree.
static Outlook function_effect(Scope *scope, const Code *code, Call call, Text name) {
    const Definitions *definitions = scope_definitions(scope, name);
    Outlook outlook = 0;
    bool has_body = false;
    array_each (each, definitions) {
        const Declaration *declaration = each->declaration;
        const Arm *arm = declaration->code->tokens[declaration->declarator.name].arm;
        if ((call.form == CALL_MEMBER && !declaration->is_member) ||
            arms_exclude(arm, code->tokens[call.name].arm))
            continue;
        outlook |= outlook_of_body(each->scope, declaration->body);
        if (outlook & LAUNCH_PENDING) return EFFECT_CALL;
        has_body = true;
    }
    Outlook launch = outlook & LAUNCH_ANY;
    if (has_body && (!launch || launch == LAUNCH_LOST)) return launch | CALL_LOST;
    if (!outlook_reads_launch(outlook)) return EFFECT_CALL;
    if (!(launch & LAUNCH_RETURNED)) return outlook;
    Outlook returned = read_effect(scope, code, call, true);
    return outlook_reads_launch(returned) ? (returned & LAUNCH_ANY) | (outlook & CALL_ANY)
                                          : returned;
}

static Outlook named_effect(Scope *scope, const Code *code, Call call) {
    const Token *name = &code->tokens[call.name];
    Outlook outlook = macro_effect(scope, code, call.name, call.open >= 0);
    if (outlook || macros_invoked(scope, code, call.name).macros.count)
        return outlook ? outlook : EFFECT_STOP;
    if (call.open < 0 || token_among(name, "assert dim3 size_t")) return EFFECT_NONE;
    if (call.form != CALL_MEMBER &&
        token_among(name, "exit _exit _Exit quick_exit abort terminate")) {
        bool succeeds = token_among(&code->tokens[call.open + 1], "0 EXIT_SUCCESS");
        return succeeds ? EFFECT_CLEAR : EFFECT_STOP;
    }
    if (macro_parameter(code->macro, name->text) >= 0) return EFFECT_CALL;
    Macros aliases = scope_macros_at(scope, code, call.name);
    array_each (macro, &aliases) {
        int alias = macro_alias(*macro);
        outlook |= alias < 0
                       ? EFFECT_CALL
                       : function_effect(scope, code, call, macro_code(*macro)->tokens[alias].text);
    }
    return aliases.count ? outlook : function_effect(scope, code, call, name->text);
}

// A checker adds nothing to the call that it checks, whatever it does with a failure.
static Outlook as_checker(Scope *scope, const Code *code, Call call, Outlook outlook) {
    if (call.open < 0 || outlook_reads_launch(outlook) || !(outlook & LAUNCH_PENDING))
        return outlook;
    for (int i = 0; i < 2; i++)
        if (callee_of_expression(scope, code, argument_at(code->tokens, call.open, i)).library)
            return EFFECT_NONE;
    return outlook;
}

// Adds the effect of the name at this token, and returns the token to go on from.
static int add_call(Scope *scope, const Code *code, int name, Effects *effects) {
    const Token *token = &code->tokens[name];
    bool is_declared = is_declared_reader(scope->settings, token->text);
    bool may_call = token[1].mark == '(' || token[1].mark == '<';
    if (text_starts_with(token->text, "CUFIX_") ||
        (!may_call && !is_declared && !scope_macros(scope, token->text)->count))
        return name + 1;
    Call call = call_in(scope, code, name);
    if (call.open >= 0 && variable_is_declared_at(scope, code, call.range.begin)) return name + 1;
    bool may_be_cuda = api_function(token->text) || scope_macros(scope, token->text)->count;
    Callee callee = may_be_cuda ? callee_of(scope, NULL, code, call) : (Callee){0};
    bool reads = callee.role == ROLE_TAKE_ERROR || callee.role == ROLE_PEEK_ERROR;
    if (callee.fills_slot && !reads && !is_declared && callee.in_table) return call.range.end;

    Outlook outlook = EFFECT_READ;
    if (reads && !is_declared)
        outlook = read_effect(scope, code, call, callee.role == ROLE_TAKE_ERROR) |
                  (callee.doubt ? EFFECT_NONE : 0U);
    else if (!is_declared)
        outlook = callee.fills_slot
                      ? EFFECT_NONE
                      : as_checker(scope, code, call, named_effect(scope, code, call));
    if (outlook & (LAUNCH_READ | LAUNCH_RETURNED) && is_optional(scope, code, call))
        outlook |= EFFECT_NONE;
    if (outlook != EFFECT_NONE || call.open >= 0)
        array_push(scope->arena, effects,
                   (Effect){outlook, name, call.open, call.range.end, is_declared});
    return name + 1;
}

static int compare_ends(const void *a, const void *b) {
    const Effect *first = a;
    const Effect *second = b;
    return first->end != second->end ? first->end - second->end : second->name - first->name;
}

static void find_effects(Scope *scope, const Statement *statement, Effects *effects) {
    const Code *code = statement->body->code;
    Range range = statement->range;
    if (statement->kind > STATEMENT_THROW || statement->kind == STATEMENT_HEAD) return;
    if (is_after_launch(scope->settings, statement)) {
        array_push(scope->arena, effects, (Effect){EFFECT_READ, -1, -1, range.end, true});
        return;
    }
    for (int i = range.begin; i < range.end;) {
        bool is_own = code->tokens[i].statement == statement;
        Launch launch = is_own ? launch_at(scope, code, i) : (Launch){0};
        if (launch.range.end) {
            while (effects->count && array_last(effects)->name >= launch.range.begin)
                effects->count--;
            array_push(scope->arena, effects,
                       (Effect){EFFECT_LAUNCH, -1, -1, launch.range.end, false});
            i = launch.range.end;
        } else {
            i = is_own && code->tokens[i].kind == TOKEN_NAME ? add_call(scope, code, i, effects)
                                                             : i + 1;
        }
    }
    array_sort(effects, compare_ends);
}

const Effects *effects_of(Scope *scope, const Statement *statement) {
    static const char question = 0;
    static const Effects none = {0};
    if (statement->kind > STATEMENT_THROW) return &none;
    const Body *body = statement->body;
    void **note = scope_note(scope, &question, body, 0);
    if (!*note) *note = (void *)arena_new(scope->arena, Effects *, body->statements.count);
    Effects **effects = &((Effects **)*note)[statement->index];
    if (*effects) return *effects;
    Effects *found = arena_new(scope->arena, Effects, 1);
    find_effects(scope, statement, found);
    return *effects = found;
}

Outlook effect_of_statement(Scope *scope, const Statement *statement) {
    const Effects *effects = effects_of(scope, statement);
    Outlook outlook = EFFECT_NONE;
    for (size_t i = effects->count; i-- > 0;)
        outlook = outlook_then(effects->items[i].outlook, outlook);
    return outlook;
}
