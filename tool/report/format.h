// What the output formats are given, and what they share.
#ifndef CUFIX_REPORT_FORMAT_H
#define CUFIX_REPORT_FORMAT_H

#include "model/source.h"
#include "rules/registry.h"

#include <jansson.h>
#include <stdio.h>

typedef struct {
    FILE *stream;
    bool colour;
    size_t count; // findings printed so far
} Output;

// Both count from 1. A column counts characters.
typedef struct {
    uint32_t line, column;
} Position;

typedef struct {
    Arena *arena;                // for what is needed only while this file is reported
    const char *name;            // as the user would write it
    const char *repository_name; // from the repository's top level
    const Source *source;
    Findings findings;
    Edits includes; // what any of the fixes needs beside its own edits

    Array(uint32_t) checkpoints; // for format_position
} FileReport;

Position format_position(FileReport *file, uint32_t offset);

// The message, then the advice.
const char *format_message(Arena *arena, const Finding *finding);

// A JSON string from any bytes.
json_t *format_string(Arena *arena, const char *bytes);

// Prints the next item of an array that was opened before, and releases it.
void format_item(Output *output, json_t *item);

// Each format prints a file's findings. Those that are one document also open and close it.
void text_print(Output *output, FileReport *file);
void json_print(Output *output, FileReport *file);
void github_print(Output *output, FileReport *file);
void gitlab_print(Output *output, FileReport *file);
void sarif_print(Output *output, FileReport *file);

void format_open_array(Output *output);
void format_close_array(Output *output, const Strings *errors);
void github_close(Output *output, const Strings *errors);
void sarif_open(Output *output);
void sarif_close(Output *output, const Strings *errors);

#endif
