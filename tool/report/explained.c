// The verdict on a site, then the path that it rests on, then what `fix` does.
#include "report/explained.h"

#include "base/path.h"
#include "report/characters.h"

#include <stdio.h>

static const char *why_unreported(const Site *site) {
    if (site->kind == SITE_LAUNCH)
        return site->path.count ? "every path reads its error" : "it is wrapped, or cast to void";
    if (site->use == STATUS_READ) return "its status is read, or dropped on purpose";
    if (site->last_error.is_covered) return "every path reads the last error at once";
    return "a call of this kind is dropped on purpose";
}

static void print_line(FILE *stream, const char *line) {
    characters_print(stream, text_of(line));
    (void)fputc('\n', stream);
}

static const char *place_of_line(Arena *arena, const Explained *explained, const char *path,
                                 uint32_t line) {
    return arena_printf(arena, "%s:%u", path_relative(arena, explained->folder, path), line);
}

static const char *fix_of(Arena *arena, const Finding *finding) {
    const char *text = finding->edits.count ? "`cufix fix` inserts" : "`cufix fix` leaves it";
    array_each (edit, &finding->edits)
        text = arena_printf(arena, "%s%s `%s`", text, edit == finding->edits.items ? "" : " and",
                            edit->text + strspn(edit->text, " \t\r\n"));
    return arena_printf(arena, "  %s.%s%s", text, *finding->advice ? " " : "", finding->advice);
}

static const char *verdict_on(Arena *arena, const Site *site, const Judgement *judgement) {
    if (!judgement)
        return arena_printf(arena, "the %s of %s is not reported: %s",
                            site->kind == SITE_LAUNCH ? "launch" : "call", site->subject,
                            why_unreported(site));
    return arena_printf(arena, "%s [%s]%s", judgement->verdict.message, rule_name(judgement->rule),
                        judgement->is_suppressed ? ", but a comment or `ignore` suppresses that"
                                                 : "");
}

static void print_verdict(Arena *arena, FILE *stream, const Explained *explained, const Site *site,
                          const Judgement *judgement) {
    const Source *source = explained->source;
    const char *place =
        place_of_line(arena, explained, source->path, source_line_of(source, site->begin));
    print_line(stream, arena_printf(arena, "%s: %s", place, verdict_on(arena, site, judgement)));
    array_each (step, &site->path)
        print_line(stream, arena_printf(arena, "  %s: %s",
                                        place_of_line(arena, explained, step->path, step->line),
                                        step->text));

    array_each (finding, explained->findings)
        if (judgement && finding->begin == site->begin && finding->rule == judgement->rule) {
            print_line(stream, fix_of(arena, finding));
            array_each (line, &finding->ranking)
                print_line(stream, arena_printf(arena, "    %s", *line));
        }
}

static void print_site(Arena *arena, FILE *stream, const Explained *explained, const Site *site) {
    bool is_judged = false;
    array_each (each, explained->judgements) {
        if (each->site.begin != site->begin || each->site.kind != site->kind ||
            each->site.wrong != site->wrong)
            continue;
        print_verdict(arena, stream, explained, site, each);
        is_judged = true;
    }
    if (!is_judged) print_verdict(arena, stream, explained, site, NULL);
}

// A call whose check is wrong is explained by that.
static bool gives_way(const Explained *explained, const Site *site) {
    const Site *next = site + 1;
    if (site->kind != SITE_CALL || site->use != STATUS_READ || site == array_last(explained->sites))
        return false;
    return next->kind == SITE_CHECK && next->begin == site->begin;
}

const char *explained_line(Arena *arena, const Explained *explained) {
    char *bytes = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &length);
    if (!stream) return "";

    const Source *source = explained->source;
    array_each (site, explained->sites)
        if (source_line_of(source, site->begin) <= explained->line &&
            explained->line <= source_line_of(source, site->end - 1) && !gives_way(explained, site))
            print_site(arena, stream, explained, site);

    (void)fclose(stream);
    const char *text = arena_copy(arena, bytes, length);
    free(bytes);
    return text;
}
