// Choosing the output format.
#include "report/report.h"

#include "base/path.h"
#include "report/console.h"

static const struct {
    void (*open)(Output *output);
    void (*print)(Output *output, FileReport *file);
    void (*close)(Output *output, const Strings *errors);
} formats[] = {
    [FORMAT_TEXT] = {text_open, text_print, text_close},
    [FORMAT_CONCISE] = {NULL, concise_print, NULL},
    [FORMAT_MARKDOWN] = {NULL, NULL, NULL}, // the page is printed once all is counted
    [FORMAT_JSON] = {format_open_array, json_print, format_close_array},
    [FORMAT_SARIF] = {sarif_open, sarif_print, sarif_close},
    [FORMAT_GITHUB] = {NULL, github_print, github_close},
    [FORMAT_GITLAB] = {format_open_array, gitlab_print, format_close_array},
};

Report report_open(Arena *arena, FILE *stream, Format format, bool statistics) {
    Report report = {
        .arena = arena,
        .output = {.arena = arena, .stream = stream, .colour = console_has_colour(stream)},
        .format = format,
        .counts = statistics};
    if (formats[format].open) formats[format].open(&report.output);
    return report;
}

static const char *folder_of(const Report *report, const FileReport *file) {
    const char *name = report->format == FORMAT_MARKDOWN ? file->repository_name : file->name;
    const char *folder = path_folder(file->arena, name);
    return *folder ? folder : ".";
}

void report_sites(Report *report, const FileReport *file, SiteCount sites) {
    statistics_add_sites(report->arena, &report->statistics, folder_of(report, file), sites);
}

void report_file(Report *report, FileReport *file) {
    statistics_add_findings(report->arena, &report->statistics, folder_of(report, file),
                            &file->findings);

    bool is_replaced = report->counts && report->format == FORMAT_TEXT;
    if (report->format == FORMAT_MARKDOWN)
        markdown_add(report->arena, &report->page, file);
    else if (!is_replaced)
        formats[report->format].print(&report->output, file);
}

void report_close(Report *report, const Strings *errors) {
    FILE *stream = report->output.stream;
    report->statistics.has_errors = errors->count > 0;
    if (formats[report->format].close) formats[report->format].close(&report->output, errors);
    if (report->format == FORMAT_MARKDOWN)
        markdown_print(report->arena, stream, &report->page, &report->statistics, errors);
    (void)fflush(stream);

    if (report->counts)
        statistics_print(report->arena, &report->statistics,
                         report->format == FORMAT_TEXT ? stream : stderr);
}
