// The settings in force for one file, after overrides and the command line.
#ifndef CUFIX_MODEL_SETTINGS_H
#define CUFIX_MODEL_SETTINGS_H

#include "api/library.h"

typedef enum { ON_ERROR_EXIT, ON_ERROR_WARN, ON_ERROR_THROW } OnError;

typedef enum { LAUNCH_FORM_DEFAULT, LAUNCH_FORM_AROUND, LAUNCH_FORM_AFTER } LaunchForm;

// The project's own macros. Each is NULL where the project names none.
typedef struct {
    bool is_auto;                    // each site takes the check that the code around it uses
    const char *include;             // as it is written in an include: "utils/error.h" or "<e.h>"
    const char *call[LIBRARY_COUNT]; // an identifier
    const char *cleanup;             // an identifier
    const char *launch;              // an identifier
    const char *after_launch;        // a statement on one line, without its semicolon
} ProjectMacros;

// Zeroed Settings are the defaults.
typedef struct {
    uint64_t ignored; // a bit for each rule, by its place in the registry
    bool strict_launches, strict_calls;
    LaunchForm launch_form;
    Strings include_dirs; // absolute
    const char *header;   // an absolute path, "<cufix.h>", or NULL for the nearest copy
    bool without_header;  // none of cufix's macros is written
    OnError on_error;
    bool exit_on_cleanup_error;
    Strings readers;
    ProjectMacros macros;
} Settings;

#endif
