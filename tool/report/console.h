// Standard error: messages, and a progress bar that keeps out of their way.
#ifndef CUFIX_REPORT_CONSOLE_H
#define CUFIX_REPORT_CONSOLE_H

#include "base/array.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    Arena *arena;
    Strings errors; // all that were said
    bool colour, animated, bar_is_shown;
    double next_frame; // seconds on the monotonic clock
} Console;

Console console_open(Arena *arena);

// Each prints one line, in which whatever came from a user's files stays text.
void console_error(Console *console, const char *format, ...) __attribute__((format(printf, 2, 3)));
void console_warn(Console *console, const char *format, ...) __attribute__((format(printf, 2, 3)));
void console_say(Console *console, const char *format, ...) __attribute__((format(printf, 2, 3)));

// Draws the bar, on a terminal only, once the run has taken long enough for one to be of use.
void console_progress(Console *console, const char *doing, size_t done, size_t total);

// Call before printing anything else.
void console_clear(Console *console);

// Whether the stream is a terminal, and neither NO_COLOR nor TERM speaks against colour.
bool console_has_colour(FILE *stream);

#define STYLE_BOLD "\x1b[1m"
#define STYLE_RED "\x1b[1;31m"
#define STYLE_GREEN "\x1b[32m"
#define STYLE_YELLOW "\x1b[1;33m"
#define STYLE_CYAN "\x1b[36m"
#define STYLE_PLAIN "\x1b[0m"

// "" or "s", to follow a counted noun.
static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}

#endif
