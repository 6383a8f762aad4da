// Weighs CUDA's table, the project's declarations and, where they could differ, the AST.
#include "rules/function.h"

#include "rules/namesake.h"
#include "rules/reach.h"
#include "rules/surroundings.h"
#include "rules/use.h"

// A deduced result is that of the first `return`.
static StatusType result_of(Scope *scope, const Declaration *declaration) {
    const Code *code = declaration->code;
    const Body *body = declaration->body;
    Range type = declaration->type;
    bool is_deduced =
        body && (type.begin == type.end ? body->kind == BODY_LAMBDA
                                        : token_is(&code->tokens[type.end - 1], "auto"));
    if (!is_deduced) return status_type_in(scope, code, type);
    static const char question = 0;
    void **note = scope_note(scope, &question, body, 0);
    if (*note) return (StatusType){.library = *(Library *)*note};
    Library *library = *note = arena_new(scope->arena, Library, 1);
    array_each (each, &body->statements) {
        if ((*each)->kind != STATEMENT_RETURN) continue;
        if (!scope_enter(scope)) break;
        *library =
            callee_of_expression(scope, code, (Range){(*each)->range.begin + 1, (*each)->range.end})
                .library;
        scope_leave(scope);
        break;
    }
    return (StatusType){.library = *library};
}

Presence presence_in_file(const Arm *arm, const Token *use) {
    if (arms_exclude(arm, use->arm)) return PRESENT_NEVER;
    return !arm_is_optional(arm) || arm_encloses(arm, use->arm) ? PRESENT_ALWAYS : PRESENT_AT_TIMES;
}

// Whether the use stands above all includes of the scope's file, and the unit is another file.
static bool may_come_later(Scope *scope, const Unit *unit, const Token *use) {
    const Unit *own = file_unit(scope->project, scope->file);
    if (own == unit || !arm_encloses(own->layout.arms.items[0], use->arm)) return false;
    array_each (directive, &own->layout.directives)
        if (directive->kind == DIRECTIVE_INCLUDE && !is_cufix_header(directive->name))
            return use->begin < directive->begin;
    return false;
}

Presence presence_at(Scope *scope, const Unit *unit, const Arm *arm, const Token *use) {
    Presence presence = presence_in_file(arm, use);
    const Arm *included_under = scope_arm_of(scope, unit);
    if (presence == PRESENT_NEVER || (included_under && arms_exclude(included_under, use->arm)))
        return PRESENT_NEVER;
    // A file named like a toolkit header stands in for it in some builds only.
    bool is_doubtful =
        included_under || is_toolkit_header(unit->source.path) || may_come_later(scope, unit, use);
    return is_doubtful ? PRESENT_AT_TIMES : presence;
}

// The project's functions of one name.
typedef struct {
    size_t count, scoped;
    Library library;   // of those that yield a status
    bool has_other;    // some yield none, or are checkers
    bool by_alias;     // their result is a status in some #if arms, and perhaps not in the AST's
    bool other_in_arm; // one of the others replaces the function in some builds
} Rivals;

static bool is_real(Scope *scope, const Declaration *declaration, const Token *use) {
    const Code *code = declaration->code;
    const Token *name = &code->tokens[declaration->declarator.name];
    return !declaration->is_alias &&
           (api_function(name->text) ? presence_at(scope, declaration->unit, name->arm, use)
                                     : presence_in_file(name->arm, use)) != PRESENT_NEVER &&
           (declaration->body || !starts_statement(scope, code, declaration->declarator.begin));
}

// Whether `other` could stand in the place of a function that yields a status, in another build.
static bool replaces(Scope *scope, const Declaration *other, const Declaration *status,
                     Reference reference) {
    const Token *tokens = other->code->tokens;
    const Arm *arm = tokens[other->declarator.name].arm;
    if (other->declarator.open < 0 ||
        argument_count(tokens, other->declarator.open) !=
            argument_count(reference.site->tokens, reference.call.open))
        return false;
    if (status && status->unit == other->unit)
        return arms_exclude(arm, status->code->tokens[status->declarator.name].arm);
    if (status) {
        if (!text_equal(status->owner, other->owner)) return false;
        const Arm *other_way = scope_arm_of(scope, other->unit);
        const Arm *status_way = scope_arm_of(scope, status->unit);
        return arms_exclude(arm, status->code->tokens[status->declarator.name].arm) ||
               (other_way && status_way && arms_exclude(other_way, status_way));
    }
    return !other->is_scoped &&
           presence_at(scope, other->unit, arm, &reference.site->tokens[reference.call.name]) ==
               PRESENT_AT_TIMES;
}

// Ruling a function out by its parameters, or as one for the host alone, can spare an AST.
static bool may_be_called(Scope *scope, const Declaration *declaration, Reference reference) {
    if (!may_take(declaration, reference.site, reference.call)) return false;
    if (declaration->body && declaration->body->kind == BODY_LAMBDA) return true;
    const Statement *head = declaration->code->tokens[declaration->declarator.name].statement;
    return head_is_for_device(scope, declaration->code, head->range) ||
           !stands_in_device_function(scope, reference.site, reference.call.name);
}

static Rivals find_rivals(Scope *scope, Reference reference, bool in_table) {
    const Declarations *all = scope_declarations(scope, reference.name);
    const Token *use = &reference.site->tokens[reference.call.name];
    Rivals rivals = {0};
    const Declaration *status = NULL;
    Declarations others = {0};
    array_each (each, all) {
        if (!is_real(scope, *each, use)) continue;
        if (!may_be_called(scope, *each, reference)) continue;
        rivals.count++;

        rivals.scoped += (*each)->is_scoped;
        StatusType result = result_of(scope, *each);
        Library library = result.library;
        if (!library || declares_checker(scope, *each)) {
            array_push(scope->arena, &others, *each);
            continue;
        }
        rivals.by_alias |= result.by_alias;
        rivals.other_in_arm |= result.may_be_void;
        rivals.library = library;
        status = *each;
    }
    rivals.has_other = others.count > 0;
    array_each (other, &others)
        rivals.other_in_arm |=
            (status || in_table) && replaces(scope, *other, in_table ? NULL : status, reference);
    return rivals;
}

// Under <cublas.h> the routines keep their names, lose the handle and yield no status.
static bool is_legacy_call(Scope *scope, const ApiFunction *function, Reference reference) {
    if (function->legacy_arguments < 0) return false;
    bool legacy = scope_includes(scope, "cublas.h");
    if (legacy != scope_includes(scope, "cublas_v2.h")) return legacy;
    const Token *tokens = reference.site->tokens;
    return tokens[reference.call.open + 1].kind == TOKEN_LITERAL ||
           argument_count(tokens, reference.call.open) == function->legacy_arguments;
}

// `cudaFree(0)` releases nothing: it is how programs create the context.
static Role role_of_call(const ApiFunction *function, const Token *tokens, int open) {
    if (function->role != ROLE_RELEASE || tokens[open].mark != '(' || tokens[open].partner < 0)
        return function->role;
    Range argument = without_casts(tokens, (Range){open + 1, tokens[open].partner});
    return argument.end - argument.begin == 1 && token_is_null(&tokens[argument.begin])
               ? ROLE_PLAIN
               : ROLE_RELEASE;
}

// A function of the project that only releases, hints or probes is treated as those calls are.
static Role role_of_body(const Body *body) {
    Role role = ROLE_PLAIN;
    for (int i = body->range.begin; i < body->range.end; i++) {
        const Token *token = &body->code->tokens[i];
        const ApiFunction *function = token->kind == TOKEN_NAME ? api_function(token->text) : NULL;
        if (opens_launch(body->code->tokens, i)) return ROLE_PLAIN;
        if (!function) continue;
        bool reads = function->role == ROLE_TAKE_ERROR || function->role == ROLE_PEEK_ERROR;
        if (reads && body->statements.count > 4)
            continue; // it does more than return the last error
        Role next = reads ? ROLE_QUERY : role_of_call(function, body->code->tokens, i + 1);
        if (next == ROLE_PLAIN || next == ROLE_ALLOCATE || (role && role != next))
            return ROLE_PLAIN;
        role = next;
    }
    return role;
}

static Callee own_function(Scope *scope, Text name, Library library, bool find_role) {
    Callee callee = {.library = library};
    const Definitions *definitions = library && find_role ? scope_definitions(scope, name) : NULL;
    for (size_t i = 0; definitions && i < definitions->count; i++) {
        Role role = role_of_body(definitions->items[i].declaration->body);
        callee.role = i == 0 || role == callee.role ? role : ROLE_PLAIN;
    }
    return callee;
}

static Callee from_table(const ApiFunction *function, Reference reference) {
    return (Callee){.library = function->library,
                    .role = role_of_call(function, reference.site->tokens, reference.call.open),
                    .in_table = true,
                    .fills_slot = function->library == LIBRARY_RUNTIME};
}

// Without an AST: the one meaning that is in reach, or the likeliest with a doubt.
static Callee weigh(Scope *scope, Reference reference, const ApiFunction *function, bool exact) {
    const Token *use = &reference.site->tokens[reference.call.name];
    bool is_spelled =
        text_equal(reference.name, reference.code->tokens[reference.spelling.name].text);
    if (is_spelled && is_shadowed(scope, reference.code, reference.spelling.name) && !function)
        return (Callee){0};
    Library library = LIBRARY_NONE;
    Reach status = REACH_NO;
    Reach other = REACH_NO;
    const Declarations *all = scope_declarations(scope, reference.name);
    array_each (each, all) {
        if (!is_real(scope, *each, use) || !may_be_called(scope, *each, reference)) continue;
        Reach reach = reach_of(scope, *each, reference.code, reference.spelling.name);
        Library yields =
            declares_checker(scope, *each) ? LIBRARY_NONE : result_of(scope, *each).library;
        Reach *best = yields && (!library || library == yields) ? &status : &other;
        if (reach > *best) *best = reach;
        if (reach && !library) library = yields;
    }
    CallForm form = reference.spelling.form;
    bool is_cuda = function && form != CALL_MEMBER && form != CALL_QUALIFIED;
    if (!is_cuda && (!status || other > status)) return (Callee){0};
    Callee callee = is_cuda || (function && function->library == library)
                        ? from_table(function, reference)
                        : own_function(scope, reference.name, library, exact);
    if (is_cuda ? other != REACH_NO : status == REACH_MAYBE || other == REACH_YES)
        callee.doubt =
            "libclang could not tell which function of this name is called here. Wrap the call "
            "if it yields a status, or give cufix the build's flags with -p.";
    return callee;
}

bool is_twin_name(Text name) {
    static const char *const vendors[] = {"hip",  "roc",    "miopen", "rccl",
                                          "musa", "mublas", "mudnn"};
    for (size_t i = 0; i < COUNT_OF(vendors); i++)
        if (text_starts_with(name, vendors[i])) return true;
    return false;
}

static bool names_cub(const Token *name) {
    return (text_contains(name->text, "cub") || text_contains(name->text, "CUB")) &&
           !token_is(name, "hipcub");
}

// `namespace prim = cub;`, in any #if arm of any file in sight.
static bool is_alias_of_cub(Scope *scope, Text name) {
    const Declarations *aliases = scope_declarations(scope, name);
    array_each (each, aliases)
        if ((*each)->is_alias && names_cub(&(*each)->code->tokens[(*each)->type.end - 1]))
            return true;
    return false;
}

static bool names_cub_algorithm(Scope *scope, const Token *name) {
    return api_is_cub_algorithm(name->text) &&
           (!token_is(&name[-1], "::") || names_cub(&name[-2]) ||
            is_alias_of_cub(scope, name[-2].text));
}

// `cub::DeviceReduce::Sum`, also through `using Reduce = cub::DeviceReduce`.
static bool is_cub_algorithm(Scope *scope, Reference reference) {
    if (reference.spelling.form != CALL_QUALIFIED) return false;
    const Token *name = &reference.code->tokens[reference.spelling.name];
    const Token *owner = &name[token_is(&name[-1], "template") ? -3 : -2];
    const Unit *unit = file_unit(scope->project, scope->file);
    const Declarations *aliases = map_get(&unit->declarations_by_name, owner->text);
    for (size_t i = 0; aliases && i < aliases->count; i++)
        if (aliases->items[i]->is_alias &&
            names_cub_algorithm(scope,
                                &aliases->items[i]->code->tokens[aliases->items[i]->type.end - 1]))
            return true;
    return names_cub_algorithm(scope, owner);
}

static Callee ask_ast(Scope *scope, Ast *ast, Reference reference, const ApiFunction *function,
                      Rivals rivals) {
    bool is_spelled_here = reference.code == reference.site && !reference.code->macro;
    const Resolved *resolved =
        ast && is_spelled_here ? ast_call(ast, reference.code, reference.call) : NULL;
    if (!resolved ||
        (rivals.by_alias && !rivals.has_other && resolved->is_own && !resolved->library))
        return weigh(scope, reference, function, ast != NULL);
    // Clang forgets a variable whose type it lacks, such as a std::function, and finds the
    // function.
    if (!function && ast_name(ast, &reference.code->tokens[reference.call.name]) &&
        is_shadowed_here(scope, reference.code, reference.call.name))
        return weigh(scope, reference, NULL, true);
    if (function && (!resolved->is_own || resolved->library == function->library))
        return from_table(function, reference);
    return own_function(scope, reference.name,
                        resolved->takes_status ? LIBRARY_NONE : resolved->library, true);
}

Callee function_named(Scope *scope, Ast *ast, Reference reference) {
    if (is_cub_algorithm(scope, reference)) return (Callee){.library = LIBRARY_RUNTIME};
    const ApiFunction *function = api_function(reference.name);
    if (function && is_legacy_call(scope, function, reference)) return (Callee){0};
    Rivals rivals = function || scope_has_status_names(scope)
                        ? find_rivals(scope, reference, function != NULL)
                        : (Rivals){0};
    if (!function && !rivals.library)
        return (Callee){
            .is_twin = is_twin_name(reference.name) ||
                       token_is(&reference.code->tokens[reference.spelling.range.begin], "hipcub")};
    CallForm form = reference.spelling.form;
    if (rivals.other_in_arm) {
        Callee callee =
            function ? from_table(function, reference) : (Callee){.library = rivals.library};
        callee.doubt = VOID_IN_SOME_ARM;
        return callee;
    }
    bool is_free = form == CALL_PLAIN || form == CALL_GLOBAL;
    bool is_hidden = form == CALL_GLOBAL && rivals.scoped == rivals.count;
    if (function && is_free && (is_hidden || !(rivals.has_other || rivals.scoped)) &&
        (!ast || is_hidden || !names_variable(scope, reference.code, reference.name)))
        return from_table(function, reference);

    return ask_ast(scope, ast, reference, function, rivals);
}
