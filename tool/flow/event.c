// One pass over the statement's tokens. A call waits on a stack until its arguments are through.
#include "flow/event.h"

#include "macros/outside.h"
#include "names/runtime.h"
#include "syntax/head.h"

typedef struct {
    const Context *context;
    const Statement *statement;
    const Token *tokens;
    Events done, open;
    Variables declared; // of a statement outside functions
    int optional_end, transparent_end;
    bool tests_status; // the operand so far does
} Scan;

static void begin(Scan *scan, Event event) {
    int at = event.call.name >= 0 ? event.call.name : event.call.range.end - 1;
    event.context = scan->context;
    event.is_optional = at < scan->optional_end;
    event.is_transparent |= at < scan->transparent_end;

    bool is_runtime = event.kind == NODE_LAUNCH || event.kind == NODE_RUNTIME_CALL;
    if (is_runtime && event.call.range.end > scan->transparent_end)
        scan->transparent_end = event.call.range.end;
    array_push(scan->context->arena, &scan->open, event);
}

static void finish_up_to(Scan *scan, int end) {
    while (scan->open.count && array_last(&scan->open)->call.range.end <= end)
        array_push(scan->context->arena, &scan->done, scan->open.items[--scan->open.count]);
}

// launch: kernel '<<<' ... '>>>' ('(' ... ')' | a macro's parameter)
static void scan_launch(Scan *scan, int open) {
    const Token *tokens = scan->tokens;
    Range whole = scan->statement->range;
    int arguments = configuration_end(tokens, open);

    // `#define GRID <<<1, 1>>>`: its uses are the launches
    if (scan->statement->body->kind == BODY_MACRO && arguments == scan->context->code->count)
        return;

    bool has_kernel = open > whole.begin && ends_operand(&tokens[open - 1]) &&
                      !is_control_keyword(&tokens[open - 1]);
    bool has_arguments = arguments >= 0 && arguments < whole.end &&
                         (tokens[arguments].mark == '(' ? tokens[arguments].partner > arguments
                                                        : tokens[arguments].kind == TOKEN_NAME);
    if (!has_kernel || !has_arguments) {
        begin(scan, (Event){.call = {{open, open + 3}, -1, -1, CALL_PLAIN}, .is_broken = true});
        return;
    }

    int end = token_skip(tokens, arguments);
    if (tokens[arguments].kind == TOKEN_NAME && tokens[end].mark == '(')
        end = token_skip(tokens, end);
    Range kernel = {operand_begin(tokens, open - 1, whole.begin), open};
    begin(scan, (Event){.kind = NODE_LAUNCH,
                        .call = {{kernel.begin, end}, -1, -1, CALL_PLAIN},
                        .kernel = kernel,
                        .runtime = runtime_of_launch(scan->context, open)});
}

// hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<float, 2>), grid, block, 0, stream, v)
static void scan_launch_macro(Scan *scan, Call call) {
    const Token *tokens = scan->tokens;
    Range kernel = argument_at(tokens, call.open, 0);
    if (token_is(&tokens[kernel.begin], "HIP_KERNEL_NAME") && kernel.begin + 1 < kernel.end)
        kernel.begin++;
    kernel = without_parentheses(tokens, kernel);
    if (kernel.begin >= kernel.end) kernel = (Range){call.name, call.name + 1};

    begin(scan, (Event){.kind = NODE_LAUNCH,
                        .call = {call.range, -1, -1, CALL_PLAIN},
                        .kernel = kernel,
                        .runtime = LIBRARY_HIP,
                        .is_statement_only = true});
}

static unsigned reaction_of_check(const Symbol *name) {
    static const unsigned known[] = {[KNOWN_ENDS] = REACTION_ENDS,
                                     [KNOWN_THROWS] = REACTION_THROWS,
                                     [KNOWN_LOGS] = REACTION_GOES_ON};
    if (name->check) return known[name->check->on_failure];
    if (text_contains(name->text, "_THROW")) return REACTION_THROWS;
    return text_contains(name->text, "_WARN") ? REACTION_GOES_ON : REACTION_ENDS;
}

// A check that the project does not define, or that the settings name.
static bool scan_outside_check(Scan *scan, Call call) {
    const Symbol *name = scan->tokens[call.name].symbol;
    Event event = {.call = call};
    if (is_cufix_macro(name)) {
        // What cufix has written decides no other site, or a second run would see other code.
        bool reads = text_starts_with(name->text, "CUFIX_LAUNCHED");
        event.kind = reads ? NODE_READ : NODE_STEP;
        event.reaction = reads ? REACTION_ENDS : reaction_of_check(name);
    } else if (is_declared_reader(scan->context->scope->project, name)) {
        event.kind = NODE_READ;
        event.reaction = name->check ? reaction_of_check(name) : REACTION_GOES_ON;
    } else if (name->check && call.open >= 0 &&
               !namesakes_of(scan->context->scope, name)->all.count) {
        event.kind = name->check->library ? NODE_STEP : NODE_READ;
        event.reaction = reaction_of_check(name);
    } else {
        return false;
    }
    begin(scan, event);
    return true;
}

static NodeKind kind_of_call(const Token *tokens, Call call, const Callee *callee) {
    if (callee->empties_slot) return NODE_CLEAR;
    if (callee->in_table && role_reads_slot(callee->role)) return NODE_READ;
    if (callee->in_table)
        return library_has_slot(callee->library) ? NODE_RUNTIME_CALL : NODE_LIBRARY_CALL;

    const Token *name = &tokens[call.name];
    if (call.name < 0 || call.form == CALL_MEMBER || callee->own.declarations.count ||
        callee->lambda)
        return NODE_CALL;
    if (!token_among(name, "exit _exit _Exit quick_exit abort terminate")) return NODE_CALL;
    return token_among(&tokens[call.open + 1], "0 EXIT_SUCCESS") ? NODE_FINISH : NODE_STOP;
}

static void scan_call(Scan *scan, Call call) {
    Callee callee = callee_of(scan->context, call);
    if (call.name < 0 && !callee.own.declarations.count) return;
    scan->tests_status |= callee.library != LIBRARY_NONE;

    const Token *name = &scan->tokens[call.name];
    bool is_harmless = call.name >= 0 && (token_among(name, "assert dim3 size_t") ||
                                          library_has_slot(name->symbol->text_library));
    begin(scan, (Event){.kind = kind_of_call(scan->tokens, call, &callee),
                        .call = call,
                        .callee = callee,
                        .is_transparent = is_harmless});
}

static void scan_reference(Scan *scan, Call call, const Local *local) {
    const Context *context = scan->context;
    Event event = {
        .kind = NODE_REFERENCE, .call = call, .callee.lambda = local ? local->lambda : NULL};
    const Token *name = &scan->tokens[call.name];
    if (!local && name->symbol->declared_in.count && call.form != CALL_MEMBER &&
        !is_class(context->scope, name->symbol))
        event.callee.own = candidates_for(context, call);

    const Declarations *functions = &event.callee.own.declarations;
    if (event.callee.lambda || (functions->count && functions->items[0]->runs_on_host))
        begin(scan, event);
}

static Event member_event(const Context *context, const Local *local, DeclaredKind kind, int open) {
    Type type = local->variable.type;
    if (type.is_pointer || type.is_reference || !type.name || type.name->is_keyword ||
        local->variable.is_alias || local->variable.is_function || local->parameter >= 0)
        return (Event){0};

    const Symbol *class = type_resolve(context->scope, type, context->nest).name;
    Visible own = candidates_in_class(context, class, class, kind, open);
    Call call = {{local->variable.name, local->variable.end}, -1, -1, CALL_PLAIN};
    return (Event){.kind = own.declarations.count ? NODE_CALL : NODE_STEP,
                   .call = call,
                   .callee.own = own,
                   .is_transparent = true,
                   .context = context};
}

Event destruction_of(const Context *context, const Local *local) {
    return member_event(context, local, DECLARED_DESTRUCTOR, -1);
}

static void scan_construction(Scan *scan, int name) {
    const Token *next = &scan->tokens[name + 1];
    int open = (next->mark == '(' || next->mark == '{') && next->partner > name ? name + 1 : -1;
    const Local *local = local_at(scan->context->code, name);
    if (local->variable.name != name) return;

    Event event = member_event(scan->context, local, DECLARED_FUNCTION, open);
    if (event.kind) begin(scan, event);
}

// Outside functions only the initializers run.
static bool is_run(const Scan *scan, int token) {
    if (!scan->declared.count) return true;
    array_each (variable, &scan->declared)
        if (!variable->is_function && range_holds(variable->value, token)) return true;
    return false;
}

static void scan_name(Scan *scan, int name) {
    const Code *code = scan->context->code;
    const Token *token = &scan->tokens[name];
    if (!token->symbol) return;

    scan->tests_status |= token->symbol->constant != CONSTANT_NONE;
    if (token_is(&token[1], "::") || !is_run(scan, name)) return;

    const Local *local = local_at(code, name);
    if (local && declares_local(code, name)) {
        scan_construction(scan, name);
        return;
    }
    bool may_be_called = token[1].mark == '(' || token[1].mark == '<' ||
                         (token[1].mark == ')' && token[2].mark == '(');
    if (local && !local->lambda && !may_be_called) return;

    Call call = call_at(code, name);
    if (scan_outside_check(scan, call)) return;
    if (call.open < 0)
        scan_reference(scan, call, local);
    else if (token->symbol->is_launch_macro && !scan->statement->declarative)
        scan_launch_macro(scan, call);
    else if (!scan->statement->declarative || !holds_parameters(scan->tokens, call.open))
        scan_call(scan, call);
}

// `sizeof(call)`, and `= requires(T t) { call; }`      Returns the token after it, or 0.
static int unevaluated_end(const Token *tokens, int at) {
    const Token *word = &tokens[at];
    if (word[1].mark != '(' && word[1].mark != '{') return 0;
    int end = token_skip(tokens, at + 1);
    if (token_among(word, "sizeof decltype noexcept typeid typeof __typeof__ __typeof")) return end;

    if (!token_is(word, "requires") || !token_among(&word[-1], "= requires && || ( !")) return 0;
    return word[1].mark == '(' && tokens[end].mark == '{' ? token_skip(tokens, end) : end;
}

static bool holds_requirements(const Body *body) {
    const Token *tokens = body->code->tokens;
    int before = body->range.begin - 1;
    if (body->kind != BODY_ARGUMENT) return false;
    return unevaluated_end(tokens, tokens[before].mark == ')' && tokens[before].partner > 0
                                       ? tokens[before].partner - 1
                                       : before);
}

// After `&&`, `||` or `?` a call may be passed over, for a reason other than a failure.
static void scan_operator(Scan *scan, int at) {
    int open = token_group(scan->tokens, at);
    int end = open >= 0 && scan->tokens[open].partner > at ? scan->tokens[open].partner
                                                           : scan->statement->range.end;
    if (!scan->tests_status && end > scan->optional_end) scan->optional_end = end;
    scan->tests_status = false;
}

// Returns the token after the body.
static int scan_body(Scan *scan, int at) {
    const Body *body = scan->tokens[at].statement->body;
    while (body->host != scan->statement) body = body->host->body;
    begin(scan, (Event){.call = {body->range, -1, -1, CALL_PLAIN}, .body = body});
    return body->range.end;
}

static int scan_token(Scan *scan, int at) {
    const Token *token = &scan->tokens[at];
    if (!token->statement) return at + 1;
    if (token->statement != scan->statement) return scan_body(scan, at);

    int unevaluated = token->symbol ? unevaluated_end(scan->tokens, at) : 0;
    if (unevaluated) return unevaluated;

    bool follows_operand = token->mark == '(' && token->partner > at && token_closes(&token[-1]) &&
                           at > scan->statement->range.begin;
    if (token->kind == TOKEN_NAME)
        scan_name(scan, at);
    else if (opens_launch(scan->tokens, at))
        scan_launch(scan, at);
    else if (follows_operand && token[-1].mark == ')')
        scan_call(scan, (Call){{operand_begin(scan->tokens, at - 1, scan->statement->range.begin),
                                token->partner + 1},
                               -1,
                               at,
                               CALL_PLAIN});
    else if (follows_operand && token[-1].partner == at - 2 &&
             callee_before(scan->context->code, at - 2) >= 0)
        scan_call(scan, (Call){{operand_begin(scan->tokens, at - 3, scan->statement->range.begin),
                                token->partner + 1},
                               -1,
                               at,
                               CALL_PLAIN});
    else if (token->kind == TOKEN_MARK && token_among(token, "? && ||"))
        scan_operator(scan, at);
    return at + 1;
}

Events events_of(const Context *context, const Statement *statement) {
    Scan scan = {.context = context, .statement = statement, .tokens = context->code->tokens};
    Range range = statement->range;
    if (statement->kind > STATEMENT_THROW || holds_requirements(statement->body)) return scan.done;

    // Of a head, only a constructor's initializers run.
    if (statement->kind == STATEMENT_HEAD) range.begin = find_mark(scan.tokens, range, ':');
    if (statement->declarative) scan.declared = variables_of(context->arena, statement);
    if (scan.declared.count && starts_statement(context->code, scan.declared.items->name))
        scan.declared.count = 0;
    if (statement->in_class && statement->kind == STATEMENT_SIMPLE && statement->declarative &&
        !scan.declared.count)
        return scan.done;

    for (int at = range.begin; at < range.end;) {
        at = scan_token(&scan, at);
        finish_up_to(&scan, at);
    }
    finish_up_to(&scan, INT32_MAX);
    return scan.done;
}
