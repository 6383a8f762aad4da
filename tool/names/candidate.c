// Narrows the visible declarations by the build, the device and the arguments.
#include "names/candidate.h"

#include "project/includes.h"
#include <ctype.h>

typedef struct {
    const Context *context;
    DeclaredKind kind;
    int open;
    size_t count; // of the arguments
    bool is_count_sure;
} Arguments;

static Arguments arguments_at(const Context *context, DeclaredKind kind, int open) {
    Arguments arguments = {context, kind, open, 0, true};
    if (open < 0) return arguments;

    const Token *tokens = context->code->tokens;
    Range inside = {open + 1, tokens[open].partner};
    arguments.count = (size_t)argument_count(tokens, open);
    arguments.is_count_sure = !range_has(tokens, inside, "< ... __VA_ARGS__");
    return arguments;
}

static bool may_take(const Declaration *function, const Arguments *arguments) {
    if (!arguments->is_count_sure) return true;

    // A definition does not repeat the defaults.
    bool has_enough = arguments->count >= function->required;
    return has_enough && (function->is_variadic || arguments->count <= function->parameters.count);
}

static bool may_be_called(const Declaration *function, const Arguments *arguments) {
    const Context *context = arguments->context;
    if (function->kind != arguments->kind || !may_take(function, arguments)) return false;
    if (context->is_on_device && !function->runs_on_device) return false;
    if (arguments->open < 0) return true;

    const Condition *here = context->code->tokens[arguments->open].arm->condition;
    return !conditions_exclude(function->condition, here) &&
           !conditions_exclude(scope_way(context->scope, function->file)->condition, here);
}

// NULL where a prefix, a suffix or the size may make it another: `L'a'`, `1u`, `0xFFFFFFFF`.
static const char *literal_type(Text literal) {
    enum { INT_DIGITS = 9 };
    if (text_starts_with(literal, "\"") || text_starts_with(literal, "'")) return "char";

    size_t digits = 0;
    while (digits < literal.length && isdigit((unsigned char)literal.bytes[digits])) digits++;
    if (digits == literal.length) return digits <= INT_DIGITS ? "int" : NULL;
    if (literal.bytes[digits] != '.') return NULL;

    char last = literal.bytes[literal.length - 1];
    if (last == 'f' || last == 'F') return "float";
    return last == '.' || isdigit((unsigned char)last) ? "double" : NULL;
}

static Type argument_type(const Context *context, Range argument) {
    const Token *tokens = context->code->tokens;
    const Token *last = &tokens[argument.end - 1];
    SymbolTable *symbols = &context->scope->project->symbols;
    if (argument.end - argument.begin != 1) return (Type){0};
    if (last->kind != TOKEN_LITERAL) return operand_type(context, argument.begin);

    const char *name = literal_type(last->text);
    if (!name) return (Type){0};
    return (Type){.name = symbol_of(symbols, text_of(name)),
                  .is_pointer = last->text.bytes[0] == '"'};
}

// A point for each argument of the parameter's very type, and one less for each that cannot be.
static int score_of(const Declaration *function, const Arguments *arguments) {
    const Context *context = arguments->context;
    int score = 0;
    for (size_t i = 0; i < arguments->count && i < function->parameters.count; i++) {
        Type given =
            argument_type(context, argument_at(context->code->tokens, arguments->open, (int)i));
        Type wanted = function->parameters.items[i];
        if (!given.name || !wanted.name) continue;

        bool is_same = given.name == wanted.name && given.is_pointer == wanted.is_pointer;
        score += is_same;
        score -= !is_same && given.name->is_keyword && wanted.name->is_keyword &&
                 (given.is_pointer || wanted.is_pointer) && !symbol_among(wanted.name, "void");
    }
    return score;
}

static Declarations narrowed(Declarations all, const Arguments *arguments) {
    Arena *arena = arguments->context->arena;
    Declarations possible = {0};
    array_each (each, &all)
        if (may_be_called(*each, arguments)) array_push(arena, &possible, *each);
    if (possible.count < 2 || !arguments->is_count_sure) return possible;

    Declarations best = array_emptied(possible);
    int best_score = INT32_MIN;
    array_each (each, &possible) {
        int score = score_of(*each, arguments);
        if (score < best_score) continue;
        if (score > best_score) best.count = 0;
        best_score = score;
        array_push(arena, &best, *each);
    }
    return best;
}

static Declarations members_of_any_class(const Context *context, const Symbol *name) {
    Declarations members = {0};
    const Namesakes *namesakes = namesakes_of(context->scope, name);
    array_each (each, &namesakes->all)
        if ((*each)->in_class) array_push(context->arena, &members, *each);
    return members;
}

static Visible visible_for(const Context *context, Call call) {
    Scope *scope = context->scope;
    const Token *tokens = context->code->tokens;
    const Symbol *name = tokens[call.name].symbol;
    int mark = call.name - 1 - token_is(&tokens[call.name - 1], "template");

    if (call.form == CALL_PLAIN) return visible_names(scope, name, NULL, context->nest);
    if (call.form == CALL_GLOBAL) {
        Visible global = visible_names(scope, name, NULL, NULL);
        return global.is_sure ? global : (Visible){0};
    }
    if (call.form == CALL_QUALIFIED) {
        int qualifier = callee_before(context->code, mark);
        const Local *alias = local_at(context->code, qualifier);
        const Symbol *owner = alias ? alias->variable.type.name : tokens[qualifier].symbol;
        return owner ? visible_names(scope, name, owner, context->nest)
                     : (Visible){members_of_any_class(context, name), false};
    }

    Type object = object_type(context, mark);
    if (is_class(scope, object.name))
        return (Visible){visible_members(scope, name, object.name), true};
    return object.qualifier ? (Visible){0} : (Visible){members_of_any_class(context, name), false};
}

// `clear(buffer)` finds `gpu::clear` if `buffer` is a `gpu::Buffer`.
static Declarations with_arguments_namespaces(Declarations visible, const Namesakes *namesakes,
                                              const Arguments *arguments) {
    const Context *context = arguments->context;
    Declarations all = {0};
    Symbols owners = {0};
    array_each (each, &visible) {
        array_push(context->arena, &all, *each);
        symbols_add(context->arena, &owners, owner_of(*each));
    }

    for (size_t i = 0; i < arguments->count; i++) {
        Type type =
            argument_type(context, argument_at(context->code->tokens, arguments->open, (int)i));
        const Declarations *classes = &namesakes_of(context->scope, type.name)->all;
        Symbol *owner = classes->count ? owner_of(classes->items[0]) : NULL;
        if (!owner || symbols_have(&owners, owner)) continue;

        array_push(context->arena, &owners, owner);
        array_each (each, &namesakes->free)
            if (owner_of(*each) == owner) array_push(context->arena, &all, *each);
    }
    return all;
}

Visible candidates_for(const Context *context, Call call) {
    const Namesakes *namesakes =
        namesakes_of(context->scope, context->code->tokens[call.name].symbol);
    if (!namesakes->all.count) return (Visible){0};

    Arguments arguments = arguments_at(context, DECLARED_FUNCTION, call.open);
    arguments.is_count_sure &= call.open >= 0;
    Visible visible = visible_for(context, call);
    bool is_free = call.form == CALL_PLAIN &&
                   !(visible.declarations.count && visible.declarations.items[0]->in_class);
    if (is_free && call.open >= 0 && visible.declarations.count < namesakes->free.count)
        visible =
            (Visible){with_arguments_namespaces(visible.declarations, namesakes, &arguments), true};
    return (Visible){narrowed(visible.declarations, &arguments), visible.is_sure};
}

Visible candidates_in_class(const Context *context, const Symbol *class, const Symbol *name,
                            DeclaredKind kind, int open) {
    if (!is_class(context->scope, class)) return (Visible){0};
    Arguments arguments = arguments_at(context, kind, open);
    return (Visible){narrowed(visible_members(context->scope, name, class), &arguments), true};
}

static bool all_excluded(const Declarations *functions, const Condition *condition) {
    array_each (each, functions)
        if (!conditions_exclude((*each)->condition, condition)) return false;
    return true;
}

bool has_outside_twin(const Context *context, const Declarations *functions,
                      const Condition *here) {
    if (!functions->count || !functions->items[0]->condition) return false;

    File *file = functions->items[0]->file;
    const Files *included = file_included(context->scope->project, file);
    for (size_t i = 0; i < file->includes.count; i++) {
        const Condition *condition = file->includes.items[i].condition;
        if (!included[i].count && all_excluded(functions, condition) &&
            !conditions_exclude(condition, here))
            return true;
    }
    return false;
}
