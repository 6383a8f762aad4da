// Guesses from the words in names.
#include "checks/manner.h"

#include "checks/wording.h"
#include "macros/variant.h"
#include "names/link.h"
#include "names/visible.h"

// A check that calls through more functions than this, or a name that has more declarations, is not
// known to only log.
enum { HELPER_DEPTH_LIMIT = 3, OVERLOAD_LIMIT = 8 };

const char *manner_name(Manner manner) {
    static const char *const names[] = {"only logs", "unknown", "returns",
                                        "jumps",     "throws",  "ends the program"};
    return names[manner];
}

bool sounds_like_check(const Symbol *name) {
    if (name->check) return true;
    if (wording_has(name->text, "ignore|handled|unused|expect|require|_true|_false") ||
        text_ends_with(name->text, "_NE") || symbol_among(name, "assert perror"))
        return false;
    return wording_has(
        name->text,
        "check|chk|err|safe|verify|try|call|assert|ensure|enforce|throw|fatal|must|warn|_ok");
}

bool is_test_assertion(const Symbol *name) {
    return symbol_among(
        name,
        "ASSERT_EQ ASSERT_TRUE ASSERT_FALSE ASSERT_NE ASSERT_THAT FAIL GTEST_FAIL GTEST_SKIP");
}

Manner manner_of_name(const Symbol *name) {
    static const Manner known[] = {
        [KNOWN_ENDS] = MANNER_ENDS, [KNOWN_THROWS] = MANNER_THROWS, [KNOWN_LOGS] = MANNER_LOGS};
    if (name->check) return known[name->check->on_failure];
    if (wording_has(name->text, "no_throw|nothrow|warn")) return MANNER_LOGS;
    if (wording_has(name->text, "return") || is_test_assertion(name)) return MANNER_RETURNS;
    return wording_has(name->text, "throw") ? MANNER_THROWS : MANNER_UNKNOWN;
}

static bool is_harmless(const Symbol *name) {
    return name->is_cuda || name->check || is_test_assertion(name) ||
           symbol_among(name, "perror __builtin_expect get data c_str what") ||
           wording_has(name->text, "print|puts|putc|log|warn|info|debug|trace|flush|write|format|"
                                   "string|name|likely|lock");
}

static Manner manner_within(Scope *scope, const Code *code, int depth);

static Manner manner_of_body(Project *project, const Declaration *definition, int depth) {
    if (!definition->brace || depth > HELPER_DEPTH_LIMIT) return MANNER_UNKNOWN;

    Manner manner = MANNER_LOGS;
    Scope *scope = scope_hold(project, definition->file);
    const RegionList *regions =
        map_get(&regions_of(project, definition->file)->by_brace, MAP_KEY(definition->brace));
    Variants each = variants_of_region(scope, regions->items[0]);
    while (variants_next(&each)) {
        Manner found = manner_within(scope, each.current.code, depth);
        if (found > manner) manner = found;
    }
    scope_release(scope);
    return manner;
}

static Manner manner_of_call(Scope *scope, const Symbol *name, int depth) {
    if (is_harmless(name)) return MANNER_LOGS;

    bool has_body = false;
    const Declarations *declarations = &namesakes_of(scope, name)->all;
    if (declarations->count > OVERLOAD_LIMIT) return MANNER_UNKNOWN;
    array_each (declaration, declarations) {
        if ((*declaration)->kind != DECLARED_FUNCTION) continue;
        const Declarations *definitions = definitions_for(scope->project, *declaration);
        array_each (each, definitions) {
            Manner found = manner_of_body(scope->project, *each, depth + 1);
            if (found != MANNER_LOGS) return found;
            has_body = true;
        }
    }
    return has_body ? MANNER_LOGS : MANNER_UNKNOWN;
}

// `Log::Fatal(...)` or `LOG(FATAL)` does more than log, whatever else can be seen of it.
static Manner manner_of_grave_name(Scope *scope, const Token *name, int depth) {
    Manner manner =
        name[1].mark == '(' ? manner_of_call(scope, name->symbol, depth) : MANNER_UNKNOWN;
    return manner == MANNER_LOGS ? MANNER_UNKNOWN : manner;
}

// The first way out counts, since what follows it may never run.
static Manner manner_within(Scope *scope, const Code *code, int depth) {
    Manner manner = MANNER_LOGS;
    for (int i = 0; i < code->count && manner < MANNER_THROWS; i++) {
        const Token *token = &code->tokens[i];
        bool is_run = token->statement && token->statement->kind != STATEMENT_HEAD;
        if (token_is(token, "throw") && is_run) manner = MANNER_THROWS;
        if (token->kind != TOKEN_NAME || !is_run || local_at(code, i) || token->symbol->check)
            continue;

        Manner found = MANNER_LOGS;
        if (token_among(token, "exit _exit _Exit abort") && token[1].mark == '(' &&
            !token_among(&token[-1], ". ->"))
            found = MANNER_ENDS;
        else if (wording_has(token->symbol->text, "throw|raise|mexErr"))
            found = MANNER_THROWS;
        else if (wording_has(token->symbol->text, "fatal|panic|abort"))
            found = manner_of_grave_name(scope, token, depth);
        else if (token[1].mark == '(' && manner == MANNER_LOGS)
            found = manner_of_call(scope, token->symbol, depth);
        if (found > manner) manner = found;
    }
    return manner;
}

Manner manner_of_calls(Scope *scope, const Code *code) {
    return manner_within(scope, code, 0);
}
