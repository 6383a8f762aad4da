// --output-format markdown: a page for a pull request or a job summary.
#ifndef CUFIX_REPORT_MARKDOWN_H
#define CUFIX_REPORT_MARKDOWN_H

#include "init/survey.h"
#include "report/folds.h"
#include "report/statistics.h"

// A zeroed Page is empty.
typedef struct {
    Strings checks; // rows from markdown_check_row
    Folds folds;
    Strings by_hand, fixable; // the first rows of the table of findings
} Page;

void markdown_add(Arena *arena, Page *page, FileReport *file);

// `name` is that of the file that defines the check, or NULL if it is from outside the project.
const char *markdown_check_row(Arena *arena, const ProjectCheck *check, const char *name);

// However large the run, the page fits a comment on a pull request.
void markdown_print(Arena *arena, FILE *stream, const Page *page, Statistics *statistics,
                    const Strings *errors);

#endif
