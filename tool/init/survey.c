// Counts what a project wraps its calls in, and what it writes after its launches.
#include "init/survey.h"

#include "base/file.h"
#include "base/path.h"
#include "rules/effect.h"
#include "rules/function.h"
#include "rules/launch.h"
#include "rules/use.h"

// Of PyTorch, and of the helper headers of NVIDIA's samples.
static const char *const KNOWN_READERS[] = {"C10_CUDA_KERNEL_LAUNCH_CHECK", "getLastCudaError",
                                            "printLastCudaError", "cutilCheckMsg"};

typedef struct Count Count;

typedef struct {
    Map by_name;
    const Count *best;
} Tally;

struct Count {
    const char *name;
    size_t uses;
    size_t releases; // among the uses
    Tally headers;   // that define it, by absolute path
};

typedef struct {
    Arena *arena;
    Tally calls[LIBRARY_COUNT];
    Tally around_launch, after_launch;
    size_t releases; // of the runtime, checked or not
    size_t files;    // that use CUDA
    Tally reached;   // headers, by how many of those files include them
    Tally outside_readers;
} Census;

static Count *count_one(Arena *arena, Tally *tally, Text name) {
    void **slot = map_slot(arena, &tally->by_name, name);
    if (!*slot) *slot = arena_new(arena, Count, 1);
    Count *count = *slot;
    if (!count->name) count->name = arena_copy(arena, name.bytes, name.length);
    if (++count->uses > (tally->best && tally->best != count ? tally->best->uses : 0))
        tally->best = count;
    return count;
}

// The file that defines the name as a macro, or declares it as a function that checks a status or
// is handed none; else NULL.
static const char *defining_file(Scope *scope, const Code *code, int name) {
    Macros macros = scope_macros_at(scope, code, name);
    if (macros.count) return macros.items[0]->unit->source.path;
    const Declarations *declarations = scope_declarations(scope, code->tokens[name].text);
    array_each (each, declarations)
        if (!(*each)->is_scoped &&
            (declares_checker(scope, *each) || code->tokens[name + 2].kind != TOKEN_NAME))
            return (*each)->unit->source.path;
    return NULL;
}

// Counts the name that starts the statement, if the project defines it or it looks like a macro.
static Count *count_user(Census *census, Scope *scope, Tally *tally, const Statement *statement,
                         Text spelling) {
    const Code *code = statement->body->code;
    const Token *name = &code->tokens[statement->range.begin];
    const char *path =
        name->kind == TOKEN_NAME ? defining_file(scope, code, statement->range.begin) : NULL;
    if (text_starts_with(name->text, "CUFIX_") || (!path && !text_is_capitals(name->text)))
        return NULL;
    Count *count = count_one(census->arena, tally, spelling);
    if (path && source_is_header(path)) count_one(census->arena, &count->headers, text_of(path));
    return count;
}

// The one argument of a statement like `NAME(argument);`, or an empty range.
static Range sole_argument(const Statement *statement) {
    const Token *tokens = statement->body->code->tokens;
    int open = statement->range.begin + 1;
    bool is_call = open < statement->range.end && tokens[open - 1].kind == TOKEN_NAME &&
                   tokens[open].mark == '(' && tokens[open].partner == statement->range.end - 1;
    return is_call ? (Range){open + 1, tokens[open].partner} : (Range){0, 0};
}

static void count_call(Census *census, Scope *scope, const Statement *statement) {
    const Code *code = statement->body->code;
    Range argument = sole_argument(statement);
    Callee own = callee_of_expression(scope, code, statement->range);
    census->releases += own.library == LIBRARY_RUNTIME && own.role == ROLE_RELEASE;
    Callee callee = callee_of_expression(scope, code, argument);
    if (own.library || !callee.library || use_of(scope, code, argument) != USE_READ) return;
    Count *count = count_user(census, scope, &census->calls[callee.library], statement,
                              code->tokens[statement->range.begin].text);
    if (!count || callee.library != LIBRARY_RUNTIME || callee.role != ROLE_RELEASE) return;
    count->releases++;
    census->releases++;
}

// The statement's text, if it would mean the same after any launch; else empty.
static Text portable_text(Arena *arena, const Statement *statement) {
    const char *text = "";
    for (int i = statement->range.begin;
         i < statement->range.end && i < statement->range.begin + 16; i++) {
        const Token *token = &statement->body->code->tokens[i];
        bool is_variable = i > statement->range.begin && token->kind == TOKEN_NAME &&
                           token[1].mark != '(' && !text_starts_with(token->text, "__");
        if (is_variable || token->kind == TOKEN_KEYWORD) return text_of("");
        Text piece = token->text.bytes[0] == '"' ? text_of("\"kernel launch\"") : token->text;
        text =
            arena_printf(arena, "%s%.*s%s", text, TEXT_ARG(piece), token->mark == ',' ? " " : "");
    }
    return text_of(statement->range.end - statement->range.begin <= 16 ? text : "");
}

static void count_launch(Census *census, Scope *scope, const Statement *statement, Launch launch) {
    const Code *code = statement->body->code;
    Range around = without_parentheses(code->tokens, sole_argument(statement));
    const Statement *next = statement->sibling;
    if (!outlook_reads_launch(outlook_after(scope, code, launch.range))) return;
    if (around.begin == launch.range.begin && around.end == launch.range.end) {
        count_user(census, scope, &census->around_launch, statement,
                   code->tokens[statement->range.begin].text);
    } else if (next && next->kind == STATEMENT_SIMPLE &&
               outlook_reads_launch(effect_of_statement(scope, next))) {
        Text text = portable_text(scope->arena, next);
        if (text.length) count_user(census, scope, &census->after_launch, next, text);
    }
}

static void count_reader(Census *census, Scope *scope, const Code *code, int name) {
    for (size_t i = 0; i < COUNT_OF(KNOWN_READERS); i++)
        if (token_is(&code->tokens[name], KNOWN_READERS[i]) && !defining_file(scope, code, name))
            count_one(census->arena, &census->outside_readers, code->tokens[name].text);
}

static void count_file(Census *census, Scope *scope) {
    const Unit *unit = file_unit(scope->project, scope->file);
    census->files++;
    array_each (file, &scope->own)
        count_one(census->arena, &census->reached, text_of((*file)->path));
    const Code *code = unit->views.count ? unit->views.items[0] : NULL;
    for (int i = 0; code && i < code->count; i++) {
        const Statement *statement = code->tokens[i].statement;
        if (!statement || statement->kind != STATEMENT_SIMPLE || statement->declarative) continue;
        if (i == statement->range.begin) {
            count_call(census, scope, statement);
            count_reader(census, scope, code, i);
        }
        Launch launch = launch_at(scope, code, i);
        if (launch.range.end) count_launch(census, scope, statement, launch);
    }
}

static Survey conclude(const Census *census, const char *root) {
    Survey survey = {0};
    const Count *leader = NULL;
    for (int library = 0; library < LIBRARY_COUNT; library++) {
        const Count *best = census->calls[library].best;
        if (!best) continue;
        survey.macros.call[library] = best->name;
        survey.uses[library] = best->uses;
        if (best->headers.best && (!leader || best->uses > leader->uses)) leader = best;
    }
    const Count *around = census->around_launch.best;
    const Count *after = census->after_launch.best;
    const Count *launch = around && (!after || around->uses > after->uses) ? around : after;
    if (launch) {
        *(launch == around ? &survey.macros.launch : &survey.macros.after_launch) = launch->name;
        survey.launch_uses = launch->uses;
        if (!leader && launch->headers.best) leader = launch;
    }
    // The header of one program among many is not the others' to include.
    const Count *reach =
        leader ? map_get(&census->reached.by_name, text_of(leader->headers.best->name)) : NULL;
    if (reach && reach->uses * 4 >= census->files)
        survey.macros.include = arena_printf(
            census->arena, "./%s", path_relative(census->arena, root, leader->headers.best->name));
    for (size_t i = 0; i < COUNT_OF(KNOWN_READERS); i++)
        if (map_get(&census->outside_readers.by_name, text_of(KNOWN_READERS[i])))
            array_push(census->arena, &survey.readers, KNOWN_READERS[i]);
    const Count *runtime = census->calls[LIBRARY_RUNTIME].best;
    survey.exit_on_cleanup_error = runtime && runtime->releases * 2 > census->releases;
    return survey;
}

Survey survey_project(Arena *arena, Project *project, const Strings *files) {
    Census census = {.arena = arena};
    const Settings defaults = {0};
    array_each (path, files) {
        Arena scratch = {0};
        Text text = {0};
        if (!file_read(&scratch, *path, &text)) {
            Source source = source_make(&scratch, *path, text);
            project_begin_round(project, &source);
            Scope *scope = scope_open(&scratch, project, &defaults,
                                      project_file_for(project, &scratch, &source));
            if (file_traces(scope->file)->mentions_cuda) count_file(&census, scope);
        }
        arena_free(&scratch);
    }
    return conclude(&census, project_root(project));
}
