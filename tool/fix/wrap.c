// Chooses a macro for a site and writes it around the text, or after it.
#include "fix/wrap.h"

#include "base/bytes.h"
#include "fix/pytorch.h"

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

static void wrap_in_own(Writer *writer, const Fit *fit) {
    const Placement *placement = &writer->site->placement;
    const Check *check = &fit->check;
    bool braces = !check->is_expression &&
                  (check->declares || (!check->is_one_statement && placement->is_governed));
    bool parentheses = fit->needs_parentheses && placement->has_bare_comma;

    const char *tail = phrase_tail(writer->arena, &fit->phrase, writer->site->subject);
    insert_around(writer,
                  arena_printf(writer->arena, "%s%s(%s%s", braces ? "{ " : "", fit->phrase.head,
                               phrase_lead(writer->arena, &fit->phrase, writer->site->subject),
                               parentheses ? "(" : ""),
                  arena_printf(writer->arena, "%s%s)", parentheses ? ")" : "", tail));
    if (braces) insert(writer, placement->semicolon, " }");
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
        insert(writer, semicolon, arena_printf(writer->arena, " %s", statement));
        return;
    }

    Text first = source_line_text(source, source_line_of(source, writer->site->begin));
    insert(writer, (uint32_t)line_end,
           arena_printf(writer->arena, "%s%.*s%s", source_line_end(source, semicolon - 1),
                        (int)skip_blanks(first, 0), first.bytes, statement));
}

static void insert_after(Writer *writer, const char *check, bool needs_block,
                         bool omits_semicolon) {
    const Placement *placement = &writer->site->placement;
    Arena *arena = writer->arena;
    if (!placement
             ->is_whole_statement) { // its semicolon is spelled elsewhere, as at the use of a macro
        insert_around(writer, "do { ", arena_printf(arena, "; %s; } while (0)", check));
    } else if (placement->is_governed || needs_block) {
        insert(writer, writer->site->begin, "{ ");
        insert(writer, placement->semicolon, arena_printf(arena, " %s; }", check));
    } else {
        insert_on_next_line(writer, arena_printf(arena, "%s%s", check, omits_semicolon ? "" : ";"));
    }
}

static void write_own(Writer *writer, const Fit *fit) {
    own_header_add(writer->fixer, &fit->header);
    if (fit->phrase.kind != AFTER_LAUNCH) {
        wrap_in_own(writer, fit);
        return;
    }

    const char *tail = phrase_tail(writer->arena, &fit->phrase, writer->site->subject);
    bool omits_semicolon = fit->omits_semicolon && !fit->check.is_one_statement;
    insert_after(writer, arena_printf(writer->arena, "%s%s", fit->phrase.head, tail),
                 fit->check.declares, omits_semicolon);
}

static void wrap_launch(Writer *writer, OnError form) {
    static const char *const around[] = {"CUFIX_LAUNCH", "CUFIX_LAUNCH_WARN", "CUFIX_LAUNCH_THROW"};
    static const char *const after[] = {"CUFIX_LAUNCHED", "CUFIX_LAUNCHED_WARN",
                                        "CUFIX_LAUNCHED_THROW"};
    const Placement *placement = &writer->site->placement;
    bool is_after = placement->is_statement && launch_form_is_after(writer->fixer);
    const char *name = writer->wrap.header_macro = is_after ? after[form] : around[form];

    if (is_after)
        insert_after(writer, arena_printf(writer->arena, "%s()", name), false, false);
    else
        insert_around(writer, arena_printf(writer->arena, "%s(", name), ")");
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
    if (form == ON_ERROR_THROW && !may_throw)
        form = writer->fixer->settings->macros.is_auto ? ON_ERROR_WARN : ON_ERROR_EXIT;

    writer->wrap.throws = form == ON_ERROR_THROW;
    if (writer->site->kind == SITE_LAUNCH)
        wrap_launch(writer, form);
    else
        wrap_call(writer, form);
}

// The cleanup macro takes the runtime's status.
static bool suits_cleanup_macro(const Site *site, Form form) {
    if (site->kind != SITE_CALL || site->library != LIBRARY_RUNTIME || form == FORM_FATAL)
        return false;
    return form == FORM_CLEANUP || (site->surroundings & IN_FAILURE) || site->role == ROLE_HINT;
}

static void try_setting(const Writer *writer, Choice *choice, PhraseKind kind, const char *text) {
    if (!text || choice->is_made) return;
    Fixer *fixer = writer->fixer;
    Nominee nominee = {phrase_of(fixer->arena, &fixer->scope->project->symbols, kind, text),
                       .is_in_settings = true};
    choice->fit = own_macro_fit(fixer, writer->judgement, &nominee);
    choice->is_made = !choice->fit.fault;
    if (choice->is_made || choice->passed_over) return;

    choice->passed_over = phrase_shown(fixer->arena, &nominee.phrase);
    choice->reason = choice->fit.fault;
}

static Choice choose_by_settings(const Writer *writer, bool warns) {
    const Site *site = writer->site;
    const ProjectMacros *own = &writer->fixer->settings->macros;
    const char *around = site->kind == SITE_LAUNCH ? own->launch : own->call[site->library];
    const char *after =
        site->kind == SITE_LAUNCH && site->library != LIBRARY_HIP ? own->after_launch : NULL;
    Choice choice = {0};
    if (suits_cleanup_macro(site, writer->judgement->verdict.form))
        try_setting(writer, &choice, AROUND_CALL, own->cleanup);

    if (!warns) {
        try_setting(writer, &choice, site->kind == SITE_LAUNCH ? AROUND_LAUNCH : AROUND_CALL,
                    around);
        try_setting(writer, &choice, AFTER_LAUNCH, after);
    } else if (!choice.is_made && !choice.passed_over && (around || after)) {
        choice.passed_over = around ? around : after;
        choice.reason = "this site may only warn";
    }
    return choice;
}

Wrap wrap_site(Fixer *fixer, const Judgement *judgement) {
    const Settings *settings = fixer->settings;
    Writer writer = {.fixer = fixer,
                     .arena = fixer->arena,
                     .source = &fixer->scope->unit->source,
                     .judgement = judgement,
                     .site = &judgement->site};
    Form form = judgement->verdict.form;
    bool warns = form == FORM_WARN || (form == FORM_CLEANUP && !settings->exit_on_cleanup_error);

    Choice *choice = &writer.wrap.choice;
    *choice = settings->macros.is_auto ? ranking_choose(fixer, judgement)
                                       : choose_by_settings(&writer, warns);
    if (choice->is_made)
        write_own(&writer, &choice->fit);
    else if (!settings->without_header && !writer.site->precedent)
        wrap_in_cufix(&writer, warns);
    else if (!choice->reason && !writer.site->precedent)
        choice->reason = "the settings name no check for it";
    return writer.wrap;
}
