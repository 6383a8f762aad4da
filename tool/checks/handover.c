// Pairs arguments with parameters.
#include "checks/handover.h"

#include "syntax/head.h"

Handover handover_at(const Supposition *given, const Event *call) {
    const Token *tokens = given->code->tokens;
    Handover handover = {.status = -1};
    int open = call->call.open;
    if (open < 0) return handover;

    Range rest = {open + 1, tokens[open].partner};
    for (unsigned index = 0; rest.begin < rest.end; index++) {
        Range argument = {rest.begin, find_mark(tokens, rest, ',')};
        rest.begin = argument.end + 1;
        handover.count++;
        if (index >= HANDOVER_LIMIT) continue;

        Held held = supposed_value(given, argument);
        handover.held[index] = (uint8_t)held;
        if (held != HELD_UNKNOWN && supposition_touches(given, argument))
            handover.derived |= (uint16_t)(1U << index);
        if (held == HELD_STATUS && handover.status < 0) handover.status = (int32_t)index;
    }
    return handover;
}

Library handover_library(const Context *context, const Declaration *function, Handover handover) {
    if (handover.status < 0 || (size_t)handover.status >= function->parameters.count)
        return LIBRARY_NONE;

    Type type = function->parameters.items[handover.status];
    type.is_reference = false;
    return type_library(context->scope, type, function->nest);
}

static int suitability(const Event *call, const Declaration *function, Handover handover,
                       Library library) {
    Library taken = handover_library(call->context, function, handover);
    if (!taken) return 1;
    return libraries_agree(taken, library) ? 2 : 0;
}

Declarations handover_candidates(const Event *call, Handover handover, Library library) {
    Declarations best = {0};
    int best_score = 0;
    array_each (each, &call->callee.own.declarations) {
        int score = suitability(call, *each, handover, library);
        if (score < best_score) continue;
        if (score > best_score) best.count = 0;
        best_score = score;
        array_push(call->context->arena, &best, *each);
    }
    return best;
}

bool handover_tells_apart(const Declaration *a, const Declaration *b, Handover handover) {
    size_t index = (size_t)handover.status;
    if (index >= a->parameters.count || index >= b->parameters.count) return false;

    const Symbol *first = a->parameters.items[index].name;
    const Symbol *second = b->parameters.items[index].name;
    return first && second && first->status_type != second->status_type;
}

bool handover_is_refused(const Event *call, const Declaration *function, Handover handover,
                         Library library) {
    const Token *tokens = call->context->code->tokens;
    Scope *scope = call->context->scope;
    Library taken = handover_library(call->context, function, handover);
    SourceKind kind = source_kind(scope->file->path);
    if (!taken || libraries_agree(taken, library) || kind == SOURCE_C) return false;

    Range argument =
        without_parentheses(tokens, argument_at(tokens, call->call.open, handover.status));
    const Symbol *first = tokens[argument.begin].symbol;
    if (without_casts(tokens, argument).begin > argument.begin || (first && first->status_type))
        return false;

    const Macro *macro = tokens[call->call.range.begin].macro;
    bool has_others = (macro && definitions_of(scope, macro->name)->count > 1) ||
                      namesakes_of(scope, function->name)->all.count > 1;
    bool is_variable = argument.end == argument.begin + 1;
    return has_others || (is_variable && kind != SOURCE_C_HEADER);
}

Supposition handover_received(const Graphs *graphs, const Body *body, Handover handover,
                              Supposed status) {
    Supposition given = {.code = graphs->code, .status = status, .origin = -1};
    int open = body_parameters(body);
    Variables parameters =
        open < 0 ? (Variables){0} : parameters_of(graphs->scratch, graphs->code->tokens, open);

    for (size_t i = 0; i < parameters.count && i < HANDOVER_LIMIT; i++) {
        const Variable *parameter = &parameters.items[i];
        Held held =
            i < handover.count ? handover.held[i] : supposed_value(&given, parameter->value);
        Fact fact = {{parameter->name, parameter->name + 1},
                     (uint8_t)held,
                     false,
                     (handover.derived & 1U << i) != 0};
        if (parameter->name >= 0) supposition_learn(&given, fact);
    }
    return given;
}
