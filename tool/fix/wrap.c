// Chooses a macro for a site and writes it around the text, or after it.
#include "fix/wrap.h"

#include "base/bytes.h"
#include "fix/launch_form.h"
#include "fix/own_macro.h"

typedef struct {
    Fixer *fixer;
    Arena *arena;
    const Source *source;
    const Judgement *judgement;
    const Site *site;
    Wrap wrap;
} Writer;

static void insert(Writer *writer, uint32_t offset, const char *text) {
    array_push(writer->arena, &writer->wrap.edits, (Edit){offset, text});
}

static void insert_around(Writer *writer, const char *before, const char *after) {
    const Site *site = writer->site;

    // else::f()
    bool touches_word = site->begin > writer->source->line_starts.items[0] &&
                        is_name_byte(writer->source->text.bytes[site->begin - 1]);
    insert(writer, site->begin,
           arena_printf(writer->arena, "%s%s", touches_word ? " " : "", before));
    insert(writer, site->end, after);
}

static bool wrap_in_own(Writer *writer, const char *name) {
    const Placement *placement = &writer->site->placement;
    Fit fit = name ? own_macro_fit(writer->fixer, writer->judgement, name, true) : (Fit){0};
    if (!fit.fits || (!fit.is_expression && !placement->is_whole_statement)) return false;

    bool braces =
        !fit.is_expression && (fit.declares || (!fit.is_one_statement && placement->is_governed));
    bool parentheses = fit.needs_parentheses && placement->has_bare_comma;
    insert_around(
        writer,
        arena_printf(writer->arena, "%s%s(%s", braces ? "{ " : "", name, parentheses ? "(" : ""),
        parentheses ? "))" : ")");
    if (braces) insert(writer, placement->semicolon, " }");

    writer->wrap.needs_own_include = fit.needs_include;
    return true;
}

// A line of its own after the launch's, at its indentation, unless more code shares that line.
static void insert_on_next_line(Writer *writer, const char *statement) {
    const Source *source = writer->source;
    uint32_t semicolon = writer->site->placement.semicolon;
    Text line = source_line_text(source, source_line_of(source, semicolon - 1));
    size_t line_end = (size_t)(line.bytes - source->text.bytes) + line.length;
    Text rest = text_slice(source->text, semicolon, line_end);
    rest = text_slice(rest, skip_spaces(rest, 0), rest.length);

    bool shares_line = text_ends_with(rest, "\\") || (rest.length && !text_starts_with(rest, "//"));
    if (writer->site->placement.home || shares_line) {
        insert(writer, semicolon, arena_printf(writer->arena, " %s;", statement));
        return;
    }

    Text first = source_line_text(source, source_line_of(source, writer->site->begin));
    insert(writer, (uint32_t)line_end,
           arena_printf(writer->arena, "%s%.*s%s;", source_line_end(source, semicolon - 1),
                        (int)skip_blanks(first, 0), first.bytes, statement));
}

static void insert_after(Writer *writer, const char *statement, bool needs_block) {
    const Site *site = writer->site;
    if (!site->placement.is_governed && !needs_block) {
        insert_on_next_line(writer, statement);
        return;
    }
    insert(writer, site->begin, "{ ");
    insert(writer, site->placement.semicolon, arena_printf(writer->arena, " %s; }", statement));
}

static bool check_after_launch(Writer *writer, const char *statement) {
    if (!statement || !writer->site->placement.is_whole_statement) return false;
    Fit fit = own_macro_fit(writer->fixer, writer->judgement, statement, false);
    if (!fit.fits) return false;

    insert_after(writer, statement, fit.declares);
    writer->wrap.needs_own_include = fit.needs_include;
    return true;
}

static void wrap_launch(Writer *writer, OnError form) {
    static const char *const around[] = {"CUFIX_LAUNCH", "CUFIX_LAUNCH_WARN", "CUFIX_LAUNCH_THROW"};
    static const char *const after[] = {"CUFIX_LAUNCHED", "CUFIX_LAUNCHED_WARN",
                                        "CUFIX_LAUNCHED_THROW"};
    const Placement *placement = &writer->site->placement;
    bool is_after = placement->is_statement && launch_form_is_after(writer->fixer);
    const char *name = writer->wrap.header_macro = is_after ? after[form] : around[form];

    if (!is_after)
        insert_around(writer, arena_printf(writer->arena, "%s(", name), ")");
    else if (placement->is_whole_statement)
        insert_after(writer, arena_printf(writer->arena, "%s()", name), false);
    else // its semicolon is spelled elsewhere, as at the use of a macro
        insert_around(writer, "do { ", arena_printf(writer->arena, "; %s(); } while (0)", name));
}

static void wrap_call(Writer *writer, OnError form) {
    static const char *const names[] = {"CUFIX_CHECK", "CUFIX_WARN", "CUFIX_THROW"};
    const char *name = names[form];
    const char *library = "";

    // C has only the call's prefix to tell the library by.
    if (!writer->site->placement.shows_library && !writer->fixer->is_cxx) {
        name = form == ON_ERROR_WARN ? "CUFIX_WARN_IN" : "CUFIX_CHECK_IN";
        library = arena_printf(writer->arena, "%s, ", library_name(writer->site->library));
    }
    insert_around(writer, arena_printf(writer->arena, "%s(%s", name, library), ")");
    writer->wrap.header_macro = name;
}

static void wrap_in_cufix(Writer *writer, bool warns) {
    OnError form = warns ? ON_ERROR_WARN : writer->fixer->settings->on_error;
    bool may_throw = writer->judgement->verdict.form == FORM_FATAL &&
                     site_may_throw(writer->fixer, writer->site);
    if (form == ON_ERROR_THROW && !may_throw) form = ON_ERROR_EXIT;

    writer->wrap.throws = form == ON_ERROR_THROW;
    if (writer->site->kind == SITE_LAUNCH)
        wrap_launch(writer, form);
    else
        wrap_call(writer, form);
}

// The cleanup macro takes the runtime's status.
static bool suits_cleanup_macro(const Site *site, Form form) {
    if (!library_has_slot(site->library) || form == FORM_FATAL) return false;
    return form == FORM_CLEANUP || (site->surroundings & IN_FAILURE) || site->role == ROLE_HINT;
}

Wrap wrap_site(Fixer *fixer, const Judgement *judgement) {
    const Site *site = &judgement->site;
    const ProjectMacros *own = &fixer->settings->macros;
    Writer writer = {.fixer = fixer,
                     .arena = fixer->arena,
                     .source = &fixer->scope->unit->source,
                     .judgement = judgement,
                     .site = site};
    Form form = judgement->verdict.form;
    bool warns =
        form == FORM_WARN || (form == FORM_CLEANUP && !fixer->settings->exit_on_cleanup_error);

    bool is_done = suits_cleanup_macro(site, form) && wrap_in_own(&writer, own->cleanup);
    if (!is_done && !warns && site->kind == SITE_LAUNCH)
        is_done =
            wrap_in_own(&writer, own->launch) || check_after_launch(&writer, own->after_launch);
    if (!is_done && !warns && site->kind == SITE_CALL)
        is_done = wrap_in_own(&writer, own->call[site->library]);
    if (!is_done) wrap_in_cufix(&writer, warns);
    return writer.wrap;
}
