// Walks each view and macro body for calls and launches, and merges what the views say.
#include "rules/rules.h"

#include "rules/mention.h"

typedef struct {
    Scope *scope;
    Ast *ast;
    Sites sites;
    Flaws broken_launches;
    bool has_several_views;
    Map read_somewhere; // the offsets of calls whose value some view reads
} Walk;

static const Use WORTH_A_LOOK = USE_DROPPED | USE_ASSERTED | USE_UNREAD;

// Whether the value is dropped, or otherwise goes unread.
static Use look_at_use(Walk *walk, const Code *code, Range call) {
    Use use = use_of(walk->scope, code, call);
    if (walk->has_several_views && !(use & WORTH_A_LOOK))
        *map_slot(walk->scope->arena, &walk->read_somewhere,
                  MAP_KEY(code->tokens[call.begin].begin)) = walk;
    return use & WORTH_A_LOOK ? use : 0;
}

static void judge_call(Walk *walk, const Code *code, Call call, Use use, Callee callee) {
    Scope *scope = walk->scope;
    Range subject = {call.form == CALL_QUALIFIED ? call.range.begin : call.name, call.name + 1};
    if (call.name < 0) subject = (Range){call.range.begin, call.open};
    Site site = site_at(scope, RULE_UNCHECKED_CALL, code, call.range, subject);
    site.callee = callee;
    if (rule_assert_only_check(scope, &site, use) || rule_unread_status(scope, &site, use) ||
        rule_unchecked_call(scope, &site, call, use))
        array_push(scope->arena, &walk->sites, site);
}

static bool is_prototype(const Code *code, Call call) {
    const Statement *statement = code->tokens[call.name].statement;
    return statement->kind == STATEMENT_HEAD ||
           (statement->declarative && call.open >= 0 && holds_parameters(code->tokens, call.open));
}

// `INVOKE(cudaFree, p)`
static bool has_cuda_argument(const Token *tokens, int name) {
    for (int i = name + 2; tokens[name + 1].mark == '(' && i < tokens[name + 1].partner;
         i = token_skip(tokens, i))
        if (tokens[i].kind == TOKEN_NAME && tokens[i + 1].mark != '(' &&
            api_function(tokens[i].text))
            return true;
    return false;
}

static void visit_name(Walk *walk, const Code *code, int name) {
    const Token *token = &code->tokens[name];
    // Without arguments, only a macro can be a call; and those that matter stand alone.
    if (token[1].mark != '(' && token[1].mark != '<' &&
        !(token[1].mark == ')' && token[2].mark == '(') &&
        (token[1].kind == TOKEN_MARK && token[1].mark != ';' && token[1].mark != ')' &&
         token[1].mark != '}'))
        return;
    bool may_yield = code->macro || api_function(token->text) ||
                     token_among(&token[-1], ":: template") ||
                     scope_has_status_names(walk->scope) || has_cuda_argument(code->tokens, name);
    if (!may_yield) return;
    Call call = call_in(walk->scope, code, name);
    if (call.open < 0 && !call_is_apart(call) && !scope_macros(walk->scope, token->text)->count)
        return;
    Use use = is_prototype(code, call) ? 0 : look_at_use(walk, code, call.range);
    Callee callee = use ? callee_of(walk->scope, walk->ast, code, call) : (Callee){0};
    if (callee.library) judge_call(walk, code, call, use, callee);
}

static void visit_launch(Walk *walk, const Code *code, int token) {
    Launch launch = launch_at(walk->scope, code, token);
    Site site;
    if (launch.is_broken && !(use_around(walk->scope, code, token) & USE_DISCARDED))
        array_push(walk->scope->arena, &walk->broken_launches,
                   (Flaw){code->tokens[token].begin, code->tokens[token + 2].end,
                          "this `<<<` is no whole launch"});
    if (launch.range.end && rule_unchecked_launch(walk->scope, code, launch, &site))
        array_push(walk->scope->arena, &walk->sites, site);
}

// With real flags: a call that only its type gives away, such as an operator or a function pointer.
static void visit_typed_call(Walk *walk, const Code *code, const Resolved *resolved) {
    const Token *tokens = code->tokens;
    Range range = {code_token_at(code, resolved->begin),
                   code_token_at(code, resolved->end - 1) + 1};
    const Token *last = &tokens[range.end - 1];
    if (!resolved->library || resolved->takes_status || range.end > code->count ||
        tokens[range.begin].begin != resolved->begin || last->end != resolved->end ||
        last->mark != ')' || last->partner <= range.begin || !last->statement ||
        last->statement != tokens[range.begin].statement)
        return;
    int name = callee_before(code, last->partner);
    Call call = {range, -1, last->partner, CALL_PLAIN};
    if (name >= 0 && tokens[name].kind == TOKEN_NAME) {
        call = call_at(code, name);
        if (call.range.end != range.end || callee_of(walk->scope, walk->ast, code, call).library)
            return;
        call.range = range;
    }
    Use use = look_at_use(walk, code, range);
    const ApiFunction *function = call.name >= 0 ? api_function(tokens[name].text) : NULL;
    if (use)
        judge_call(
            walk, code, call, use,
            (Callee){.library = resolved->library, .role = function ? function->role : ROLE_PLAIN});
}

static void visit_code(Walk *walk, const Code *code) {
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (!token->statement) continue;
        if (token->kind == TOKEN_NAME) visit_name(walk, code, i);
        if (token->kind == TOKEN_NAME || token->mark == '<') visit_launch(walk, code, i);
    }
    if (!code->macro && walk->ast->has_real_types)
        array_each (call, &walk->ast->resolution.calls) visit_typed_call(walk, code, call);
}

// At one place, the most careful verdict comes first.
static int compare_sites(const void *a, const void *b) {
    const Site *first = a;
    const Site *second = b;
    if (first->finding.begin != second->finding.begin)
        return first->finding.begin < second->finding.begin ? -1 : 1;
    if (first->form != second->form) return (int)second->form - (int)first->form;
    if (first->finding.rule != second->finding.rule)
        return (int)first->finding.rule - (int)second->finding.rule;
    if (first->finding.end != second->finding.end)
        return first->finding.end < second->finding.end ? -1 : 1;
    return strcmp(first->finding.advice, second->finding.advice);
}

static uint32_t statement_offset(const Site *site) {
    const Token *tokens = site->code ? site->code->tokens : NULL;
    return tokens ? tokens[tokens[site->range.begin].statement->range.begin].begin : 0;
}

// What another view said of the same place. Unread code that starts there is a finding apart.
static Site *earlier_verdict(const Sites *merged, const Site *site) {
    for (size_t i = merged->count; i-- > 0;) {
        Site *kept = &merged->items[i];
        if (kept->finding.begin != site->finding.begin) break;
        if ((kept->finding.rule == RULE_NOT_ANALYSED) == (site->finding.rule == RULE_NOT_ANALYSED))
            return kept;
    }
    return NULL;
}

static Sites merge_views(Walk *walk) {
    Sites merged = array_emptied(walk->sites);
    array_sort(&walk->sites, compare_sites);
    array_each (site, &walk->sites) {
        Site *kept = earlier_verdict(&merged, site);
        if (kept) {
            kept->views_differ |= statement_offset(kept) != statement_offset(site);
            continue;
        }
        bool is_call = site->code && site->finding.rule != RULE_UNCHECKED_LAUNCH;
        if (is_call && map_get(&walk->read_somewhere, MAP_KEY(site->finding.begin))) {
            if (site->finding.rule != RULE_UNCHECKED_CALL) continue;
            site_decide(site, FORM_NONE, DIRECTIVE_INSIDE);
        }
        array_push(walk->scope->arena, &merged, *site);
    }
    return merged;
}

Sites rules_run(Scope *scope, Ast *ast) {
    Walk walk = {.scope = scope,
                 .ast = ast,
                 .has_several_views = file_unit(scope->project, scope->file)->views.count > 1};
    scope->ast = ast;
    const Codes *codes = codes_of_file(scope);
    array_each (code, codes) visit_code(&walk, *code);
    rule_not_analysed(scope, &walk.broken_launches, &walk.sites);
    Sites sites = merge_views(&walk);
    rule_unused_suppression(scope, &sites);
    array_sort(&sites, compare_sites);
    scope->ast = NULL;
    return sites;
}
