// Reads the tokens of one statement.
#include "checks/deeds.h"

static void note_named(Deeds *deeds, const Symbol *failure) {
    size_t i = 0;
    while (i < NAMED_LIMIT && deeds->named[i] && deeds->named[i] != failure) i++;
    if (i < NAMED_LIMIT) deeds->named[i] = failure;
}

void deeds_note_foreign(Deeds *deeds, Foreign foreign) {
    if (foreign.use > deeds->foreign.use) deeds->foreign = foreign;
}

static void note_specialist(Deeds *deeds, const Token *token, Spot function) {
    if (!deeds->specialist.file)
        deeds->specialist = function.file ? function : spot_of_macro(token->macro);
}

// The status is compared with the constant, by the operator or the label at the token.
static void note_constant(Deeds *deeds, const Position *at, const Symbol *constant, int token,
                          Spot function) {
    Library library = constant->constant_library;
    bool is_own = !library || libraries_agree(library, at->given.status.library);
    if (constant->constant == CONSTANT_SUCCESS) deeds->does |= DOES_NAME_SUCCESS;
    if (is_own) note_specialist(deeds, &at->given.code->tokens[token], function);
    if (is_own && constant->constant == CONSTANT_FAILURE) note_named(deeds, constant);

    // Success is zero in every library.
    if (!is_own && constant->constant != CONSTANT_SUCCESS)
        deeds_note_foreign(deeds, (Foreign){FOREIGN_CONSTANT, library, constant, token});
}

static bool ends_comparison(const Token *token) {
    return token_among(token, "== != && || ? : , = return");
}

static void note_comparison(Deeds *deeds, const Position *at, int sign, Spot function) {
    const Token *tokens = at->given.code->tokens;
    Range whole = at->statement->range;
    Range left = {sign, sign};
    while (left.begin > whole.begin && !token_opens(&tokens[left.begin - 1]) &&
           !ends_comparison(&tokens[left.begin - 1])) {
        int partner = tokens[left.begin - 1].partner;
        left.begin = partner >= whole.begin && partner < left.begin ? partner : left.begin - 1;
    }

    Range right = {sign + 1, sign + 1};
    while (right.end < whole.end && !token_closes(&tokens[right.end]) &&
           !ends_comparison(&tokens[right.end]))
        right.end = token_skip(tokens, right.end);

    const Symbol *on_right = status_constant_in(tokens, right);
    const Symbol *constant = on_right ? on_right : status_constant_in(tokens, left);
    if (constant && supposed_value(&at->given, on_right ? left : right) == HELD_STATUS)
        note_constant(deeds, at, constant, sign, function);
}

static void note_labels(Deeds *deeds, const Position *at, Spot function) {
    const Token *tokens = at->given.code->tokens;
    if (supposed_value(&at->given, at->statement->range) != HELD_STATUS) return;

    array_each (label, &at->statement->next) {
        Range range = (*label)->range;
        const Symbol *constant =
            (*label)->kind == STATEMENT_CASE
                ? status_constant_in(tokens, (Range){range.begin + 1, range.end})
                : NULL;
        if (constant) note_constant(deeds, at, constant, range.begin, function);
    }
}

// `cudaError_t e = (call);` in a macro shows whose statuses the macro is for.
static void note_variable(Deeds *deeds, const Context *context, const Position *at, int name) {
    const Token *token = &context->code->tokens[name];
    const Variable *variable = &local_at(context->code, name)->variable;
    Library library = type_library(context->scope, variable->type, context->nest);
    Range value =
        variable->name == name ? variable->value : (Range){name + 2, at->statement->range.end};
    bool is_set = variable->name == name || token[1].mark == '=';
    if (!library || !is_set || !context->code->tokens[variable->name].macro ||
        supposed_value(&at->given, value) != HELD_STATUS)
        return;

    if (libraries_agree(library, at->given.status.library))
        note_specialist(deeds, token, (Spot){0});
    else
        deeds_note_foreign(deeds, (Foreign){FOREIGN_CHECK, library, token->macro->name, name});
}

static void note_uses(Deeds *deeds, const Graphs *graphs, const Position *at, Spot function) {
    const Statement *statement = at->statement;
    const Token *tokens = graphs->code->tokens;
    for (int i = statement->range.begin; i < statement->range.end; i++) {
        if (tokens[i].statement != statement) continue;
        if (tokens[i].kind == TOKEN_MARK && token_among(&tokens[i], "== !="))
            note_comparison(deeds, at, i, function);
        if (tokens[i].kind == TOKEN_NAME && tokens[i].macro && local_at(graphs->code, i))
            note_variable(deeds, &graphs->bodies[statement->body->index].context, at, i);
    }

    if (statement->kind != STATEMENT_TEST) return;
    if (statement->parent->kind == STATEMENT_SWITCH) note_labels(deeds, at, function);
    deeds->does |=
        tokens[statement->parent->range.begin].macro ? DOES_TEST : DOES_TEST | DOES_TEST_BY_HAND;
}

static bool is_named_for_failure(const Symbol *name) {
    return name && !name->text_library && !symbol_among(name, "perror strerror") &&
           wording_has(name->text, "err|fatal|abort|fail|panic|require|assert");
}

static bool spells_cuda_call(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].symbol && tokens[i].symbol->function) return true;
    return false;
}

// `REPORT_ERROR(status);` in the branch, and `REQUIRE(ok);` anywhere
static bool calls_handler(const Position *at) {
    const Token *tokens = at->given.code->tokens;
    Range range = at->statement->range;
    const Token *first = &tokens[range.begin];
    if (at->branch && at->statement->kind == STATEMENT_SIMPLE && first[1].mark == '(' &&
        is_named_for_failure(first->symbol) && !spells_cuda_call(tokens, range))
        return true;

    for (const Span *span = first->span; span; span = span->parent) {
        if (!span->macro || !is_named_for_failure(span->macro->name)) continue;

        bool starts_in_branch = at->branch && span->tokens.begin == range.begin;
        if (starts_in_branch && !spells_cuda_call(tokens, span->tokens)) return true;
        if ((at->first_event || span->tokens.begin == range.begin) &&
            wording_has(span->macro->name->text, "require|assert") &&
            supposition_touches(&at->given, span->tokens))
            return true;
    }
    return false;
}

static void note_words(Deeds *deeds, const Position *at) {
    const Statement *statement = at->statement;
    const Token *tokens = at->given.code->tokens;
    if (statement->kind == STATEMENT_GOTO &&
        wording_has(tokens[statement->range.begin + 1].text, "fail|err"))
        deeds->does |= DOES_REPORT_FAILURE;

    for (int i = statement->range.begin;
         statement->kind <= STATEMENT_THROW && i < statement->range.end; i++)
        deeds->says |= wording_of_token(&tokens[i]);
}

void deeds_note_statement(Deeds *deeds, const Graphs *graphs, const Position *at, Spot function) {
    const Statement *statement = at->statement;
    if (statement->kind <= STATEMENT_THROW && supposition_touches(&at->given, statement->range))
        note_uses(deeds, graphs, at, function);
    if (calls_handler(at)) deeds->does |= DOES_CALL_HANDLER;
    if (!at->branch) return;

    note_words(deeds, at);
    if (statement->kind == STATEMENT_CATCH &&
        !graphs->code->tokens[statement->range.begin - 1].macro)
        deeds->does |= DOES_TEST_BY_HAND;
    if (at->decider && at->decider->kind == STATEMENT_TEST &&
        at->branch == at->decider->parent->parent)
        deeds->does |= DOES_PASS_GUARD;
}

// `-1`, `EXIT_FAILURE`, `cudaErrorUnknown`, `Status::Error("...")`
static bool names_failure(const Token *tokens, Range value) {
    if (value.end == value.begin + 2 && tokens[value.begin].mark == '-')
        return !token_among(&tokens[value.begin + 1], "EAGAIN EINPROGRESS");

    for (int i = value.begin; i < value.end; i = token_skip(tokens, i)) {
        const Symbol *name = tokens[i].symbol;
        if (!name || name->constant == CONSTANT_SUCCESS) continue;
        if (name->constant == CONSTANT_FAILURE) return true;

        bool is_constant = text_is_capitals(name->text) || token_is(&tokens[i - 1], "::");
        if (is_constant && wording_has(name->text, "fail|err|nomem") &&
            !wording_has(name->text, "no_err|noerr|none|_ok|succe"))
            return true;
    }
    return false;
}

void deeds_note_return(Deeds *deeds, const Position *at) {
    const Token *tokens = at->given.code->tokens;
    const Statement *statement = at->statement;
    Range value =
        without_parentheses(tokens, (Range){statement->range.begin + 1, statement->range.end});
    Held held = supposed_value(&at->given, value);
    deeds->results |= 1U << held;
    deeds->does |= at->branch ? DOES_RETURN : DOES_GO_ON;
    if (held == HELD_STATUS) deeds->does |= DOES_RETURN_STATUS;

    if (held > HELD_STATUS && supposition_touches(&at->given, value))
        deeds->does |= DOES_TEST | DOES_TEST_BY_HAND | DOES_RETURN_VERDICT;
    if (!at->branch || value.begin >= value.end) return;

    const Body *function = body_function(statement->body);
    bool fails_main = function->name >= 0 && token_is(&tokens[function->name], "main") &&
                      tokens[value.begin].kind == TOKEN_LITERAL && held != HELD_FALSE;
    if (fails_main || names_failure(tokens, value)) deeds->does |= DOES_REPORT_FAILURE;
    if (token_among(&tokens[value.begin], "false NULL nullptr")) deeds->does |= DOES_RETURN_FALSE;
}

void deeds_add_call(Deeds *deeds, const Deeds *inside, int token) {
    deeds->does |= inside->does & (DOES_TEST | DOES_NAME_SUCCESS | DOES_TAKE_ERROR | DOES_GET_TEXT);
    deeds->says |= inside->says;
    for (size_t i = 0; i < NAMED_LIMIT && inside->named[i]; i++)
        note_named(deeds, inside->named[i]);

    Foreign foreign = inside->foreign;
    foreign.token = token;
    deeds_note_foreign(deeds, foreign);
    if (!deeds->specialist.file) deeds->specialist = inside->specialist;
    if (!deeds->rereader.file) deeds->rereader = inside->rereader;
}

Held deeds_result(const Deeds *deeds) {
    for (unsigned held = HELD_STATUS; held <= HELD_FALSE; held++)
        if (deeds->results == 1U << held) return (Held)held;
    return HELD_UNKNOWN;
}
