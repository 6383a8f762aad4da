// A small project written as one string.
#include "sample.h"

#include "base/path.h"
#include "build_tree.h"
#include "fix/apply.h"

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
    sample.project = project = project_open(sample.root, &sample.paths);
    project_begin_round(project, NULL);
    File *file = project_file_for(project, &test_arena, &sample.source);
    sample.scope = scope_open(&test_arena, project, &sample_settings, file);
    sample.unit = file_unit(project, file);
    return sample;
}

Sample sample_in_function(const char *text) {
    const char *end = strchr(text, '$');
    int outside = end ? (int)(end - text) : 0;
    return sample_of(format("%.*s\nvoid f() {\n%s\n}\n", outside, text, end ? end + 1 : text));
}

Mention sample_token(const Sample *sample) {
    const Codes *codes = codes_of_file(sample->scope);
    array_each (mark, &sample->marks)
        array_each (code, codes) {
            int token = code_token_at(*code, *mark);
            if ((*code)->tokens[token].begin == *mark && token < (*code)->count)
                return (Mention){*code, token};
        }
    ck_abort_msg("no token is marked in: %s", sample->source.text.bytes);
    abort();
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
