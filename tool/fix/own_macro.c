// Reads a macro's definitions, in every #if arm, for what would break a build at a site.
#include "fix/own_macro.h"

#include "fix/own_header.h"
#include "rules/function.h"
#include "rules/mention.h"
#include "rules/reach.h"
#include "rules/variable.h"

typedef struct {
    Scope *scope;    // the site's
    Scope *defining; // where the macro's names are looked up
    const Site *site;
    const Body *function; // the site's
    Map seen;             // macros
    Fit fit;
} Trial;

bool file_is_cxx(Scope *scope) {
    SourceKind kind = source_kind(scope->file->path);
    if (kind != SOURCE_C_HEADER) return kind != SOURCE_C;
    static const char question = 0;
    void **note = scope_note(scope, &question, NULL, 0);
    if (*note) return *(bool *)*note;
    bool *is_cxx = *note = arena_new(scope->arena, bool, 1);
    const Tokens *code = &file_unit(scope->project, scope->file)->layout.code;
    array_each (token, code)
        *is_cxx |= !arm_is_optional(token->arm) &&
                   token_among(token, "template namespace :: __global__ __device__");
    return *is_cxx;
}

bool site_may_throw(Scope *scope, const Site *site) {
    return !(site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW)) && file_is_cxx(scope);
}

static bool range_has(const Code *code, Range range, const char *words) {
    for (int i = range.begin; i < range.end; i = skip_item(code->tokens, i))
        if (token_among(&code->tokens[i], words)) return true;
    return false;
}

static bool is_local_of(const Trial *trial, const Code *code, Text name) {
    Mentions mentions = mentions_in(trial->defining, code, name, (Range){0, code->count});
    return mentions.count && variable_is_declared_at(trial->defining, code, mentions.items->token);
}

// Whether the macro's `return` compiles in the site's function, and means there what it should.
static bool may_return(const Trial *trial, const Code *code, const Statement *statement) {
    const Body *function = trial->function;
    if (function->kind != BODY_FUNCTION || function->name < 0 ||
        trial->site->surroundings & (IN_DESTRUCTOR | IN_NO_THROW))
        return false;
    const Code *caller = function->code;
    Range type = {function->head.begin, declarator_of(caller->tokens, function->head).begin};
    if (range_has(caller, type, "* & && auto")) return false;
    Range value = without_parentheses(code->tokens,
                                      (Range){statement->range.begin + 1, statement->range.end});
    if (value.begin == value.end) return range_has(caller, type, "void");
    const Token *last = &code->tokens[value.end - 1];
    if (value.end - value.begin > 1 + (code->tokens[value.begin].mark == '-')) return false;
    if (token_among(last, "true false")) return range_has(caller, type, "bool");
    if (last->kind == TOKEN_LITERAL || token_is(last, "EXIT_FAILURE"))
        return range_has(caller, type, "int");
    // A name: the status, if the macro declares it; else a constant of some type of its own.
    return is_local_of(trial, code, last->text) && trial->site->callee.library &&
           status_type_of(trial->scope, caller, type) == trial->site->callee.library;
}

// `on-error: throw` and `on-error: warn` say that this file must not end the program.
static bool breaks_policy(const Trial *trial, Text word) {
    OnError policy = trial->scope->settings->on_error;
    return trial->site->form == FORM_FATAL && policy != ON_ERROR_EXIT &&
           (text_among(word, "exit _exit _Exit quick_exit abort terminate") ||
            (policy == ON_ERROR_WARN && text_is(word, "throw")));
}

static bool function_breaks_policy(const Trial *trial, Text name) {
    if (trial->scope->settings->on_error == ON_ERROR_EXIT) return false;
    const Definitions *definitions = scope_definitions(trial->defining, name);
    array_each (each, definitions) {
        const Body *body = each->declaration->body;
        for (int i = body->range.begin; i < body->range.end; i++)
            if (breaks_policy(trial, body->code->tokens[i].text)) return true;
    }
    return false;
}

// A function that the macro calls must be declared by then, and must not be the site's own.
static bool may_call(const Trial *trial, Text name, bool is_qualified) {
    const Body *function = trial->function;
    if (function->name >= 0 && text_equal(function->code->tokens[function->name].text, name))
        return false;
    if (!is_qualified && is_local_name(trial->scope, function, name)) return false; // `bool exit`
    const Declarations *declarations = scope_declarations(trial->defining, name);
    bool on_device = text_among(name, "printf assert __trap cudaGetErrorString cudaGetErrorName "
                                      "cudaGetLastError cudaPeekAtLastError");
    const Site *site = trial->site;
    bool is_declared = !declarations->count || site->code->macro;
    bool is_in_reach = !declarations->count || is_qualified;
    array_each (each, declarations) {
        const Declaration *declaration = *each;
        is_in_reach |= !declaration->owner.length ||
                       stands_within(site->code, site->range.begin, declaration->owner);
        on_device |= range_has(declaration->code, declaration->type, "__device__");
        is_declared |= declaration->unit != file_unit(trial->scope->project, trial->scope->file) ||
                       declaration->code->tokens[declaration->declarator.name].begin <
                           trial->site->finding.begin;
    }
    return is_declared && is_in_reach && !function_breaks_policy(trial, name) &&
           (on_device || !(trial->site->surroundings & IN_DEVICE_CODE));
}

// A header that includes nothing leaves it to its includers to declare the streams.
static bool lacks_stream(const Trial *trial, const Token *token) {
    bool is_cxx = token_among(token, "cerr cout clog");
    if (trial->defining == trial->scope || !(is_cxx || token_among(token, "stderr stdout")))
        return false;
    array_each (file, &trial->defining->own)
        array_each (each, file_include_names(*file))
            if (each->angled && !is_toolkit_header(each->name)) return false;
    return !scope_includes(trial->scope, "iostream") &&
           (is_cxx ||
            !(scope_includes(trial->scope, "stdio.h") || scope_includes(trial->scope, "cstdio")));
}

static void try_macro(Trial *trial, const Macro *macro);

static bool token_is_safe(Trial *trial, const Code *code, int index) {
    const Token *token = &code->tokens[index];
    bool on_device = trial->site->surroundings & IN_DEVICE_CODE;
    if (breaks_policy(trial, token->text) || lacks_stream(trial, token)) return false;
    if (token_is(token, "throw")) return !on_device && site_may_throw(trial->scope, trial->site);
    if (token_among(token, ":: static_cast auto template"))
        return file_is_cxx(trial->scope) && !(on_device && token_is(&token[-1], "std"));
    if (token->kind != TOKEN_NAME || !token->statement ||
        macro_parameter(code->macro, token->text) >= 0)
        return true;
    if (variable_is_declared_at(trial->defining, code, index)) {
        trial->fit.declares |= token->parent < 0;
        return !range_mentions(trial->site->code->tokens, trial->site->range, token->text);
    }
    Macros macros = scope_macros_at(trial->defining, code, index);
    array_each (macro, &macros) try_macro(trial, *macro);
    // A variable that the macro sets and does not declare must be the function's.
    const Body *function = trial->function;
    if (!macros.count && token[1].mark == '=' && !token_among(&token[-1], ". -> ::") &&
        !is_local_of(trial, code, token->text))
        return mentions_in(trial->scope, function->code, token->text,
                           (Range){function->head.begin, trial->site->range.begin})
            .count;
    if (macros.count || token[1].mark != '(')
        return !(on_device && token_among(token, "stderr cerr cout"));
    return may_call(trial, token->text, token_among(&token[-1], ":: . ->"));
}

static void try_macro(Trial *trial, const Macro *macro) {
    void **seen = map_slot(trial->scope->arena, &trial->seen, MAP_KEY(macro));
    if (*seen) return;
    *seen = trial;
    const Macro *around = trial->site->code->macro;
    if ((around && text_equal(around->directive->name, macro->directive->name)) ||
        !scope_enter(trial->scope)) {
        trial->fit.fits = false;
        return;
    }
    const Code *code = macro_code(macro);
    for (int i = 0; i < code->count; i++) trial->fit.fits &= token_is_safe(trial, code, i);
    array_each (body, &code->bodies)
        array_each (each, &(*body)->statements) {
            const Statement *statement = *each;
            if (body_function(*body)->kind != BODY_MACRO || !statement->next.count ||
                statement->next.items[0] != (*body)->leave)
                continue;
            trial->fit.fits &=
                statement->kind == STATEMENT_RETURN && may_return(trial, code, statement);
        }
    scope_leave(trial->scope);
}

// How a use of the macro stands among statements, and whether it takes the site as its argument.
static void read_shape(Trial *trial, const Macro *macro, int depth) {
    const Code *code = macro_code(macro);
    const Statement *first = code->bodies.items[0]->root->inner;
    bool is_alone = first && !first->sibling && !first->has_semicolon;
    trial->fit.is_expression &= is_alone && first->kind == STATEMENT_SIMPLE;
    trial->fit.is_one_statement &=
        is_alone && (first->kind == STATEMENT_SIMPLE || first->kind == STATEMENT_DO);
    trial->fit.needs_parentheses |= macro->has_parameters && !macro->variadic;
    trial->fit.fits &= !macro_is_unbalanced(macro) && depth < 8;
    int evaluations = 0;
    for (int i = 0; i < code->count && depth < 8; i++) {
        evaluations += code->tokens[i].kind == TOKEN_NAME &&
                       macro_parameter(macro, code->tokens[i].text) == 0 &&
                       use_around(trial->defining, code, i) != (USE_NOT_RUN | USE_DISCARDED);
        // A macro that is just a use of another has that one's shape.
        Macros inner = i == 0 ? scope_macros_at(trial->defining, code, i) : (Macros){0};
        array_each (each, &inner) read_shape(trial, *each, depth + 1);
    }
    trial->fit.fits &= evaluations <= 1;
}

// `if (!(x)) abort()` would take success, which is zero, for a failure.
static bool is_tested_as_truth(const Code *code, int parameter) {
    const Token *before = &code->tokens[parameter - 1];
    const Token *after = &code->tokens[parameter + 1];
    for (; before->mark == '(' && after->mark == ')' && !token_is(&before[-1], "assert"); before--)
        after++;
    return before->mark == '!' || (before->mark == '(' && after->mark == ')');
}

// What becomes of a use's argument; USE_NOT_RUN if some build would not run it, or would misread
// it.
static Use argument_fate(Trial *trial, const Macro *macro) {
    const Code *code = macro_code(macro);
    if (!macro->has_parameters) {
        int alias = macro_alias(macro);
        Macros meant =
            alias < 0 ? (Macros){0} : macros_invoked(trial->defining, code, alias).macros;
        Use all = meant.count ? 0 : USE_READ;
        array_each (each, &meant) all |= argument_fate(trial, *each);
        return all;
    }
    Use all = 0;
    for (int i = 0; i < code->count; i++) {
        if (!code->tokens[i].statement || macro_parameter(macro, code->tokens[i].text) < 0)
            continue;
        Use around = use_around(trial->defining, code, i);
        if (is_tested_as_truth(code, i)) return USE_NOT_RUN;
        if (!(around & USE_DISCARDED))
            all |= around ? USE_NOT_RUN : use_of(trial->defining, code, (Range){i, i + 1});
    }
    return all ? all : USE_NOT_RUN;
}

// The site must still run in every build, and every definition must look at a call's status.
static bool suits_as_argument(const Site *site, Use fate) {
    if (!fate || site->range.begin == site->range.end) return true;
    return !(fate & USE_NOT_RUN) &&
           (site->finding.rule == RULE_UNCHECKED_LAUNCH ||
            !(fate & (USE_DROPPED | USE_YIELDED | USE_ASSERTED | USE_DISCARDED)));
}

// An earlier use, in code that is compiled whenever the site is, shows that the name is in force.
static bool is_used_before(Scope *scope, const Site *site, Text name) {
    const Token *tokens = site->code->tokens;
    Mentions uses = mentions_in(scope, site->code, name, (Range){0, site->range.begin});
    for (size_t i = 0; i < uses.count && i < 8; i++)
        if (arm_encloses(tokens[uses.items[i].token].arm, tokens[site->range.begin].arm))
            return true;
    return false;
}

// Whether some definition is there in every build of the site: one that asks no more than the
// site's own #if arms do, or one for each outcome of a test.
static bool is_always_defined(const Trial *trial, const Macros *macros) {
    const Arm *site_arm = trial->site->code->tokens[trial->site->range.begin].arm;
    array_each (macro, macros) {
        const Directive *directive = (*macro)->directive;
        const Arm *arm = directive->arm;
        bool holds = true;
        // `#ifndef NAME` only gives way to another definition, and the sites need these two anyway.
        for (; arm->conditional && holds; arm = arm_parent(arm))
            holds = arm->certain || arm_tests(arm, directive->name, false) ||
                    arm_tests(arm, text_of("__CUDACC__"), true) ||
                    arm_tests(arm, text_of("__cplusplus"), true) ||
                    (arm->next && arms_exclude(arm->next, site_arm)) ||
                    (macros->count > 1 && arm == directive->arm);
        if (holds) return true;
    }
    return !macros->count;
}

static bool is_undefined_here(const Trial *trial, Text name) {
    const Unit *unit = file_unit(trial->scope->project, trial->scope->file);
    const Macros *own = map_get(&unit->macros_by_name, name); // empty if the file only undefines it
    return own && !own->count;
}

// What a header's other includers define is in its sight, but does not come with it.
static bool is_provided(const Trial *trial, const Unit *unit) {
    return trial->defining == trial->scope ? own_header_is_reached(trial->scope, trial->site, unit)
                                           : scope_reaches(trial->defining, unit->source.path);
}

// The definitions or declarations of the name that the site can count on.
static bool try_in(Trial *trial, Scope *defining, Text name) {
    const Site *site = trial->site;
    trial->defining = defining;
    bool found = false;
    Use fate = 0;
    const Macros *macros = scope_macros(defining, name);
    array_each (each, macros) {
        const Macro *macro = *each;
        if (!macro_reaches(macro, site->code, &site->code->tokens[site->range.begin])) continue;
        found |= is_provided(trial, macro->unit);
        trial->fit.fits &= macro->parameters.count <= 1U + macro->variadic;
        read_shape(trial, macro, 0);
        try_macro(trial, macro);
        fate |= argument_fate(trial, macro);
        const Code *code = macro_code(macro); // a wrapper that yields a status is a new site
        trial->fit.fits &= !callee_of_expression(defining, code, (Range){0, code->count}).library;
    }
    trial->fit.fits &=
        suits_as_argument(site, fate) && !is_undefined_here(trial, name) &&
        (is_always_defined(trial, macros) || is_used_before(trial->scope, site, name));
    const Declarations *functions = scope_declarations(defining, name);
    for (size_t i = 0; !macros->count && i < functions->count; i++) {
        found |= is_provided(trial, functions->items[i]->unit);
        const Declaration *function = functions->items[i];
        trial->fit.fits &= may_call(trial, name, false) &&
                           (declares_checker(defining, function) ||
                            !status_type_of(defining, function->code, function->type));
    }
    return found;
}

Fit own_macro_fit(Scope *scope, const Site *site, Text name) {
    const Fit best = {.fits = true, .is_expression = true, .is_one_statement = true};
    Trial trial = {scope, scope,
                   site,  body_function(site->code->tokens[site->range.begin].statement->body),
                   {0},   best};
    if (try_in(&trial, scope, name)) return trial.fit;

    if (!trial.fit.fits) return trial.fit;

    // One that is defined outside the project may be any statement that needs the host.
    Fit unknown = {.fits = !(site->surroundings & (IN_DEVICE_CODE | IN_DESTRUCTOR | IN_NO_THROW)),
                   .needs_parentheses = true};
    if (!scope_macros(scope, name)->count && is_used_before(scope, site, name)) return unknown;
    OwnHeader header = own_header_for(scope, site);
    trial.seen = (Map){0};
    trial.fit = header.scope ? best : unknown;
    if (!header.is_usable || (header.scope && !try_in(&trial, header.scope, name))) return (Fit){0};
    trial.fit.needs_include = !header.is_reached;
    return trial.fit;
}
