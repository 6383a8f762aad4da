// Follows a name through macros and aliases, in every #if arm, to the functions behind it.
#include "rules/callee.h"

#include "rules/function.h"
#include "rules/mention.h"
#include "rules/use.h"

// A use of a macro, which gives its parameters their values.
typedef struct Binding {
    const Macro *macro;
    const Code *code;
    int open;
    const struct Binding *outer;
    bool is_forwarded; // the use is the whole body of the outer macro, and yields a name
} Binding;

// Lookups for one call. Chains of macros with several definitions each would multiply them.
enum { FUEL = 512 };

typedef struct {
    Scope *scope;
    Ast *ast;
    int fuel;
} Lookup;

// The meanings of a name in different builds, folded into one.
typedef struct {
    Callee status;
    bool has_twin, has_other;
} Meanings;

static const char DISAGREEMENT[] =
    "The definitions of this name disagree on what it calls. Check it inside each of them.";

static void add_meaning(Meanings *meanings, Callee next) {
    Callee *status = &meanings->status;
    if (!next.library) {
        *(next.is_twin ? &meanings->has_twin : &meanings->has_other) = true;
        return;
    }
    if (!status->library) *status = next;
    if (!status->doubt) status->doubt = next.doubt;
    if (status->library != next.library && !status->doubt) status->doubt = DISAGREEMENT;
    status->in_table &= next.in_table;
    status->fills_slot &= next.fills_slot;
    if (status->role == next.role || next.role == ROLE_PLAIN) return;
    // The more careful role wins: a name that releases in one build only warns in all.
    if (status->role == ROLE_PLAIN || status->role == ROLE_ALLOCATE)
        status->role = next.role;
    else if (next.role != ROLE_ALLOCATE && !status->doubt)
        status->doubt = DISAGREEMENT;
}

static Callee folded(Meanings meanings) {
    if (!meanings.status.library)
        return (Callee){.is_twin = meanings.has_twin && !meanings.has_other};
    if (meanings.has_other) meanings.status.doubt = VOID_IN_SOME_ARM;
    return meanings.status;
}

// An argument is expanded before it is handed on: `CONCAT(VENDOR, Free)`. Where builds differ on
// the vendor, CUDA's spelling stands for all.
static Text expanded(Scope *scope, Text name) {
    const Macros *macros = scope_macros(scope, name);
    Text found = name;
    array_each (macro, macros) {
        int alias = (*macro)->has_parameters ? -1 : macro_alias(*macro);
        if (alias != 0) return name;
        Text text = macro_code(*macro)->tokens[0].text;
        if (is_twin_name(text)) continue;
        if (found.bytes != name.bytes && !text_equal(found, text)) return name;
        found = text;
    }
    return found;
}

// The name after the substitution of parameters and pasting; empty if it is not one name.
static Text spelled(Scope *scope, const Binding *binding, Text name) {
    Arena *arena = scope->arena;
    const char *paste = memchr(name.bytes, '#', name.length);
    if (paste && name.length > 2) {
        size_t at = (size_t)(paste - name.bytes);
        Text left = spelled(scope, binding, text_slice(name, 0, at));
        Text right =
            spelled(scope, binding,
                    text_slice(name, at + 2 < name.length ? at + 2 : name.length, name.length));
        return text_of(left.length && right.length
                           ? arena_printf(arena, "%.*s%.*s", TEXT_ARG(left), TEXT_ARG(right))
                           : "");
    }
    int parameter = binding && binding->open >= 0 ? macro_parameter(binding->macro, name) : -1;
    if (parameter < 0) return name;
    Range argument = argument_at(binding->code->tokens, binding->open, parameter);
    if (argument.end - argument.begin != 1) return text_of("");
    Text given = binding->code->tokens[argument.begin].text;
    if (!binding->outer && macro_parameter(binding->code->macro, given) >= 0) return text_of("");
    Text text = spelled(scope, binding->outer, given);
    bool is_handed_on = binding->is_forwarded && macro_parameter(binding->code->macro, given) >= 0;
    return is_handed_on ? expanded(scope, text) : text;
}

static bool is_being_expanded(const Binding *binding, Text name) {
    for (; binding; binding = binding->outer)
        if (text_equal(binding->macro->directive->name, name)) return true;
    return false;
}

static bool is_applied_twice(const Code *code, Call call) {
    return call.open >= 0 && code->tokens[call.open].partner + 1 < call.range.end;
}

static Callee look_up(Lookup *lookup, Reference reference, const Binding *binding);

// The call of a name in a macro's body. In `f arguments`, its parentheses stand at the macro's use.
static Reference reference_in_body(Scope *scope, const Binding *binding, Call call) {
    const Code *code = macro_code(binding->macro);
    Reference reference = {code, call, code, call,
                           spelled(scope, binding, code->tokens[call.name].text)};
    if (!call_is_apart(call) || binding->open < 0) return reference;
    const Token *tokens = binding->code->tokens;
    Range list = argument_at(tokens, binding->open,
                             macro_parameter(binding->macro, code->tokens[call.name + 1].text));
    if (tokens[list.begin].mark != '(' || tokens[list.begin].partner != list.end - 1)
        return (Reference){0};
    reference.site = binding->code;
    reference.call = (Call){list, binding->open - 1, list.begin, CALL_PLAIN};
    return reference;
}

// What a use of a macro without parameters or with its arguments yields.
static Callee yielded_by(Lookup *lookup, const Binding *binding) {
    const Code *code = macro_code(binding->macro);
    const Statement *first = code->bodies.items[0]->root->inner;
    Range value = without_parentheses(code->tokens, (Range){0, code->count});
    const Token *lone = &code->tokens[value.begin];
    if (value.end - value.begin == 1 && (token_is(lone, "0") || api_status_constant(lone->text)))
        return (Callee){.is_twin = true};
    Meanings meanings = {0};
    for (int i = 0; first && !first->sibling && !first->has_semicolon && i < code->count; i++) {
        const Token *token = &code->tokens[i];
        if (token->kind != TOKEN_NAME || !token->statement) continue;
        Call call = call_in(lookup->scope, code, i);
        if (call.open < 0 && !call_is_apart(call) && !scope_macros_at(lookup->scope, code, i).count)
            continue;
        if (!(use_of(lookup->scope, code, call.range) & USE_YIELDED)) continue;
        Callee callee = look_up(lookup, reference_in_body(lookup->scope, binding, call), binding);
        if (callee.role == ROLE_ALLOCATE && !binding->macro->has_parameters)
            callee.role = ROLE_PLAIN;
        if (callee.library || callee.is_twin) add_meaning(&meanings, callee);
    }
    return folded(meanings);
}

static Callee expand(Lookup *lookup, Reference reference, const Binding *binding);

// `GPU(Free)(p)`, where `#define GPU(name) CONCAT(cuda, name)` leaves the pasting to another macro.
static Callee forwarded(Lookup *lookup, Reference reference, const Binding *binding) {
    const Code *body = macro_code(binding->macro);
    if (body->tokens[1].mark != '(' || body->tokens[1].partner != body->count - 1 ||
        is_being_expanded(binding, body->tokens[0].text))
        return (Callee){0};
    Meanings meanings = {0};
    Macros inner = scope_macros_at(lookup->scope, body, 0);
    array_each (macro, &inner)
        if ((*macro)->has_parameters && lookup->fuel-- > 0)
            add_meaning(&meanings,
                        expand(lookup, reference, &(Binding){*macro, body, 1, binding, true}));
    return folded(meanings);
}

static Callee expand(Lookup *lookup, Reference reference, const Binding *binding) {
    const Macro *macro = binding->macro;
    const Code *body = macro_code(macro);
    int alias = macro_alias(macro);
    bool twice = is_applied_twice(reference.site, reference.call);
    if (alias >= 0 && macro->has_parameters == twice) {
        if (twice) reference.call.open = reference.site->tokens[reference.call.open].partner + 1;
        reference.code = body;
        reference.spelling = call_at(body, alias);
        reference.name = spelled(lookup->scope, binding, body->tokens[alias].text);
        return look_up(lookup, reference, binding);
    }
    if (twice && macro->has_parameters) return forwarded(lookup, reference, binding);
    bool fits = macro->has_parameters || reference.call.open < 0;
    return fits ? yielded_by(lookup, binding) : (Callee){0};
}

// `#define cuMemCreate muMemCreate`: another vendor's function of the same name but for its prefix.
static bool renames_for_vendor(const Macro *macro) {
    int alias = macro->has_parameters ? -1 : macro_alias(macro);
    Text name = macro->directive->name;
    size_t prefix = 0;
    while (prefix < name.length && name.bytes[prefix] >= 'a') prefix++;
    Text target = alias < 0 ? text_of("") : macro_code(macro)->tokens[alias].text;
    size_t rest = name.length - prefix;
    return target.length > rest && target.length - rest <= 8 &&
           target.bytes[target.length - rest - 1] >= 'a' &&
           text_equal(text_slice(target, target.length - rest, target.length),
                      text_slice(name, prefix, name.length));
}

static Callee look_up(Lookup *lookup, Reference reference, const Binding *binding) {
    if (!reference.name.length || lookup->fuel-- <= 0) return (Callee){0};
    const Token *token = &reference.code->tokens[reference.spelling.name];
    const Macro *around = reference.code->macro;
    bool is_painted = is_being_expanded(binding, reference.name) ||
                      (around && text_equal(around->directive->name, reference.name));
    Meanings meanings = {0};
    bool is_cuda = api_function(reference.name) != NULL;
    bool has_macro = false;
    bool always_macro = false;
    const Macros *macros = scope_macros(lookup->scope, reference.name);
    array_each (each, macros) {
        const Macro *macro = *each;
        if (is_painted || !macro_reaches(macro, reference.code, token) ||
            (macro->has_parameters && reference.call.open < 0))
            continue;
        Presence presence =
            is_cuda ? presence_at(lookup->scope, macro->unit, macro->directive->arm, token)
                    : presence_in_file(macro->directive->arm, token);
        if (presence == PRESENT_NEVER) continue;
        has_macro = true;
        always_macro |= presence == PRESENT_ALWAYS;
        Binding use = {macro, reference.site, macro->has_parameters ? reference.call.open : -1,
                       binding, false};
        Callee callee = expand(lookup, reference, &use);
        callee.in_table &= is_cuda;
        callee.is_twin |=
            is_cuda && !callee.library && renames_for_vendor(macro) &&
            !scope_declarations(lookup->scope, macro_code(macro)->tokens[macro_alias(macro)].text)
                 ->count;
        add_meaning(&meanings, callee);
    }
    // A source that spells CUDA's names is CUDA's in some build, whatever a porting header says.
    if (is_cuda && !meanings.status.library && !meanings.has_other) always_macro = false;
    if (always_macro || reference.call.open < 0) return folded(meanings);
    Callee function = function_named(lookup->scope, lookup->ast, reference);
    if (!has_macro) return function;
    if (function.library) add_meaning(&meanings, function);
    return folded(meanings);
}

// In `#define CALL(f) do { f(); } while (0)` the callee is whatever the uses pass.
static Callee look_up_through_uses(Lookup *lookup, const Code *code, Call call) {
    const Macro *macro = code->macro;
    const Mentions *uses = mentions_of_body(lookup->scope, code->bodies.items[0]);
    Meanings meanings = {0};
    array_each (use, uses) {
        Binding binding = {macro, use->code, call_at(use->code, use->token).open, NULL, false};
        lookup->fuel = FUEL;
        add_meaning(&meanings,
                    look_up(lookup, reference_in_body(lookup->scope, &binding, call), &binding));
    }
    Callee callee = folded(meanings);

    callee.in_table = false;
    if (callee.library && (meanings.has_other || source_is_header(macro->unit->source.path)))
        callee.doubt = "The macro's arguments decide what is called here, and not every use need "
                       "yield a status. Wrap the call if all do.";
    return callee;
}

bool call_is_apart(Call call) {
    return call.open < 0 && call.range.end == call.name + 2;
}

// `f arguments` or `cudaFree arguments`, and not `Type variable`.
static bool takes_parameter_as_arguments(const Code *code, int name) {
    const Token *token = &code->tokens[name];
    return macro_parameter(code->macro, token[1].text) >= 0 &&
           token[1].statement == token->statement &&
           (token[2].kind == TOKEN_NONE || token_among(&token[2], "; )")) &&
           (macro_parameter(code->macro, token->text) >= 0 || text_contains(token->text, "##") ||
            api_function(token->text));
}

Call call_in(Scope *scope, const Code *code, int name) {
    Call call = call_at(code, name);
    int second = call.range.begin + 1; // in `FOR_EACH ::f()` the macro qualifies nothing
    if (second < name && token_is(&code->tokens[second], "::") &&
        starts_statement(scope, code, second)) {
        call.range.begin = second;
        if (second + 1 == name) call.form = CALL_GLOBAL;
    }
    const Token *next = &code->tokens[call.range.end];
    if (call.open >= 0 && next->mark == '(' && next->partner >= 0 &&
        next->statement == code->tokens[name].statement && scope_macros_at(scope, code, name).count)
        call.range.end = next->partner + 1;
    if (call.open < 0 && takes_parameter_as_arguments(code, name)) call.range.end++;
    return call;
}

Callee callee_of(Scope *scope, Ast *ast, const Code *code, Call call) {
    Lookup lookup = {scope, ast, FUEL};
    Text name = code->tokens[call.name].text;
    bool is_apart = call_is_apart(call);
    if (!is_apart && macro_parameter(code->macro, name) < 0 && !text_contains(name, "##"))
        return look_up(&lookup, (Reference){code, call, code, call, name}, NULL);
    return ast && (call.open >= 0 || is_apart) ? look_up_through_uses(&lookup, code, call)
                                               : (Callee){0};
}

Callee callee_of_expression(Scope *scope, const Code *code, Range expression) {
    const Token *tokens = code->tokens;
    expression = without_parentheses(tokens, expression);
    if (expression.begin >= expression.end) return (Callee){0};
    const Token *last = &tokens[expression.end - 1];
    int name = last->mark == ')' && last->partner > expression.begin && last->statement
                   ? callee_before(code, last->partner)
                   : expression.end - 1;
    if (name < expression.begin || tokens[name].kind != TOKEN_NAME || !tokens[name].statement)
        return (Callee){0};
    Call call = call_at(code, name);
    return call.range.begin == expression.begin ? callee_of(scope, NULL, code, call) : (Callee){0};
}
