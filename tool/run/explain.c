// The worker writes the explanation; this prints it, or says why there is none.
#include "run/explain.h"

#include "base/file.h"

int explain_print(Session *session) {
    Console *console = session->console;
    const char *path = session->options->operands.items[0];
    if (console->errors.count) return STATUS_TROUBLE;
    if (session->targets.count != 1 || !file_exists(path)) {
        console_error(console,
                      "%s is not a source file that cufix checks: it is a folder, or is excluded",
                      path);
        return STATUS_TROUBLE;
    }

    const JobResult *result = session->results;
    Analysis analysis = result->bytes ? outcome_unpack(session->arena, result->bytes).analysis
                                      : (Analysis){.error = result->fault};
    if (analysis.error)
        console_error(console, "%s: %s", path, analysis.error);
    else if (*analysis.explanation)
        (void)fputs(analysis.explanation, stdout);
    else
        console_say(console,
                    "Line %u of %s spells no CUDA call and no launch. One that a macro makes is "
                    "judged where the macro is defined.",
                    session->options->explained_line, path);

    free(result->bytes);
    return analysis.error ? STATUS_TROUBLE : STATUS_CLEAN;
}
