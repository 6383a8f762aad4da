// Reads the tokens and the statements around a site.
#include "sites/place.h"

#include "base/bytes.h"
#include "flow/use.h"
#include "macros/outside.h"
#include "syntax/lexer.h"

// `(call)`, `fast ? call : other`, or `({ log(); call; })`
static bool has_value_of(const Token *tokens, Range whole, Range call) {
    whole = without_parentheses(tokens, whole);
    if (whole.begin == call.begin && whole.end == call.end) return true;
    return tokens[whole.begin].mark == '{' || find_mark(tokens, whole, '?') < whole.end;
}

Place place_of(const Code *code, const Event *event) {
    Place place = {span_locate(code, event->call.range), event->call.range};
    if (event->kind == NODE_LAUNCH || !place.location.spelling.home) return place;

    Use use = use_of(code, event->call.range);
    Range widest = use.is_changed ? event->call.range : use.expression;
    for (const Span *span = place.location.within; span; span = span->parent) {
        if (!span->macro || span->macro != place.location.spelling.home) continue;
        if (span->tokens.begin < widest.begin || span->tokens.end > widest.end ||
            !has_value_of(code->tokens, span->tokens, place.tokens))
            break;
        place = (Place){span_location(span), span->tokens};
    }
    return place;
}

Place place_of_use(Place place) {
    for (const Span *span = place.location.within; span && place.location.spelling.home;
         span = span->parent)
        place = (Place){{span->spelling, span->parent, false}, span->tokens};
    return place;
}

// `Filter<T>::run<4>` gives `Filter::run`.
static void copy_without_template_arguments(char *end, const Tokens *tokens) {
    int angles = 0;
    int parentheses = 0; // within the angles, as in `run<(a > b)>`
    array_each (token, tokens) {
        if (angles) parentheses += (token->mark == '(') - (token->mark == ')');
        if (!parentheses) angles += token->mark == '<';
        if (!angles && token->kind != TOKEN_COMMENT)
            end = mempcpy(end, token->text.bytes, token->text.length);
        if (angles && !parentheses) angles -= token->mark == '>';
    }
}

// The spelling without spaces, up to any template arguments.
static const char *subject_of(Arena *arena, Text text, const Code *code, const Event *event,
                              Place place) {
    Call call = event->call;
    Range range =
        event->kind == NODE_LAUNCH
            ? event->kernel
            : (Range){call.form == CALL_QUALIFIED ? call.range.begin : call.name, call.name + 1};
    if (event->kind != NODE_LAUNCH && call.name < 0) range = (Range){call.range.begin, call.open};

    Spelling site = place.location.spelling;
    Location own = span_locate(code, range);
    while (own.within && own.spelling.home != site.home) own = span_location(own.within);
    bool is_part = own.spelling.home == site.home && own.spelling.begin >= site.begin &&
                   own.spelling.end < site.end;
    Text spelled = is_part ? text_slice(text, own.spelling.begin, own.spelling.end)
                           : text_slice(text, site.begin, site.end);

    // Up to its template arguments, without spaces and comments.
    const char *ends = event->kind != NODE_LAUNCH && call.name >= 0 ? "< (" : "<";
    char *subject = arena_alloc(arena, spelled.length + 1);
    char *end = subject;
    Tokens tokens = lex(event->context->arena, &event->context->scope->project->symbols, spelled);
    if (event->kind == NODE_LAUNCH && is_part) {
        copy_without_template_arguments(subject, &tokens);
        return subject;
    }

    array_each (token, &tokens) {
        if (end > subject && (!is_part || token_among(token, ends))) break;
        if (token->kind != TOKEN_COMMENT) end = mempcpy(end, token->text.bytes, token->text.length);
    }
    return subject;
}

static unsigned surroundings_of_head(const Body *body) {
    const Token *tokens = body->code->tokens;
    unsigned found = body->name >= 0 && tokens[body->name - 1].mark == '~' ? IN_DESTRUCTOR : 0;

    for (int i = body->head.begin; i < body->head.end; i = token_skip(tokens, i)) {
        const Token *token = &tokens[i];
        if (marks_device_code(token)) found |= IN_DEVICE_CODE;
        if (token_among(token, "constexpr consteval")) found |= IN_CONSTANT;
        if (token_is(token, "noexcept") && !token_is(&token[2], "false")) found |= IN_NO_THROW;
        if (token_is(token, "throw") && token[2].mark == ')') found |= IN_NO_THROW;
        if (token_is(token, "operator") && token_is(&token[1], "delete")) found |= IN_NO_THROW;
    }
    return found;
}

static unsigned surroundings_of(const Graphs *graphs, const Statement *statement) {
    unsigned found = runs_after_failure(graphs, statement) ? IN_FAILURE : 0;
    if (statement->kind == STATEMENT_HEAD && statement->nested)
        found |= surroundings_of_head(statement->nested);

    for (; statement; statement = statement->body->host) {
        for (const Statement *outer = statement; outer; outer = outer->parent)
            if (graphs->code->tokens[outer->range.begin].after_openmp) found |= IN_NO_THROW;
        found |= surroundings_of_head(statement->body);
    }
    return found;
}

// `fold_<%=kind%>_rows`, `fold_{{kind}}_rows`, `fold_@KIND@_rows`
static bool follows_hole(const Token *tokens, int first) {
    const Token *before = &tokens[first - 1];
    if (tokens[first].after_space || tokens[first].after_line_end ||
        tokens[first].macro != before->macro || before->end != tokens[first].begin)
        return false;
    if (before->mark == '}')
        return before->partner >= 0 && before->partner < first - 2 &&
               !tokens[before->partner].holds_statements && !tokens[before->partner].after_space &&
               tokens[before->partner - 1].mark != ')';
    return token_among(before, "@ % %> >");
}

static bool has_clear_extent(const Token *tokens, Range range) {
    for (int i = range.begin; i < range.end; i++)
        if ((token_opens(&tokens[i]) || token_closes(&tokens[i])) &&
            !range_holds(range, tokens[i].partner))
            return false;

    const Token *next = &tokens[range.end];
    return tokens[range.begin - 1].mark != '>' &&
           (!next->text.length || token_among(next, "; , ) } :"));
}

// No function can take a launch as its argument. `check((kernel<<<1, 1>>>(), cudaGetLastError()))`
// hands over none.
static bool is_macro_argument(const Code *code, Range launch) {
    const Token *tokens = code->tokens;
    int open = token_group(tokens, launch.begin);
    if (open >= 0 && tokens[launch.end].mark == ',' && callee_before(code, open) < 0) return false;

    for (; open >= 0; open = token_group(tokens, open)) {
        int name = tokens[open].mark == '(' ? callee_before(code, open) : -1;
        if (name >= 0) return tokens[name].kind == TOKEN_NAME;
    }
    return false;
}

static Obstacle obstacle_at(const Code *code, const Event *event, Place place) {
    const Token *tokens = code->tokens;
    Range range = place.tokens;
    const Statement *statement = tokens[event->call.range.begin].statement;
    for (int i = range.begin + 1; i < range.end; i++)
        if (tokens[i].after_directive) return OBSTACLE_DIRECTIVE;

    if (follows_hole(tokens, range.begin)) return OBSTACLE_HOLE;
    if (!has_clear_extent(tokens, range)) return OBSTACLE_UNCLEAR_EXTENT;
    if (statement->body->kind == BODY_FILE && statement->kind != STATEMENT_HEAD)
        return OBSTACLE_NO_FUNCTION;
    if (!place.location.is_exact) return OBSTACLE_MACRO_ADDS;
    if (event->kind != NODE_LAUNCH) return OBSTACLE_NONE;

    // `space::(k<<<1, 1>>>())` and `PREFIX k<<<1, 1>>>()`
    if (tokens[range.begin - 1].mark == '(' && token_is(&tokens[range.begin - 2], "::"))
        return OBSTACLE_MACRO_ADDS;
    if (tokens[range.begin - 1].kind == TOKEN_NAME &&
        tokens[range.begin - 1].statement == statement && !starts_statement(code, range.begin))
        return OBSTACLE_MACRO_ADDS;
    return is_macro_argument(code, range) ? OBSTACLE_OUTSIDE_MACRO : OBSTACLE_NONE;
}

static bool is_governed(const Statement *statement, Place place) {
    const Token *first = &statement->body->code->tokens[statement->range.begin];
    const Span *within = place.location.within;
    StatementKind parent = statement->parent->kind;
    if ((parent != STATEMENT_BLOCK && parent != STATEMENT_ARM) || first->after_openmp) return true;

    bool after_macro = first[-1].statement && first[-1].statement->body == statement->body;
    bool is_top_of_macro =
        place.location.spelling.home && first->parent < (within ? within->tokens.begin : 0);
    bool splits_statement = first->after_directive && first[-1].kind != TOKEN_ARM_OPEN &&
                            first->arm->conditional && !first->arm->conditional->whole;
    return after_macro || is_top_of_macro || splits_statement;
}

const LocalNames *local_names_of(Arena *arena, const Code *code) {
    LocalNames *names = arena_new(arena, LocalNames, 1);
    array_each (local, &code->locals->all) {
        const Token *name = &code->tokens[local->variable.name];
        if (!name->macro) array_push(arena, names, (LocalName){name->symbol, name->begin});
    }
    return names;
}

static Placement placement_of(Arena *arena, const Scope *scope, Graphs *graphs,
                              const Statement *statement, Place place) {
    const Token *tokens = graphs->code->tokens;
    Range range = place.tokens;
    const Macro *home = place.location.spelling.home;
    const Token *next = &tokens[range.end];
    Placement placement = {.home = home, .semicolon = next->end};
    placement.arm = home ? layout_directive_at(&scope->unit->layout, home->begin)->arm
                         : tokens[range.begin].arm;

    bool has_own_semicolon = statement->has_semicolon && next->macro == home &&
                             next->span == place.location.within && !next->after_directive;
    placement.is_statement =
        statement->kind == STATEMENT_SIMPLE && statement->range.begin == range.begin &&
        statement->range.end == range.end && statement != statement->parent->start &&
        statement != statement->parent->step;
    placement.is_whole_statement = placement.is_statement && has_own_semicolon;
    placement.is_governed = is_governed(statement, place);

    for (int i = range.begin; i < range.end;
         i = tokens[i].mark == '(' ? token_skip(tokens, i) : i + 1)
        placement.has_bare_comma |= tokens[i].mark == ',';
    for (int i = range.begin; i < range.end; i++)
        if (tokens[i].kind == TOKEN_NAME) array_push(arena, &placement.mentioned, tokens[i].symbol);

    const Body *body = body_function(statement->body);
    const BodyGraph *graph = &graphs->bodies[body->index];
    if (home || body->kind != BODY_FUNCTION || !graph->routine->function) return placement;
    placement.function = graph->routine->function->declaration;
    placement.result =
        type_library(graph->context.scope, placement.function->type, placement.function->nest);
    return placement;
}

// Of the statement as it is spelled, for suppression comments on its first and last lines.
static void find_statement(const Statement *statement, Site *site) {
    const Code *code = statement->body->code;
    Range range = {statement->range.begin, statement->range.end + statement->has_semicolon};
    Location location = span_locate(code, range);
    site->statement_begin = site->begin;
    site->statement_end = site->end;

    // `CHECK(\n call)` may expand to several statements
    while (location.within &&
           (location.spelling.home != site->placement.home || !location.within->macro))
        location = span_location(location.within);
    if (statement->declarative || location.spelling.home != site->placement.home) return;
    site->statement_begin = location.spelling.begin;
    site->statement_end = location.spelling.end;
}

void place_describe(Arena *arena, const Scope *scope, Graphs *graphs, const Event *event,
                    Place place, Site *site) {
    const Code *code = graphs->code;
    const Statement *statement = code->tokens[event->call.range.begin].statement;
    Text text = scope->unit->source.text;
    site->begin = place.location.spelling.begin;
    site->end = place.location.spelling.end;
    site->subject = subject_of(arena, text, code, event, place);
    site->surroundings = surroundings_of(graphs, statement);
    site->obstacle = obstacle_at(code, event, place);
    site->placement = placement_of(arena, scope, graphs, statement, place);

    size_t name = site->begin + strspn(text.bytes + site->begin, ": ");
    site->placement.shows_library =
        event->callee.in_table && text_equal(text_slice(text, name, skip_name(text, name)),
                                             code->tokens[event->call.name].text);
    find_statement(statement, site);
}
