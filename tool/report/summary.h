// The last lines of a run: what happened, and what to do next.
#ifndef CUFIX_REPORT_SUMMARY_H
#define CUFIX_REPORT_SUMMARY_H

#include "input/options.h"
#include "report/fix_tally.h"
#include "rules/registry.h"

typedef struct {
    size_t files;              // analysed
    size_t fixed, files_fixed; // for --diff: what the patch does
    size_t left, files_left;   // findings that were reported
    size_t fixable;            // among those left
    size_t left_by_rule[RULE_COUNT];
    size_t held;                  // findings that a baseline holds
    size_t outdated;              // its entries that hold none
    const char *written_baseline; // as the user would write it, or NULL
    size_t written_entries;
    size_t verified;     // changed files that --verify saw compile
    size_t far_includes; // fixed headers whose copy of cufix.h stands in another folder
    FixTally tally;
    unsigned hints;           // a set of those of init/hint.h
    bool has_formatter;       // a fixed file stands under a .clang-format in its repository
    Strings new_headers;      // as the user would write them
    Strings spare_headers;    // likewise: new, but their fixes failed or were taken back
    const char *patch_folder; // where the patch applies, unless that is the working folder
} Summary;

void summary_print(Console *console, const Options *options, Summary *summary);

#endif
