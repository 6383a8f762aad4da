// Chooses between the self-contained parse and the one with real flags.
#include "names/ast.h"

#include "api/prelude.h"
#include "base/read.h"
#include "base/shift_jis.h"
#include "build/flags.h"

static Resolution parse(const Ast *ast, const Strings *flags, const char *prelude) {
    const Scope *scope = ast->scope;
    ResolveRequest request = {&scope->unit->source, flags, prelude, {0}};
    array_each (way, &scope->ways) {
        Source header = {.path = (*way)->file->path};
        if ((*way)->is_borrowed || (*way)->file == scope->file ||
            read_source(ast->arena, header.path, &header.text))
            continue;
        if (shift_jis_hide_backslashes(ast->arena, header.text).bytes != header.text.bytes)
            array_push(ast->arena, &request.stand_ins, header);
    }
    return resolve(ast->arena, &request);
}

const char *ast_use_real_flags(Ast *ast, const Strings *flags) {
    if (ast->is_settled) return NULL;
    Resolution resolution = parse(ast, flags, flags_prelude);
    if (resolution.error) return resolution.error;

    ast->resolution = resolution;
    ast->is_settled = ast->has_real_types = true;
    return NULL;
}

// Launches are syntax errors in plain C++, which cost only their own statements.
static void parse_self_contained(Ast *ast) {
    Arena *arena = ast->arena;
    const char *words[] = {"-xc++", "-std=gnu++20", "--target=x86_64-unknown-linux-gnu",
                           "-nostdinc"};
    Strings flags = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) array_push(arena, &flags, words[i]);
    Strings folders = scope_include_folders(arena, ast->scope);
    array_each (folder, &folders) array_push(arena, &flags, arena_printf(arena, "-I%s", *folder));

    Texts names = {0};
    array_each (token, &ast->scope->unit->layout.code)
        if (token->symbol && (token->symbol->function || prelude_has_function(token->text)))
            array_push(arena, &names, token->symbol->text);

    ast->resolution = parse(ast, &flags, prelude_for(arena, &names));
    ast->is_settled = true;
}

static const Resolved *resolved_call(Ast *ast, const Token *tokens, Call call) {
    const Token *last = &tokens[call.range.end - 1];
    if (last->macro || (call.name >= 0 && tokens[call.name].macro)) return NULL;
    if (!ast->is_settled) parse_self_contained(ast);

    const Resolved *resolved = resolved_ending_at(&ast->resolution.calls, last->end);
    return resolved || call.name < 0
               ? resolved
               : resolved_ending_at(&ast->resolution.names, tokens[call.name].end);
}

// Whether every function that the tokens take it for yields a status.
static bool tokens_agree(const Context *context, const Callee *callee) {
    array_each (each, &callee->own.declarations)
        if (!libraries_agree(type_library(context->scope, (*each)->type, (*each)->nest),
                             callee->library))
            return false;
    return true;
}

// `v.clear()` where nothing declares `v`. The standard library is not parsed, so `v` may well be
// one of its objects.
static bool may_be_standard_member(const Context *context, Call call, const Callee *callee) {
    return call.form == CALL_MEMBER && !callee->own.is_sure &&
           api_is_standard_member(context->code->tokens[call.name].text) &&
           !object_type(context, call.name - 1).name;
}

void ast_settle(Ast *ast, const Context *context, Call call, Callee *callee) {
    bool is_same_file = context->scope == ast->scope;
    const Resolved *resolved =
        is_same_file ? resolved_call(ast, context->code->tokens, call) : NULL;
    callee->is_ambiguous = false;

    if (!resolved && may_be_standard_member(context, call, callee)) {
        callee->library = LIBRARY_NONE;
        return;
    }
    if (!resolved) {
        if (!callee->own.is_sure || !tokens_agree(context, callee))
            callee->doubt =
                "libclang could not tell which function of this name is called here. Wrap the "
                "call if it yields a status, or give cufix the build's flags with -p.";
        return;
    }

    // The AST shows one build, and an alias may be a status in another.
    if (callee->own.is_sure && tokens_agree(context, callee) && resolved->is_own) return;
    if ((callee->in_table && !resolved->is_own) ||
        (libraries_agree(resolved->library, callee->library) && !resolved->takes_status))
        return;
    *callee = (Callee){.library = resolved->takes_status ? LIBRARY_NONE : resolved->library,
                       .own = callee->own};
}
