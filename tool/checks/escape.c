// Reads the function's head, then follows the failure, and the helpers that the function calls.
#include "checks/escape.h"

#include "flow/reopen.h"
#include "flow/status.h"
#include "names/link.h"
#include "syntax/head.h"

// A throwing check is found behind so many helpers, and `noexcept(false)` behind so many classes.
enum { HELPER_LIMIT = 2, PART_LIMIT = 3 };

typedef enum { MAY_THROW, IS_DESTRUCTOR, IS_NOEXCEPT } Promise;

// What the words after the parameters say. A macro from outside among them may say anything.
static Promise promise_of_head(const Body *body) {
    const Token *tokens = body->code->tokens;
    bool is_destructor = body->name >= 0 && tokens[body->name - 1].mark == '~';
    int open = body_parameters(body);
    int begin = open >= 0 ? token_skip(tokens, open) : body->head.begin;

    for (int i = begin; i < body->head.end && tokens[i].mark != ':'; i = token_skip(tokens, i)) {
        const Token *token = &tokens[i];
        bool is_sure =
            token_is(token, "noexcept")
                ? token[1].mark != '(' || (token_is(&token[2], "true") && token[3].mark == ')')
                : token[2].mark == ')';
        if (token_among(token, "noexcept throw")) {
            if (!is_sure) return MAY_THROW;
            return is_destructor ? IS_DESTRUCTOR : IS_NOEXCEPT;
        }
        if (token->kind == TOKEN_NAME && wording_has(token->text, "except|throw")) return MAY_THROW;
    }

    if (is_destructor) return IS_DESTRUCTOR;
    Range head = {body->head.begin, open >= 0 ? open : body->head.begin};
    bool deletes = range_has(tokens, head, "operator") && range_has(tokens, head, "delete");
    return deletes ? IS_NOEXCEPT : MAY_THROW;
}

// `[&] { ... }()`, and the lambda of `std::for_each`. Other functions may catch what theirs throw.
static bool throws_into_host(const Graphs *graphs, const Body *body) {
    const Token *tokens = graphs->code->tokens;
    if (!body->host ||
        graphs->bodies[body->index].routine != graphs->bodies[body->host->body->index].routine)
        return false;
    if (body->kind == BODY_ARGUMENT) return false;
    if (body->kind != BODY_LAMBDA) return true;

    const Token *after = &tokens[body->range.end];
    int open = token_group(tokens, body->head.begin);
    return after->mark == '(' || (after->mark == ')' && after[1].mark == '(') ||
           (open >= 0 && token_is(&tokens[open - 1], "for_each"));
}

// The body at which a throw from the token stops: the first with a promise, or else the outermost.
static const Body *body_thrown_from(const Graphs *graphs, int token) {
    const Body *body = graphs->code->tokens[token].statement->body;
    while (promise_of_head(body) == MAY_THROW && throws_into_host(graphs, body))
        body = body->host->body;
    return body;
}

// `void f() try { ... } catch (...) { ... }`. A destructor's handler throws again, unless it
// returns.
static bool is_caught_by_function(const Body *body) {
    const Token *tokens = body->code->tokens;
    if (!range_has(tokens, body->head, "try")) return false;
    if (body->name < 0 || tokens[body->name - 1].mark != '~') return true;

    for (int i = token_skip(tokens, body->range.begin); i < body->range.end; i++)
        if (token_is(&tokens[i], "return")) return true;
    return false;
}

static bool spells_noexcept_false(Project *project, const Declaration *destructor) {
    const char *head = project_hold(project, destructor->file)->source.text.bytes;
    Text text = {head + destructor->offset, 0};
    if (!destructor->file->fault) text.length = strcspn(text.bytes, "{;");

    bool does = wording_has(text, "false");
    project_release(project, destructor->file);
    return does;
}

// A destructor may throw if that of a base or of a member says that it may.
static bool has_throwing_part(Scope *scope, const Symbol *class, int depth) {
    if (!class || depth > PART_LIMIT) return false;

    const Namesakes *namesakes = namesakes_of(scope, class);
    array_each (each, &namesakes->all) {
        const Declaration *declaration = *each;
        if (declaration->kind == DECLARED_DESTRUCTOR &&
            spells_noexcept_false(scope->project, declaration))
            return true;
        if (declaration->kind != DECLARED_CLASS) continue;

        array_each (base, &declaration->bases)
            if (has_throwing_part(scope, *base, depth + 1)) return true;
        array_each (member, &outline_of(scope->project, declaration->file)->all) {
            Type type = (*member)->type;
            if ((*member)->kind == DECLARED_VARIABLE && owner_of(*member) == class &&
                !type.is_pointer && !type.is_reference &&
                has_throwing_part(scope, type.name, depth + 1))
                return true;
        }
    }
    return false;
}

// `BOOST_TRY` and `__try`, but not `RETRY`, nor the check `CUDA_TRY(call);`
static bool is_try_macro(const Token *tokens, int at) {
    Text name = tokens[at].text;
    bool is_named = text_among(name, "TRY __try") || text_ends_with(name, "_TRY") ||
                    text_starts_with(name, "TRY_") || text_contains(name, "_TRY_");
    if (tokens[at].kind != TOKEN_NAME || !is_named) return false;
    return tokens[at + 1].mark != '(' || tokens[at + 2].mark == ')' ||
           tokens[token_skip(tokens, at + 1)].mark == '{';
}

static bool is_catch_macro(const Token *token) {
    return token->kind == TOKEN_NAME &&
           (text_contains(token->text, "CATCH") || token_is(token, "__catch"));
}

// Macros from outside stay unexpanded: `BOOST_TRY { call; } BOOST_CATCH(...)`, `TRY_CATCH(call)`
static bool is_caught_by_macro(const Graphs *graphs, int token) {
    const Token *tokens = graphs->code->tokens;
    int begin = body_thrown_from(graphs, token)->range.begin;
    for (int open = tokens[token].parent; open > begin; open = tokens[open].parent)
        if (tokens[open].mark == '(' && is_catch_macro(&tokens[open - 1])) return true;

    // Groups that end before the call are passed over, with their own macros.
    for (int i = token - 1; i > begin; i--) {
        if (is_try_macro(tokens, i))
            return tokens[i + 1].mark != '{' || tokens[i + 1].partner > token;
        if (is_catch_macro(&tokens[i])) return false;
        if (token_closes(&tokens[i]) && tokens[i].partner > begin && tokens[i].partner < i)
            i = tokens[i].partner;
    }
    return false;
}

static bool call_throws(const Graphs *graphs, const Event *call, int depth);

static bool throw_leaves(const Graphs *graphs, const Event *call, int depth) {
    return call_throws(graphs, call, depth) && !is_caught_by_macro(graphs, call->call.range.begin);
}

typedef struct {
    int depth;
    bool throws;
} Search;

static void search_body(const Graphs *graphs, const Body *body, void *data) {
    Search *search = data;
    if (promise_of_head(body) != MAY_THROW || is_caught_by_function(body)) return;

    array_each (each, &graphs->events) {
        int token = (*each)->call.range.begin;
        if (!search->throws && (*each)->call.name > 0 && body_thrown_from(graphs, token) == body)
            search->throws = throw_leaves(graphs, *each, search->depth);
    }
}

static bool has_throwing_check(Project *project, const Declaration *definition, int depth) {
    if (!definition->file->mentions_cuda) return false;

    uintptr_t key[] = {(uintptr_t)definition, (uintptr_t)depth};
    void **known = map_slot(&project->arena, &flow_of(project)->throwers, MAP_KEY(key));
    if (*known) return *(bool *)*known;

    Search search = {.depth = depth};
    function_reopen(project, definition, search_body, &search);
    *known = arena_keep(&project->arena, search.throws);
    return search.throws;
}

static bool helper_throws(const Graphs *graphs, const Event *call, int depth) {
    const Token *tokens = graphs->code->tokens;
    const Visible *own = &call->callee.own;
    if (!own->is_sure || !own->declarations.count) return false;

    // release(/*may_throw=*/false)
    int open = call->call.open;
    if (range_has(tokens, (Range){open + 1, tokens[open].partner}, "true false")) return false;

    Project *project = call->context->scope->project;
    size_t count = 0;
    array_each (candidate, &own->declarations) {
        if (!file_sees_cuda(project, (*candidate)->file) && !(*candidate)->in_class) return false;
        const Declarations *definitions = definitions_for(project, *candidate);
        array_each (each, definitions) {
            if (owner_of(*each) != owner_of(*candidate)) continue;
            if (!has_throwing_check(project, *each, depth + 1)) return false;
            count++;
        }
    }

    // A helper that is there to end the program loses nothing by a throw on the way.
    return count && (ending_of_callees(call->node, NULL) & REACTION_GOES_ON);
}

// Whether a failure in the call is thrown, and no handler of the calling function is in the way.
static bool call_throws(const Graphs *graphs, const Event *call, int depth) {
    if (call->call.open < 0) return false;

    // Further from the destructor, other work tends to be on a way that it does not take.
    if (depth == HELPER_LIMIT && (call->callee.role != ROLE_RELEASE || !call->callee.in_table))
        return false;
    if (call->callee.library && (deeds_on_failure(graphs, call).does & DOES_THROW)) return true;
    if (try_that_catches(graphs, graphs->code->tokens[call->call.range.begin].statement))
        return false;

    // C10_CUDA_KERNEL_LAUNCH_CHECK()
    if (call->kind == NODE_READ) return call->reaction == REACTION_THROWS;
    return call->kind == NODE_CALL && !call->node->is_transparent &&
           helper_throws(graphs, call, depth);
}

Fault find_escape(const Inspection *inspection) {
    const Graphs *graphs = inspection->graphs;
    const Event *call = inspection->call;
    const Body *body = body_thrown_from(graphs, call->call.range.begin);
    Promise promise = promise_of_head(body);
    if (promise == MAY_THROW || is_caught_by_function(body) || !throw_leaves(graphs, call, 0))
        return (Fault){0};

    const Token *tokens = graphs->code->tokens;
    if (promise == IS_DESTRUCTOR && !range_has(tokens, body->head, "noexcept") &&
        has_throwing_part(call->context->scope, tokens[body->name].symbol, 0))
        return (Fault){0};

    bool is_in_helper = call->kind == NODE_CALL && !(inspection->on_failure.does & DOES_THROW);
    return (Fault){.kind = FAULT_ESCAPE,
                   .variety = promise == IS_NOEXCEPT ? CASE_NOEXCEPT : CASE_PLAIN,
                   .name = is_in_helper ? tokens[call->call.name].symbol : NULL};
}
