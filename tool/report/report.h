// The findings of a run, printed file by file in the format that was asked for.
#ifndef CUFIX_REPORT_REPORT_H
#define CUFIX_REPORT_REPORT_H

#include "input/options.h"
#include "report/markdown.h"

typedef struct {
    Arena *arena;
    Output output;
    Format format;
    bool counts; // statistics take the place of text, and go to standard error beside other formats
    Statistics statistics;
    Page page; // of Markdown output
} Report;

Report report_open(Arena *arena, FILE *stream, Format format, bool statistics);
void report_file(Report *report, FileReport *file);

// For every file that has sites, with or without findings. Only its names are needed.
void report_sites(Report *report, const FileReport *file, SiteCount sites);

// `errors` are those of the whole run, for the formats that carry them.
void report_close(Report *report, const Strings *errors);

#endif
