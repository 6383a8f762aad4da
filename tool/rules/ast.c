// Chooses between the self-contained parse and the one with real flags.
#include "rules/ast.h"

#include "api/prelude.h"
#include "api/table.h"
#include "build/flags.h"

static const Unit *unit_of(const Ast *ast) {
    return file_unit(ast->scope->project, ast->scope->file);
}

static Resolution parse(const Ast *ast, const Strings *flags, const char *prelude) {
    Scope *scope = ast->scope;
    ResolveRequest request = {&unit_of(ast)->source, flags, prelude, {0}};
    array_each (file, &scope->own)
        if (*file != scope->file && file_traces(*file)->has_false_backslash)
            array_push(scope->arena, &request.stand_ins, file_unit(scope->project, *file)->source);
    return resolve(scope->arena, &request);
}

const char *ast_use_real_flags(Ast *ast, const Strings *flags) {
    if (ast->is_settled) return NULL;
    Resolution resolution = parse(ast, flags, flags_prelude);
    if (resolution.error) return resolution.error;
    ast->resolution = resolution;
    ast->is_settled = ast->has_real_types = true;
    return NULL;
}

static void parse_self_contained(Ast *ast) {
    Arena *arena = ast->scope->arena;
    const Unit *unit = unit_of(ast);
    // Launches are syntax errors in plain C++, which cost only their own statements.
    const char *words[] = {"-xc++", "-std=gnu++20", "--target=x86_64-unknown-linux-gnu",
                           "-nostdinc"};
    Strings flags = {0};
    for (size_t i = 0; i < COUNT_OF(words); i++) array_push(arena, &flags, words[i]);
    Strings folders = scope_include_folders(ast->scope);
    array_each (folder, &folders) array_push(arena, &flags, arena_printf(arena, "-I%s", *folder));
    Texts names = {0};
    array_each (token, &unit->layout.code)
        if (api_function(token->text) || prelude_has_function(token->text))
            array_push(arena, &names, token->text);
    ast->resolution = parse(ast, &flags, prelude_for(arena, &names));
    ast->is_settled = true;
}

const Resolved *ast_name(Ast *ast, const Token *name) {
    if (!ast->is_settled) parse_self_contained(ast);
    return resolved_ending_at(&ast->resolution.names, name->end);
}

const Resolved *ast_call(Ast *ast, const Code *code, Call call) {
    if (!ast->is_settled) parse_self_contained(ast);
    const Resolved *resolved =
        resolved_ending_at(&ast->resolution.calls, code->tokens[call.range.end - 1].end);
    return resolved ? resolved : ast_name(ast, &code->tokens[call.name]);
}
