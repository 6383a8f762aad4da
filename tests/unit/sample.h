// A small project written as one string, for the suites of the analysis.
//
// A line "//// PATH" starts a file; text before any such line is a.cu. The first file is the one
// under test. Each `@` in it is taken out, and marks the place where it stood.
#ifndef CUFIX_TESTS_SAMPLE_H
#define CUFIX_TESTS_SAMPLE_H

#include "rows.h"
#include "rules/mention.h"
#include "run/analyse.h"

typedef struct {
    const char *root;
    Strings paths;
    Project *project;
    Source source;
    Scope *scope;
    const Unit *unit;
    Array(uint32_t) marks;
} Sample;

// The settings of the samples that follow, in this test.
extern Settings sample_settings;

// Writes the files and opens them. The sample is good until the next is made.
Sample sample_of(const char *text);

// The same for statements, which are put into a function. What precedes a `$` stays outside it.
Sample sample_in_function(const char *text);

// The token at the first mark: in the first view, or else the macro, that holds it.
Mention sample_token(const Sample *sample);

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
