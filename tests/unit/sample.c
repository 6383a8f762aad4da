// A small project written as one string.
#include "sample.h"

#include "base/path.h"
#include "build_tree.h"
#include "fix/apply.h"
#include "flow/value.h"
#include "sites/finder.h"
#include "syntax/parse.h"

Settings sample_settings;

static const char DIVIDER[] = "//// ";

static const char *without_marks(Sample *sample, Text text) {
    char *clean = arena_alloc(&test_arena, text.length + 1);
    uint32_t length = 0;
    for (size_t i = 0; i < text.length; i++)
        if (text.bytes[i] == '@')
            array_push(&test_arena, &sample->marks, length);
        else
            clean[length++] = text.bytes[i];
    return clean;
}

// Writes the file that starts the text, and returns the rest or NULL.
static const char *add_file(Sample *sample, const char *folder, const char *text) {
    const char *name = format("%s/a.cu", folder);
    if (text_starts_with(text_of(text), DIVIDER)) {
        text += strlen(DIVIDER);
        int length = (int)strcspn(text, "\n");
        name = format("%s/%.*s", folder, length, text);
        text += length + (text[length] == '\n');
    }
    const char *rest = strstr(text, DIVIDER);
    const char *content =
        without_marks(sample, rest ? (Text){text, (size_t)(rest - text)} : text_of(text));
    tree_write(name, content);
    if (!sample->paths.count)
        sample->source = source_make(&test_arena, tree_path(name), text_of(content));
    array_push(&test_arena, &sample->paths, tree_path(name));
    return rest;
}

Sample sample_of(const char *text) {
    static Project *project;
    static int count;
    const char *folder = format("%d", count++);
    Sample sample = {.root = tree_path(folder)};
    while (text) text = add_file(&sample, folder, text);
    if (project) project_close(project);
    sample.project = project = project_open(sample.root, &sample.paths, &sample_settings);
    sample.scope = scope_hold(project, project_file(project, sample.source.path));
    sample.unit = sample.scope->unit;
    unit_views(sample.unit, false);
    return sample;
}

Sample sample_in_function(const char *text) {
    const char *end = strchr(text, '$');
    int outside = end ? (int)(end - text) : 0;
    return sample_of(format("%.*s\nvoid f() {\n%s\n}\n", outside, text, end ? end + 1 : text));
}

static const Code *parsed(const Token *tokens, size_t count, BodyKind kind) {
    Tokens run = code_start(&test_arena, count);
    for (size_t i = 0; i < count; i++) array_push(&test_arena, &run, tokens[i]);
    return code_parse(&test_arena, run, kind);
}

const Code *sample_code(const Sample *sample) {
    ck_assert_pstr_eq(sample->unit->error, NULL);
    const Code *view = sample->unit->views.items[0];
    return parsed(view->tokens, (size_t)view->count, BODY_FILE);
}

static uint32_t first_mark(const Sample *sample) {
    if (sample->marks.count) return sample->marks.items[0];
    ck_abort_msg("nothing is marked in: %s", sample->source.text.bytes);
    abort();
}

static const Macro *marked_macro(const Sample *sample) {
    uint32_t mark = first_mark(sample);
    array_each (macro, &sample->scope->file->macros)
        if ((*macro)->begin <= mark && mark < (*macro)->end) return *macro;
    return NULL;
}

static int marked_token(const Sample *sample, const Code *code) {
    for (int i = 0; i < code->count; i++) {
        const Token *token = &code->tokens[i];
        bool is_in_file = !token->macro || token->macro->file == sample->scope->file;
        if (is_in_file && token->text.length && token->begin == first_mark(sample)) return i;
    }
    return -1;
}

Marked sample_token(const Sample *sample) {
    const Macro *macro = marked_macro(sample);
    const Code *code =
        macro ? parsed(macro->body.items, macro->body.count, BODY_MACRO) : sample_code(sample);
    int token = marked_token(sample, code);
    ck_assert_msg(token >= 0, "no token is marked in: %s", sample->source.text.bytes);
    return (Marked){code, token};
}

Variants sample_variants(const Sample *sample) {
    const Macro *macro = marked_macro(sample);
    if (macro) return variants_of_macro(sample->scope, macro);

    const Code *view = sample->unit->views.items[0];
    int token = tokens_search(view->tokens, view->count, first_mark(sample));
    const RegionList *regions = &regions_of(sample->project, sample->scope->file)->all;
    const Region *innermost = regions->items[0];
    array_each (region, regions)
        if ((*region)->view == 0 && range_holds((*region)->tokens, token)) innermost = *region;
    return variants_of_region(sample->scope, innermost);
}

const char *sample_describe(const Sample *sample,
                            const char *(*describe)(const Graphs *graphs, int token)) {
    const char *found = "";
    Variants each = sample_variants(sample);
    while (variants_next(&each)) {
        Arena *arena = &each.current_arena;
        Graphs *graphs = graphs_build(arena, arena, sample->scope, &each.current);
        values_find(graphs);
        say(&found, describe(graphs, marked_token(sample, each.current.code)));
    }
    return found;
}

Sites sample_sites(const Sample *sample, bool with_ast) {
    Ast ast = {.arena = &test_arena, .scope = sample->scope, .is_settled = !with_ast};
    return sites_find(&test_arena, sample->scope, (FinderOptions){.ast = &ast});
}

const Site *sample_site(const Sample *sample, bool with_ast) {
    uint32_t mark = first_mark(sample);
    Sites sites = sample_sites(sample, with_ast);
    const Site *found = NULL;
    array_each (site, &sites)
        if (site->kind <= SITE_LAUNCH && site->begin <= mark && mark < site->end) found = site;
    return found;
}

Symbol *sample_symbol(const Sample *sample, const char *name) {
    return symbol_of(&sample->project->symbols, text_of(name));
}

const char *sample_path(const Sample *sample, const char *path) {
    return path_relative(&test_arena, sample->root, path);
}

const char *sample_paths(const Sample *sample, Files files) {
    const char *paths = "";
    array_each (file, &files) say(&paths, sample_path(sample, (*file)->path));
    return paths;
}

AnalysisRequest sample_request(const Sample *sample) {
    return (AnalysisRequest){sample->project, &sample->source, &sample_settings, "cufix.h",
                             .recheck = true};
}

const char *sample_fixed(const Sample *sample) {
    AnalysisRequest request = sample_request(sample);
    Analysis analysis = analyse(&test_arena, &request);
    if (analysis.error) return analysis.error;
    return edits_apply(&test_arena, sample->source.text, &analysis.edits).bytes;
}

const char *spell(const Token *tokens, Range range) {
    const char *words = "";
    for (int i = range.begin; i < range.end; i++) {
        say(&words, text_as_string(tokens[i].text));
        if (tokens[i].kind == TOKEN_ARM_OPEN) say(&words, "<#");
        if (tokens[i].kind == TOKEN_ARM_CLOSE) say(&words, "#>");
    }
    return words;
}
