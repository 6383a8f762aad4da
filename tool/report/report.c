// Choosing the output format.
#include "report/report.h"

#include "report/console.h"

static const struct {
    void (*open)(Output *output);
    void (*print)(Output *output, FileReport *file);
    void (*close)(Output *output, const Strings *errors);
} formats[] = {
    [FORMAT_TEXT] = {NULL, text_print, NULL},
    [FORMAT_JSON] = {format_open_array, json_print, format_close_array},
    [FORMAT_SARIF] = {sarif_open, sarif_print, sarif_close},
    [FORMAT_GITHUB] = {NULL, github_print, github_close},
    [FORMAT_GITLAB] = {format_open_array, gitlab_print, format_close_array},
};

Report report_open(Arena *arena, FILE *stream, Format format, bool statistics) {
    Report report = {.arena = arena,
                     .output = {.stream = stream, .colour = console_has_colour(stream)},
                     .format = format,
                     .counts = statistics};
    if (formats[format].open) formats[format].open(&report.output);
    return report;
}

void report_file(Report *report, FileReport *file) {
    if (report->counts) statistics_add(report->arena, &report->statistics, file);
    if (!report->counts || report->format != FORMAT_TEXT)
        formats[report->format].print(&report->output, file);
}

void report_close(Report *report, const Strings *errors) {
    if (formats[report->format].close) formats[report->format].close(&report->output, errors);
    (void)fflush(report->output.stream);
    statistics_print(&report->statistics,
                     report->format == FORMAT_TEXT ? report->output.stream : stderr);
}
