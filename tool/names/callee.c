// Weighs CUDA's table against the project's declarations.
#include "names/callee.h"

#include "syntax/head.h"

const char VOID_IN_SOME_ARM[] =
    "In some #if arm this name yields no status, and a wrapper would not compile there. Check it "
    "inside the definition that does.";

static const Symbol *symbol_named(Scope *scope, const char *name) {
    return symbol_of(&scope->project->symbols, text_of(name));
}

bool loads_library(Scope *scope) {
    const char *names[] = {"cuGetErrorName",   "cuGetErrorString",   "nvrtcGetErrorString",
                           "cudaGetErrorName", "cudaGetErrorString", "hipGetErrorName",
                           "hipGetErrorString"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const Namesakes *namesakes = namesakes_of(scope, symbol_named(scope, names[i]));
        array_each (each, &namesakes->free)
            if ((*each)->kind == DECLARED_VARIABLE) return true;
    }
    return false;
}

// Under <cublas.h> the routines keep their names, lose the handle and yield no status.
static bool is_legacy_call(const Context *context, const ApiFunction *function, int open) {
    if (function->legacy_arguments < 0) return false;
    bool legacy = scope_includes(context->scope, "cublas.h");
    if (legacy != scope_includes(context->scope, "cublas_v2.h")) return legacy;

    const Token *tokens = context->code->tokens;
    return tokens[open + 1].kind == TOKEN_LITERAL ||
           argument_count(tokens, open) == function->legacy_arguments;
}

static Role role_of_call(const ApiFunction *function, const Token *tokens, int open) {
    Range argument = without_casts(tokens, argument_at(tokens, open, 0));
    const Token *first = &tokens[argument.begin];

    // `cudaFree(0)` releases nothing: it is how programs create the context.
    if (function->role == ROLE_RELEASE && argument.end == argument.begin + 1 &&
        token_is_null(first) && argument_count(tokens, open) == 1)
        return ROLE_PLAIN;

    // cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, n)
    bool sets_cache =
        text_ends_with(text_of(function->name), "SetLimit") && text_contains(first->text, "L2");
    return sets_cache ? ROLE_HINT : function->role;
}

static Callee from_table(const Context *context, const ApiFunction *function, int open) {
    return (Callee){.library = function->library,
                    .role = role_of_call(function, context->code->tokens, open),
                    .in_table = true};
}

static Library result_library(Scope *scope, const Declaration *function) {
    Library library = type_library(scope, function->type, function->nest);
    return library && !takes_status(scope, function) ? library : LIBRARY_NONE;
}

bool may_yield_status(Scope *scope, const Symbol *name) {
    const Namesakes *namesakes = namesakes_of(scope, name);
    array_each (each, &namesakes->all)
        if ((*each)->kind == DECLARED_FUNCTION && type_library(scope, (*each)->type, (*each)->nest))
            return true;
    return false;
}

static const Condition *condition_of(Scope *scope, const Declaration *declaration) {
    const Way *way = scope_way(scope, declaration->file);
    return condition_and(&scope->project->symbols, way->condition, declaration->condition, NULL);
}

// Whether the two are one function in different builds.
static bool are_alternatives(Scope *scope, const Declaration *a, const Declaration *b) {
    if (a->file == b->file && a->offset == b->offset) return true;
    return owner_of(a) == owner_of(b) &&
           conditions_exclude(condition_of(scope, a), condition_of(scope, b));
}

static bool all_yield(Scope *scope, const Declarations *declarations, Library library) {
    array_each (each, declarations)
        if (!libraries_agree(result_library(scope, *each), library)) return false;
    return true;
}

static Callee own_function(Scope *scope, Visible own) {
    Callee callee = {.own = own};
    const Declaration *status = NULL;
    array_each (each, &own.declarations) {
        Library library = result_library(scope, *each);
        if (!library) continue;
        if (library != LIBRARY_HIP || !callee.library) callee.library = library;
        status = *each;
    }
    if (!status) return callee;

    array_each (each, &own.declarations)
        if (type_may_be_void(scope, (*each)->type, (*each)->nest) &&
            (*each == status || are_alternatives(scope, *each, status)))
            callee.doubt = VOID_IN_SOME_ARM;

    bool is_alone = all_yield(scope, &namesakes_of(scope, status->name)->all, callee.library);
    callee.is_ambiguous = !callee.doubt && !(own.is_sure && is_alone);
    return callee;
}

// The project has functions of its own under one of CUDA's names.
static Callee table_or_own(const Context *context, Call call, Visible own) {
    Scope *scope = context->scope;
    const Token *name = &context->code->tokens[call.name];
    Callee callee = from_table(context, name->symbol->function, call.open);
    bool is_free = call.form == CALL_PLAIN || call.form == CALL_GLOBAL;
    if (all_yield(scope, &own.declarations, callee.library) && (is_free || own.declarations.count))
        return callee;

    // driver->cuMemFree(p)
    const Declarations *namesakes = &namesakes_of(scope, name->symbol)->all;
    if (!is_free && !own.declarations.count && namesakes->count &&
        namesakes->items[0]->kind == DECLARED_VARIABLE)
        return (Callee){.library = callee.library, .role = callee.role, .is_ambiguous = true};
    if (!is_free || (own.is_sure && owner_of(own.declarations.items[0])))
        return own_function(scope, own);

    callee.own = own;
    array_each (each, &own.declarations) {
        bool is_always = !scope_way(scope, (*each)->file)->is_doubtful &&
                         condition_follows(condition_of(scope, *each), name->arm->condition);
        if (!is_always && !owner_of(*each) && !result_library(scope, *each))
            callee.doubt = VOID_IN_SOME_ARM;
    }
    callee.is_ambiguous = !callee.doubt;
    return callee;
}

static bool names_cub(const Symbol *name) {
    return name && (text_contains(name->text, "cub") || text_contains(name->text, "CUB")) &&
           !symbol_among(name, "hipcub");
}

// `cub::DeviceReduce::Sum`, also through `using Reduce = cub::DeviceReduce` or `namespace prim =
// cub`
static bool is_cub_algorithm(const Context *context, Call call) {
    const Token *name = &context->code->tokens[call.name];
    if (call.form != CALL_QUALIFIED) return false;
    int owner = callee_before(context->code, call.name - 1 - token_is(&name[-1], "template"));
    if (owner < 0) return false;

    const Token *token = &context->code->tokens[owner];
    const Local *alias = local_at(context->code, owner);
    Type type = {.name = token->symbol,
                 .qualifier = token_is(&token[-1], "::") ? token[-2].symbol : NULL};
    if (alias) type = alias->variable.type;
    if (type.name && !type.name->is_cub_algorithm)
        type = type_resolve(context->scope, type, context->nest);
    if (!type.name || !type.name->is_cub_algorithm) return false;
    if (!type.qualifier || names_cub(type.qualifier)) return true;

    const Namesakes *namespaces = namesakes_of(context->scope, type.qualifier);
    array_each (each, &namespaces->all)
        if ((*each)->kind == DECLARED_ALIAS && names_cub((*each)->type.name)) return true;
    return false;
}

// `cub::SyncStream(stream)`, and `allocator.DeviceFree(p)`
static bool is_cub_function(const Context *context, Call call) {
    const Token *name = &context->code->tokens[call.name];
    if (!name->symbol->is_cub_function) return false;
    if (call.form == CALL_QUALIFIED) return names_cub(name[-2].symbol);
    if (call.form != CALL_MEMBER) return false;

    const Symbol *class = object_type(context, call.name - 1).name;
    return symbol_among(class, "CachingDeviceAllocator") && !is_class(context->scope, class);
}

static Callee object_call(const Context *context, Type object, int open) {
    const Symbol *name = symbol_named(context->scope, "operator");
    return own_function(context->scope,
                        candidates_in_class(context, object.name, name, DECLARED_FUNCTION, open));
}

static Callee lambda_call(const Context *context, const Body *lambda) {
    const Token *tokens = context->code->tokens;
    Type result = deduced_result(context->scope->project, tokens, lambda->range);
    for (int i = lambda->head.begin; i < lambda->head.end; i = token_skip(tokens, i))
        if (token_is(&tokens[i], "->")) result = type_of(tokens, (Range){i + 1, lambda->head.end});

    Callee callee = {.library = type_library(context->scope, result, context->nest),
                     .lambda = lambda};
    int open = body_parameters(lambda);
    Variables parameters = open < 0 ? (Variables){0} : parameters_of(context->arena, tokens, open);
    array_each (each, &parameters)
        if (type_library(context->scope, each->type, context->nest)) callee.library = LIBRARY_NONE;
    return callee;
}

// void run() { void finish(); finish(); }
static Callee local_function(const Context *context, const Local *local) {
    Callee callee = {.library = type_library(context->scope, local->variable.type, context->nest),
                     .own.is_sure = true};
    array_push(context->arena, &callee.own.declarations,
               declaration_of_local(context->arena, context->scope, local));
    return callee;
}

// `Buffer(n)`, or the call of a variable or a member that is an object.
static Callee class_call(const Context *context, Call call) {
    const Symbol *name = context->code->tokens[call.name].symbol;
    if (is_class(context->scope, name))
        return (Callee){.own =
                            candidates_in_class(context, name, name, DECLARED_FUNCTION, call.open)};
    return object_call(context, operand_type(context, call.name), call.open);
}

Callee callee_of(const Context *context, Call call) {
    if (call.name < 0) return object_call(context, operand_type(context, call.open - 1), call.open);

    const Token *name = &context->code->tokens[call.name];
    const Local *local = local_at(context->code, call.name);
    if (local && local->lambda) return lambda_call(context, local->lambda);
    if (local && !local->variable.is_function)
        return object_call(context, local_type(context, local), call.open);

    if (is_cub_algorithm(context, call))
        return (Callee){.library = LIBRARY_RUNTIME, .empties_slot = true};
    if (is_cub_function(context, call))
        return (Callee){.library = LIBRARY_RUNTIME,
                        .role = text_contains(name->text, "Free") ? ROLE_RELEASE : ROLE_PLAIN,
                        .empties_slot = true};
    if (call.form == CALL_QUALIFIED && token_is(&name[-2], "thrust"))
        return (Callee){.empties_slot = api_is_thrust_algorithm(name->text)};

    const ApiFunction *function = name->symbol->function;
    if (function && is_legacy_call(context, function, call.open)) return (Callee){0};

    Visible own = candidates_for(context, call);
    if (function) return table_or_own(context, call, own);
    if (own.declarations.count) return own_function(context->scope, own);
    if (local) return local_function(context, local);
    return name->symbol->declared_in.count ? class_call(context, call) : (Callee){0};
}
