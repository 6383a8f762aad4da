// Each guess goes by the spelling of a name, and by what stands around it.
#include "macros/outside.h"

#include "syntax/head.h"

// The build is for AMD's platform. Only the suffix shows that HIP's own compiler reads the file.
static Truth default_for_hip(Text name, const File *file) {
    if (text_among(name, "__HIP_PLATFORM_AMD__ __HIP_PLATFORM_HCC__")) return TRUTH_YES;
    if (!text_among(name, "__HIP__ __HIPCC__")) return TRUTH_NO;
    return source_is_hip(file->path) ? TRUTH_YES : TRUTH_MAYBE;
}

Truth outside_default(const File *file, const Symbol *name, bool *is_known) {
    Text text = name->text;
    *is_known = true;
    if (file_is_for_hip(file) && text_starts_with(text, "__HIP"))
        return default_for_hip(text, file);
    if (source_is_hip(file->path) && text_among(text, "__CUDACC__ __NVCC__")) return TRUTH_NO;
    if (text_among(text, "__CUDACC__ __NVCC__ __cplusplus")) return TRUTH_YES;
    if (text_among(text, "__CUDACC_RTC__ __CUDA_ARCH__ _DEBUG __DEBUG __DEBUG__ "
                         "__DEVICE_EMULATION__ __clang_analyzer__") ||
        text_starts_with(text, "__HIP") || text_starts_with(text, "__MUSA"))
        return TRUTH_NO;

    bool is_reserved =
        text_starts_with(text, "__") || text_among(text, "_WIN32 _WIN64 _MSC_VER _OPENMP");
    *is_known = is_reserved || text_is(text, "NDEBUG") || text_ends_with(text, "_VERSION") ||
                text_among(text, "CUDNN_MAJOR CUDNN_MINOR NCCL_MAJOR NCCL_MINOR NCCL_VERSION_CODE");
    return TRUTH_MAYBE;
}

bool is_cufix_macro(const Symbol *name) {
    return text_starts_with(name->text, "CUFIX_");
}

// `CHECK_LAUNCH("kernel")` is known by its first word, unless it is a check around a read.
static bool is_after_launch(const char *statement, Text name) {
    return statement && strncmp(statement, name.bytes, name.length) == 0 &&
           !is_name_byte(statement[name.length]) && !strstr(statement, "LastError") &&
           !strstr(statement, "Synchronize");
}

bool is_declared_reader(const Project *project, const Symbol *name) {
    const Settings *settings = &project->settings;
    array_each (reader, &settings->readers)
        if (text_is(name->text, *reader)) return true;
    return (settings->macros.launch && text_is(name->text, settings->macros.launch)) ||
           is_after_launch(settings->macros.after_launch, name->text);
}

bool stays_unexpanded(const Project *project, const Symbol *name) {
    return name->is_keyword || text_among(name->text, "assert __global__ __device__ __host__") ||
           is_cufix_macro(name) || is_declared_reader(project, name);
}

// `#define cuMemCreate muMemCreate`: the same name but for its prefix
static bool changes_prefix(const Macro *macro) {
    Text name = macro->name->text;
    if (!symbol_is_nvidias(macro->name) || macro->has_parameters || macro->body.count != 1)
        return false;

    size_t prefix = strspn(name.bytes, "abcdefghijklmnopqrstuvwxyz");
    Text target = macro->body.items->text;
    size_t target_prefix = strspn(target.bytes, "abcdefghijklmnopqrstuvwxyz");
    return target_prefix && strcmp(name.bytes + prefix, target.bytes + target_prefix) == 0;
}

bool is_for_other_vendor(const Macro *macro) {
    bool names_other = changes_prefix(macro);
    array_each (token, &macro->body) {
        if (!token->symbol) continue;
        if (symbol_is_nvidias(token->symbol) && !symbol_is_nvidias(macro->name)) return false;
        names_other |= api_is_other_vendor(token->text);
    }
    return names_other;
}

bool passes_argument_on(const Token *name) {
    return token_among(name, "__builtin_expect likely unlikely") ||
           text_ends_with(name->text, "LIKELY");
}

bool is_bare_macro(const Statement *statement) {
    const Token *name = &statement->body->code->tokens[statement->range.begin];
    int length = statement->range.end - statement->range.begin;
    if (statement->kind != STATEMENT_SIMPLE || name->kind != TOKEN_NAME ||
        !text_is_capitals(name->text))
        return false;
    return length == 1 ||
           (name[1].mark == '(' && (length == 3 || (length == 4 && name[2].kind == TOKEN_LITERAL)));
}

bool starts_statement(const Code *code, int token) {
    const Token *tokens = code->tokens;
    const Statement *statement = tokens[token].statement;
    if (token == statement->range.begin) return true;

    for (int i = statement->range.begin; i < token; i = token_skip(tokens, i)) {
        bool is_macro = tokens[i].kind == TOKEN_NAME && text_is_capitals(tokens[i].text);
        bool is_arguments =
            tokens[i].mark == '(' && i > statement->range.begin && tokens[i].partner < token;
        if (!is_macro && !is_arguments) return false;
    }

    // `RESULT cudaFree(void *p)` and `TYPE name(x)` are declarations.
    const Token *name = &tokens[token];
    if (name->kind != TOKEN_NAME || (name[1].mark == '(' && holds_parameters(tokens, token + 1)))
        return false;
    return name[-1].mark == ')' || (!statement->declarative && name->symbol->function);
}

bool marks_device_code(const Token *token) {
    if (token->kind != TOKEN_NAME) return false;
    return token_among(token, "__global__ __device__") ||
           (text_is_capitals(token->text) && text_contains(token->text, "DEVICE") &&
            token[1].mark != '(');
}
