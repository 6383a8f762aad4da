// The command line, as data.
#ifndef CUFIX_INPUT_OPTIONS_H
#define CUFIX_INPUT_OPTIONS_H

#include "model/settings.h"

typedef enum {
    ACTION_CHECK,
    ACTION_FIX,
    ACTION_INIT,
    ACTION_EXPLAIN,
    ACTION_HEADER,
    ACTION_HELP,
    ACTION_VERSION,
} Action;

typedef enum {
    FORMAT_TEXT,
    FORMAT_CONCISE,
    FORMAT_MARKDOWN,
    FORMAT_JSON,
    FORMAT_SARIF,
    FORMAT_GITHUB,
    FORMAT_GITLAB,
} Format;

// What cufix exits with.
enum { STATUS_CLEAN, STATUS_FINDINGS, STATUS_TROUBLE };

typedef struct {
    Action action;
    Strings operands; // paths; for explain a rule; for header a header's name
    Format format;
    bool diff, statistics, verify, strict;
    uint32_t explained_line; // of `explain FILE:LINE`, whose file is the operand; else 0
    bool has_on_error;
    OnError on_error;
    Strings excludes;
    uint64_t selected, ignored;            // a bit for each rule; 0 unless given
    const char *baseline, *write_baseline; // each NULL unless given
    bool without_baseline;
    const char *since, *config, *stdin_filename, *build_dir; // each NULL unless given
    size_t jobs;                                             // 0 unless given
    bool has_flags;                                          // there was a "--"
    Strings flags;
} Options;

enum { JOBS_LIMIT = 256 };

// Returns NULL, or what is wrong with the arguments. The options point into `argv`.
const char *options_parse(Arena *arena, int argc, char *const *argv, Options *options);

// The rules that --select and --ignore turn off, with a bit for each.
uint64_t options_rules_off(const Options *options);

// What --help prints.
const char *options_help(void);

#endif
