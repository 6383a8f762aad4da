// Standard error: messages and the progress bar.
#include "report/console.h"

#include "report/characters.h"

#include <stdarg.h>
#include <time.h>
#include <unistd.h>

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static bool takes_escapes(FILE *stream) {
    const char *terminal = getenv("TERM");
    return isatty(fileno(stream)) && !(terminal && strcmp(terminal, "dumb") == 0);
}

bool console_has_colour(FILE *stream) {
    const char *refusal = getenv("NO_COLOR");
    return takes_escapes(stream) && !(refusal && *refusal);
}

Console console_open(Arena *arena) {
    return (Console){.arena = arena,
                     .colour = console_has_colour(stderr),
                     .animated = takes_escapes(stderr) && !getenv("CI"), // CI logs can be ttys
                     .next_frame = now() + 0.5};
}

void console_clear(Console *console) {
    if (!console->bar_is_shown) return;
    console->bar_is_shown = false;
    (void)fputs("\r\x1b[K", stderr);
    (void)fflush(stderr);
}

void console_progress(Console *console, const char *doing, size_t done, size_t total) {
    static const char full[] = "==============================";
    if (!console->animated || !total || now() < console->next_frame) return;
    console->next_frame = now() + 0.1;
    console->bar_is_shown = true;
    int width = (int)strlen(full);
    (void)fprintf(stderr, "\r%s [%-*.*s] %zu/%zu files\x1b[K", doing, width,
                  (int)(done * (size_t)width / total), full, done, total);
    (void)fflush(stderr);
}

__attribute__((format(printf, 4, 0))) static const char *
print_line(Console *console, const char *style, const char *label, const char *format,
           va_list arguments) {
    char *formatted = NULL;
    int length = vasprintf(&formatted, format, arguments);
    const char *line = arena_printf(console->arena, "%s", length < 0 ? format : formatted);
    if (length >= 0) free(formatted);

    (void)fflush(stdout); // keeps the order where both streams go to one log
    console_clear(console);
    if (label)
        (void)fprintf(stderr, "cufix: %s%s:%s ", console->colour ? style : "", label,
                      console->colour ? STYLE_PLAIN : "");
    characters_print(stderr, text_of(line));
    (void)fputc('\n', stderr);
    return line;
}

void console_error(Console *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *line = print_line(console, STYLE_RED, "error", format, arguments);
    va_end(arguments);
    array_push(console->arena, &console->errors, line);
}

void console_warn(Console *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(console, STYLE_YELLOW, "warning", format, arguments);
    va_end(arguments);
}

void console_say(Console *console, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_line(console, "", NULL, format, arguments);
    va_end(arguments);
}
