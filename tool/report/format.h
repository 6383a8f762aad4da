// What the output formats are given, and what they share.
#ifndef CUFIX_REPORT_FORMAT_H
#define CUFIX_REPORT_FORMAT_H

#include "model/source.h"
#include "rules/registry.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    Arena *arena; // lasts the whole run
    FILE *stream;
    bool colour;
    size_t count;        // findings printed so far
    struct Folds *folds; // of text output
} Output;

// Both count from 1. A column counts characters.
typedef struct {
    uint32_t line, column;
} Position;

// A definition that findings name as their cause.
typedef struct {
    const char *name, *repository_name; // as in a FileReport
    Position position;
    Text text; // of its first line; empty if that could not be read
} ShownCause;

typedef struct {
    Arena *arena;                // for what is needed only while this file is reported
    const char *name;            // as the user would write it
    const char *repository_name; // from the repository's top level
    const Source *source;
    Findings findings;
    Array(const ShownCause *) causes; // one for each finding, which may be NULL
    Edits includes;                   // what any of the fixes needs beside its own edits

    Array(uint32_t) checkpoints; // for format_position
} FileReport;

Position format_position(FileReport *file, uint32_t offset);

// Of one of the file's findings; NULL if it has none.
const ShownCause *format_cause(const FileReport *file, const Finding *finding);

// The message, then the advice.
const char *format_message(Arena *arena, const Finding *finding);

// The same with the place of the cause, for a format that has no field for it.
const char *format_message_with_cause(const FileReport *file, const Finding *finding);

// Prints "NAME:LINE:COLUMN: warning: MESSAGE [RULE]" and a line end.
void format_heading(const Output *output, const char *name, Position position, const char *message,
                    Rule rule);

void format_style(const Output *output, const char *style);

// A JSON string from any bytes.
json_t *format_string(Arena *arena, const char *bytes);

// Prints the next item of an array that was opened before, and releases it.
void format_item(Output *output, json_t *item);

// Each format prints a file's findings. Those that are one document also open and close it.
void text_print(Output *output, FileReport *file);
void concise_print(Output *output, FileReport *file);
void json_print(Output *output, FileReport *file);
void github_print(Output *output, FileReport *file);
void gitlab_print(Output *output, FileReport *file);
void sarif_print(Output *output, FileReport *file);

void text_open(Output *output);
void text_close(Output *output, const Strings *errors);
void format_open_array(Output *output);
void format_close_array(Output *output, const Strings *errors);
void github_close(Output *output, const Strings *errors);
void sarif_open(Output *output);
void sarif_close(Output *output, const Strings *errors);

#endif
