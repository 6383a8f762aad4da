// Reads an operand from its end, through members, subscripts and calls.
#include "names/object.h"

#include "syntax/expression.h"

// An operand with more members and calls than this has an unknown type.
enum { OPERAND_LIMIT = 16 };

static Type type_ending_at(const Context *context, int last, int depth);

// What `std::vector<Buffer>` and `std::unique_ptr<Buffer>` hold.
static Type element_of(const Context *context, Type type) {
    if (type.is_pointer)
        return (Type){.name = type.name, .qualifier = type.qualifier, .argument = type.argument};
    return type_resolve(context->scope, (Type){.name = type.argument}, context->nest);
}

Type local_type(const Context *context, const Local *local) {
    const Token *tokens = context->code->tokens;
    Type type = local->variable.type;
    if (!symbol_among(type.name, "auto")) return type_resolve(context->scope, type, context->nest);

    // auto b = Buffer(n), *c = new Buffer, d = std::make_unique<Buffer>(n)
    Range value = local->variable.value;
    for (int i = value.begin; i < value.end && !token_opens(&tokens[i]); i++) {
        if (tokens[i].kind != TOKEN_NAME || token_is(&tokens[i + 1], "::") ||
            !is_class(context->scope, tokens[i].symbol))
            continue;
        return (Type){.name = tokens[i].symbol, .is_pointer = token_among(&tokens[i - 1], "new <")};
    }
    return (Type){0};
}

static Type object_before(const Context *context, int mark, int depth) {
    Type type = type_ending_at(context, mark - 1, depth + 1);
    return token_is(&context->code->tokens[mark], "->") ? element_of(context, type) : type;
}

// Of a variable, or the result of a function, or a class that is constructed.
static Type type_of_name(const Context *context, int name, int depth) {
    const Token *token = &context->code->tokens[name];
    const Local *local = local_at(context->code, name);
    if (local) return local_type(context, local);

    Declarations found;
    if (token_among(&token[-1], ". ->")) {
        const Symbol *class = object_before(context, name - 1, depth).name;
        found = class ? visible_members(context->scope, token->symbol, class) : (Declarations){0};
    } else {
        const Symbol *qualifier = token_is(&token[-1], "::") ? token[-2].symbol : NULL;
        found = visible_names(context->scope, token->symbol, qualifier, context->nest).declarations;
    }
    if (!found.count) return (Type){0};

    const Declaration *first = found.items[0];
    if (first->kind == DECLARED_CLASS) return (Type){.name = first->name};
    return type_resolve(context->scope, first->type, first->nest);
}

static Type type_ending_at(const Context *context, int last, int depth) {
    const Code *code = context->code;
    const Token *token = &code->tokens[last];
    if (depth > OPERAND_LIMIT || !token->statement) return (Type){0};
    if (token_is(token, "this"))
        return (Type){.name = context->nest ? context->nest->name : NULL, .is_pointer = true};
    if (token->kind == TOKEN_NAME) return type_of_name(context, last, depth);

    int open = token->partner;
    if (!token_closes(token) || open <= token->statement->range.begin) return (Type){0};
    if (token->mark == ']')
        return element_of(context, type_ending_at(context, open - 1, depth + 1));

    int name = callee_before(code, open);
    bool is_named = name >= 0 && code->tokens[name].kind == TOKEN_NAME && !local_at(code, name);
    return is_named ? type_of_name(context, name, depth) : (Type){0};
}

Type operand_type(const Context *context, int last) {
    return type_ending_at(context, last, 0);
}

Type object_type(const Context *context, int mark) {
    return object_before(context, mark, 0);
}
