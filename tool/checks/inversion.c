// Compares the first steps after a success with those after a failure.
#include "checks/inversion.h"

#include "base/path.h"

static Deeds first_deeds(const Inspection *inspection, StatusConstant meaning) {
    Supposed status = {inspection->call->callee.library, meaning, NULL};
    Walk walk = walk_after_call(inspection->graphs, inspection->call, status, HELD_STATUS);
    return conduct_finish((Conduct){.walk = walk, .is_brief = true});
}

static bool gives_up(const Deeds *deeds) {
    return deeds->does & (DOES_END | DOES_THROW | DOES_REPORT_FAILURE);
}

static bool says_it_failed(const Deeds *deeds) {
    bool leaves = gives_up(deeds) || (deeds->does & (DOES_RETURN | DOES_SEEM_TO_END));
    bool prints_error = (deeds->says & SAYS_ERROR) && (deeds->says & SAYS_TO_STDERR);
    return (deeds->says & SAYS_FAILED) || prints_error || (leaves && deeds_complain(deeds));
}

static Text function_name(const Inspection *inspection) {
    const Token *tokens = inspection->graphs->code->tokens;
    const Body *body =
        body_past_lambdas(tokens[inspection->call->call.range.begin].statement->body);
    return body->name >= 0 ? tokens[body->name].text : text_of("");
}

// A test of the program may demand that a call fails.
static bool may_expect_failure(const Inspection *inspection, const Deeds *on_success) {
    const char *words = "test|expect|fail|reject|invalid";
    const Symbol *check = on_success->specialist.name;
    const Scope *scope = inspection->call->context->scope;
    const char *file =
        path_relative(inspection->graphs->scratch, scope->project->root, scope->file->path);
    return wording_has(function_name(inspection), words) || wording_has(text_of(file), "test") ||
           (check && wording_has(check->text, "expect|reject|should|must_fail")) ||
           inspection->on_failure.named[0];
}

// `cudaSetDevice(-1)`, `cudaMalloc(&v, 1ULL << 60)`, `cudaMemset(nullptr, 0, 4)`
static bool seems_meant_to_fail(const Inspection *inspection) {
    const Token *tokens = inspection->graphs->code->tokens;
    Call call = inspection->call->call;
    for (int i = call.open + 1; i < call.range.end; i++) {
        const Token *token = &tokens[i];
        bool starts_argument = token[-1].mark == '(' || token[-1].mark == ',';
        if ((starts_argument && token_among(token, "- ~ NULL nullptr")) ||
            (token->mark == '<' && token[1].mark == '<') ||
            wording_has(token->text, "99|max|huge|bad|invalid|bogus|too_|impossible"))
            return true;
    }
    return false;
}

static bool spells(const Token *tokens, Range range, const Symbol *name) {
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].symbol == name) return true;
    return false;
}

// `if (!cudaMalloc(&v, n)) return;` loses a local, or leaves no fallback for any other pointer.
static bool abandons_allocation(const Inspection *inspection) {
    const Code *code = inspection->graphs->code;
    Call call = inspection->call->call;
    const Statement *test = code->tokens[call.name].statement;
    Range output = without_casts(code->tokens, argument_at(code->tokens, call.open, 0));
    if (inspection->call->callee.role != ROLE_ALLOCATE || test->kind != STATEMENT_TEST ||
        code->tokens[output.begin].mark != '&' || output.end != output.begin + 2 ||
        test->parent->kind != STATEMENT_IF || !test->parent->sibling)
        return false;

    const Statement *taken = test->parent->inner;
    while (taken && taken->kind == STATEMENT_BLOCK) taken = taken->inner;
    const Symbol *name = code->tokens[output.begin + 1].symbol;
    if (!taken || taken->kind != STATEMENT_RETURN || spells(code->tokens, taken->range, name))
        return false;

    const Local *local = local_at(code, output.begin + 1);
    if (local && local->parameter < 0 && !local->variable.type.is_reference)
        return !range_has(code->tokens, local->variable.specifiers, "static extern");
    return taken->range.end == taken->range.begin + 1 &&
           !spells(code->tokens, (Range){call.range.end, test->body->range.end}, name);
}

// `if (!cudaMalloc(...))`: few would write that on purpose, so giving up is proof enough.
static bool is_slip(const Inspection *inspection, const Deeds *on_success,
                    const Deeds *on_failure) {
    if (gives_up(on_success) || (on_success->does & DOES_SEEM_TO_END)) return true;
    if ((on_success->does & DOES_RETURN) && !(on_success->does & DOES_PASS_GUARD) &&
        abandons_allocation(inspection))
        return true;

    return (on_success->does & DOES_RETURN_FALSE) && !(on_failure->does & DOES_RETURN_FALSE) &&
           !(on_success->does & DOES_PASS_GUARD) &&
           !wording_has(function_name(inspection), "fail|err|bad|lack|missing|no_");
}

static bool is_inverted(const Inspection *inspection, const Deeds *on_success,
                        const Deeds *on_failure) {
    bool is_spelled_out = on_success->does & DOES_NAME_SUCCESS;
    if (on_success->says & SAYS_EXPECTED) return false;
    if (is_spelled_out && may_expect_failure(inspection, on_success))
        return (on_success->does & DOES_GET_TEXT) && gives_up(on_success);

    // After `if (e != cudaSuccess) return;` stands ordinary code, which may fail in its own way.
    if (is_spelled_out && (on_success->does & DOES_PASS_GUARD))
        return (on_success->does & DOES_GET_TEXT) && says_it_failed(on_success);
    if (says_it_failed(on_success)) return true;

    // Where a failure is an answer, either answer can be the unwanted one.
    Role role = inspection->call->callee.role;
    if (role == ROLE_QUERY) return false;
    if (role == ROLE_PROBE) return !is_spelled_out && (on_success->does & (DOES_END | DOES_THROW));

    if (!is_spelled_out) return is_slip(inspection, on_success, on_failure);
    if (!gives_up(on_success)) return false;
    return on_success->specialist.file ||
           ((on_success->does & DOES_TEST_BY_HAND) && !seems_meant_to_fail(inspection));
}

// While a failure is reported, a call that succeeds brings the details.
static bool stands_in_handler(const Inspection *inspection) {
    const Graphs *graphs = inspection->graphs;
    const Statement *inner = graphs->code->tokens[inspection->call->call.name].statement;
    for (; inner->parent; inner = inner->parent)
        if (runs_after_failure(graphs, inner) && !runs_after_failure(graphs, inner->parent) &&
            inner->parent->parent && inner->parent->kind != STATEMENT_BLOCK)
            return true;
    return false;
}

// The arguments that the call fills: each `&x`, or else a copy's target or a getter's buffer.
static bool is_output(const Inspection *inspection, const Symbol *name) {
    const Token *tokens = inspection->graphs->code->tokens;
    Call call = inspection->call->call;
    Text function = tokens[call.name].text;
    if (inspection->call->callee.role == ROLE_ALLOCATE || text_contains(function, "Create"))
        return false;
    if (text_contains(function, "Memcpy"))
        return spells(tokens, argument_at(tokens, call.open, 0), name);

    bool has_address = false;
    for (int i = call.open + 1; i < call.range.end; i++) {
        if (tokens[i].mark != '&') continue;
        if (tokens[i + 1].symbol == name) return true;
        has_address = true;
    }
    return !has_address && text_contains(function, "Get") &&
           spells(tokens, (Range){call.open, call.range.end}, name);
}

static bool reads_output(const Inspection *inspection, const Statement *statement) {
    const Token *tokens = inspection->graphs->code->tokens;
    Range range = statement->range;
    if (statement->kind > STATEMENT_THROW || range_has(tokens, range, "free delete")) return false;

    for (int i = range.begin; i < range.end; i++) {
        const Token *token = &tokens[i];
        bool is_read = token->kind == TOKEN_NAME && !token_among(&token[1], "= ( ::");
        if (is_read && is_output(inspection, token->symbol)) return true;
    }
    return false;
}

// `printf("%d tests failed", count)`: code that uses what the call has brought knows that it
// worked.
static bool success_uses_output(const Inspection *inspection) {
    const Event *call = inspection->call;
    Supposed status = {call->callee.library, CONSTANT_SUCCESS, NULL};
    Conduct conduct = {.walk = walk_after_call(inspection->graphs, call, status, HELD_STATUS)};

    for (Position *at = NULL; (at = walk_next(&conduct.walk));) {
        Range range = at->statement->range;
        if (!at->branch && !at->first_event && !supposition_lasts(&at->given, range.begin))
            continue;

        bool is_own = at->branch && !range_holds(range, call->call.name);
        if (is_own && reads_output(inspection, at->statement)) return true;
        if (conduct_step(&conduct, at)) walk_on(&conduct.walk, at);
    }
    return false;
}

Fault find_inversion(const Inspection *inspection) {
    unsigned does = inspection->on_failure.does;
    if (!(does & DOES_TEST) || !(does & (DOES_GO_ON | DOES_RETURN | DOES_PASS_GUARD)))
        return (Fault){0};

    Deeds on_success = first_deeds(inspection, CONSTANT_SUCCESS);
    Deeds on_failure = first_deeds(inspection, CONSTANT_FAILURE);
    bool is_handled = gives_up(&on_failure) || deeds_complain(&on_failure) ||
                      (on_failure.does & (DOES_SEEM_TO_END | DOES_RETURN_STATUS));
    if (is_handled || stands_in_handler(inspection) ||
        !is_inverted(inspection, &on_success, &on_failure))
        return (Fault){0};

    if (!(on_success.does & DOES_GET_TEXT) && success_uses_output(inspection)) return (Fault){0};

    Spot cause = on_success.does & DOES_TEST_BY_HAND ? (Spot){0} : on_success.specialist;
    const Token *first = &inspection->graphs->code->tokens[inspection->call->call.range.begin];
    if (!cause.file && first->statement->kind == STATEMENT_TEST)
        cause = macro_spelling_both(inspection, first->statement->range.begin);
    return (Fault){.kind = FAULT_INVERSION, .name = cause.name, .cause = cause};
}
