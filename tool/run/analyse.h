// The stages for one file, from its bytes to its findings and their fix. It writes nothing.
#ifndef CUFIX_RUN_ANALYSE_H
#define CUFIX_RUN_ANALYSE_H

#include "project/project.h"
#include "run/selection.h"

typedef struct {
    Project *project;
    const Source *source; // its text stands in for what the disk holds at its path
    const Settings *settings;
    const char *header;   // how this file would include the header: "../cufix.h" or "<cufix.h>"
    const Strings *flags; // clang's arguments for a parse with the real headers, or NULL
    Wanted wanted;
    uint32_t explained_line; // 0 for none
    const char *folder;      // that an explanation shows paths from
    bool without_ast;        // build no AST: calls that need one are reported and not changed
    bool wants_hints;        // on what `cufix init` would change
    bool recheck;            // analyse the fixed text too, and refuse a fix that does not hold
} AnalysisRequest;

typedef struct {
    const char *path, *cause;
} Unread;
typedef Array(Unread) Unreads;

typedef struct {
    const char *error;       // why the file could not be analysed or fixed, or NULL
    const char *explanation; // of the line that was asked about
    Findings findings;
    SiteCount sites; // on the lines that were asked for
    size_t held;     // findings on those lines that the baseline holds
    size_t outdated; // entries of the baseline that hold no finding
    BaselineEntries recorded;
    unsigned hints;         // a set of those of init/hint.h
    Edits edits;            // those of all findings, and the includes that they need
    Edits includes;         // the includes alone
    Strings header_macros;  // the macros of cufix.h and cufix.hpp that the edits use, once each
    bool needs_cxx_header;  // one of them is in cufix.hpp, which stands beside cufix.h
    Unreads unread;         // files that it includes or may call into, which count as empty
    const char *flag_error; // why the real flags gave no usable AST, or NULL; the findings are
                            // then the default ones
} Analysis;

// The result belongs to the arena.
Analysis analyse(Arena *arena, const AnalysisRequest *request);

#endif
