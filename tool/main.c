// cufix: arguments in, exit status out.
#include "base/process.h"
#include "run/init.h"
#include "run/run.h"
#include "run/texts.h"

#include <locale.h>
#include <signal.h>

static int act(Arena *arena, Console *console, const Options *options) {
    switch (options->action) {
    case ACTION_CHECK:
    case ACTION_FIX: return run_files(arena, console, options);
    case ACTION_INIT: return init_project(arena, console, options);
    case ACTION_EXPLAIN:
        return (options->explained_line ? run_files : texts_explain)(arena, console, options);
    case ACTION_HEADER: return texts_header(arena, console, options);
    case ACTION_HELP: (void)fputs(options_help(), stdout); break;
    case ACTION_VERSION: puts("cufix " CUFIX_VERSION_STRING); break;
    }
    return STATUS_CLEAN;
}

int main(int argc, char **argv) {
    (void)setlocale(LC_CTYPE, "C.UTF-8"); // for widths and patterns, whatever the user's locale
    (void)setvbuf(stderr, NULL, _IOLBF, 0);
    (void)signal(SIGXFSZ, SIG_IGN); // a write past a quota fails like one to a full disk
    (void)signal(SIGCHLD, SIG_DFL); // ignored by a parent, it would hide how workers end

    Arena arena = {0};
    Console console = console_open(&arena);
    Options options;
    int status = STATUS_TROUBLE;
    const char *error = options_parse(&arena, argc, argv, &options);
    if (error) {
        console_error(&console, "%s", error);
        console_say(&console, "See `cufix --help`.");
    } else {
        status = act(&arena, &console, &options);
    }
    if (fflush(stdout) != 0 || ferror(stdout)) {
        console_error(&console, "standard output could not be written in full");
        status = STATUS_TROUBLE;
    }
    (void)fflush(stderr);
    arena_free(&arena);
    process_end(status);
}
