// A small project written as one string, for the suites of the analysis.
//
// A line "//// PATH" starts a file; text before any such line is a.cu. The first file is the one
// under test. Each `@` in it is taken out, and marks the place where it stood.
#ifndef CUFIX_TESTS_SAMPLE_H
#define CUFIX_TESTS_SAMPLE_H

#include "flow/graph.h"
#include "rows.h"
#include "run/analyse.h"
#include "sites/site.h"

typedef struct {
    const char *root;
    Strings paths;
    Project *project;
    Source source;
    Scope *scope;
    Unit *unit; // with all its views
    Array(uint32_t) marks;
} Sample;

// The settings of the samples that follow, in this test.
extern Settings sample_settings;

// Writes the files and opens them. The sample is good until the next is made.
Sample sample_of(const char *text);

// The same for statements, which are put into a function. What precedes a `$` stays outside it.
Sample sample_in_function(const char *text);

// The first view, parsed with no macro expanded.
const Code *sample_code(const Sample *sample);

typedef struct {
    const Code *code;
    int token;
} Marked;

// The token at the first mark, with no macro expanded: in the first view, or else in the macro that
// holds it.
Marked sample_token(const Sample *sample);

// Of the function or the macro that holds the first mark, or else of the file's outline.
Variants sample_variants(const Sample *sample);

// The words for each of those variants. `token` is the first that is spelled at the mark, or -1.
const char *sample_describe(const Sample *sample,
                            const char *(*describe)(const Graphs *graphs, int token));

// Of the first file. The AST is asked about the calls that the tokens leave in doubt, if
// `with_ast`.
Sites sample_sites(const Sample *sample, bool with_ast);

// The innermost call or launch that holds the first mark, or NULL.
const Site *sample_site(const Sample *sample, bool with_ast);

Symbol *sample_symbol(const Sample *sample, const char *name);

// A path as the sample spelled it.
const char *sample_path(const Sample *sample, const char *path);
const char *sample_paths(const Sample *sample, Files files);

// A request for the first file, with the second look at its fix.
AnalysisRequest sample_request(const Sample *sample);

// The first file after its fix.
const char *sample_fixed(const Sample *sample);

// The tokens with a space between them; `<#` and `#>` stand for the brackets of an arm.
const char *spell(const Token *tokens, Range range);

#endif
