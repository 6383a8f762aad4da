// Finds the first place at which an include changes the meaning of nothing else.
#include "fix/include.h"

#include "base/bytes.h"
#include "base/embedded.h"
#include "base/path.h"
#include "macros/lookup.h"
#include "syntax/lexer.h"

typedef struct {
    const Unit *unit;
    const Arm *base;     // the arm that the include stands in
    uint32_t limit;      // of the first site
    bool limit_is_macro; // so what must come first may still follow it
} Search;

static const Arm *arm_of(const Site *site) {
    return site->placement.arm;
}

bool include_covers(const Directive *include, const Site *site) {
    return (include->begin < site->begin || (site->placement.home && include->position == 0)) &&
           (!arm_is_optional(include->arm) || arm_encloses(include->arm, arm_of(site)) ||
            condition_follows(include->condition, arm_of(site)->condition) ||
            (include->arm->skipped_by_rtc && arm_of(site)->skipped_by_rtc));
}

// A compiler that is not told the encoding joins this line to the one above, if that ends in a
// double-byte character whose second byte is a backslash.
static bool follows_backslash(const Source *source, uint32_t line_start) {
    uint32_t line = source_line_of(source, line_start);
    Text above = line > 1 ? source_line_text(source, line - 1) : text_of("");
    return byte_at(above, back_over_spaces(above, above.length) - 1) == '\\';
}

// The line after the comments that open the file. A later block that sits on the first declaration
// belongs to it.
static uint32_t after_leading_comment(const Unit *unit) {
    const Source *source = &unit->source;
    const Layout *layout = &unit->layout;
    uint32_t first = layout->first_token;
    uint32_t place = source->line_starts.items[0];
    uint32_t last_gap = 0; // the place after the last comment that a blank line follows
    for (size_t i = 0; i < layout->comments.count && layout->comments.items[i].begin < first; i++) {
        Text text = layout->comments.items[i].text;
        if (text_contains(text, "cufix:") && text_contains(text, "ignore"))
            break; // a suppression must stay above its line
        uint32_t next =
            i + 1 < layout->comments.count ? layout->comments.items[i + 1].begin : first;
        uint32_t line = source_line_of(source, layout->comments.items[i].end - 1);
        uint32_t next_line = source_line_of(source, next < first ? next : first);
        bool has_gap = next_line > line + 1;
        if (next_line > line && follows_backslash(source, source->line_starts.items[line])) line++;
        if (line < next_line && !follows_backslash(source, source->line_starts.items[line]))
            place = source->line_starts.items[line];
        if (has_gap) last_gap = place;
    }
    return last_gap ? last_gap : place;
}

// What must come before any system header, or before anything at all.
static bool must_come_first(const Unit *unit, const Directive *directive,
                            bool after_system_header) {
    Text name = directive->name;
    if (directive->kind == DIRECTIVE_PRAGMA) return text_among(name, "once hdrstop");
    if (directive->kind == DIRECTIVE_INCLUDE) {
        name = path_name_in(name);
        return text_among(name, "stdafx.h StdAfx.h Stdafx.h pch.h pch.hpp config.h Python.h") ||
               text_starts_with(name, "precomp") || text_ends_with(name, "_pch.h");
    }
    if (directive->kind != DIRECTIVE_DEFINE && directive->kind != DIRECTIVE_UNDEF) return false;
    if (directive->begin == unit->layout.guard_define) return true;
    if (!text_starts_with(name, "_"))
        return !after_system_header && text_among(name, "NOMINMAX WIN32_LEAN_AND_MEAN");
    return text_ends_with(name, "_SOURCE") ||
           (!after_system_header && text_is_capitals(name) && directive->position == 0);
}

static bool is_open_to(const Search *search, const Directive *directive) {
    Text text = text_slice(search->unit->source.text, 0, directive->end);
    return directive->arm == search->base &&
           (directive->end <= search->limit ||
            (search->limit_is_macro && directive->position == 0)) &&
           (text_ends_with(text, "\n") || text_ends_with(text, "\r")) &&
           !follows_backslash(&search->unit->source, directive->end) &&
           views_depth_at(&search->unit->views, directive->end) == DEPTH_FILE;
}

// The directive that the include cannot go before, or NULL.
static const Directive *find_floor(const Search *search) {
    const Directive *floor = NULL;
    bool waiting = search->base->conditional != NULL; // for the base's own directive, or an #endif
    bool after_system_header = false;
    array_each (directive, &search->unit->layout.directives) {
        waiting |= must_come_first(search->unit, directive, after_system_header);
        after_system_header |= directive->angled && !arm_is_optional(directive->arm);
        if (!waiting || !is_open_to(search, directive)) continue;
        floor = directive;
        waiting = false;
    }
    return floor;
}

// The end of the first run of includes that no code separates from the floor, or the floor's.
static const Directive *join_run(const Search *search, const Directive *floor) {
    const Layout *layout = &search->unit->layout;
    const Directive *run = NULL;
    for (size_t i = floor ? (size_t)(floor - layout->directives.items) : 0;
         i < layout->directives.count; i++) {
        const Directive *each = &layout->directives.items[i];
        bool joins = each->kind == DIRECTIVE_INCLUDE && each->end <= search->limit &&
                     is_open_to(search, each);
        if (each->position != (floor ? floor->position : 0) ||
            (each->kind == DIRECTIVE_PRAGMA && text_is(each->name, "pack")) ||
            (run && (!joins || source_line_of(&search->unit->source, each->begin) !=
                                   source_line_of(&search->unit->source, run->end))))
            break;
        if (joins) run = each;
    }
    return run ? run : floor;
}

// An arm at file scope that NVRTC skips and that every build of the sites takes, or NULL.
static const Arm *find_rtc_arm(Search search, const Sites *sites) {
    array_each (each, &search.unit->layout.arms) {
        search.base = *each;
        if (!search.base->skipped_by_rtc || search.base->dead) continue;
        bool serves = true;
        array_each (site, sites) serves &= arm_encloses(search.base, arm_of(site));
        if (serves && find_floor(&search)) return search.base;
    }
    return NULL;
}

// The last include above the first site that no code precedes, or the #endif after it.
static const Directive *last_include(const Search *search, const Directive *floor) {
    const Directive *last = floor;
    bool waiting = false;
    array_each (each, &search->unit->layout.directives) {
        if ((floor && each <= floor) || each->begin >= search->limit) continue;
        if (each->position != (floor ? floor->position : 0)) break;

        waiting |= each->kind == DIRECTIVE_INCLUDE;
        if (!waiting || !is_open_to(search, each)) continue;
        last = each;
        waiting = false;
    }
    return last;
}

// An arm at file scope, above the sites, that the same builds take as the guard; or NULL.
static const Arm *find_guarded_arm(Search search, const Arm *guard) {
    array_each (each, &search.unit->layout.arms) {
        search.base = *each;
        if (search.base->condition == guard->condition && !search.base->certain &&
            find_floor(&search))
            return search.base;
    }
    return NULL;
}

// The line within copies of the directives that open the arm.
static const char *guarded_line(Arena *arena, const Unit *unit, const Arm *guard, const char *line,
                                const char *end) {
    for (; guard->conditional; guard = arm_parent(guard)) {
        if (guard->certain) continue;
        const Directive *test = layout_directive_at(&unit->layout, guard->conditional->offset);
        Text text = text_slice(unit->source.text, test->begin, test->end);
        line = arena_printf(arena, "%.*s%s#endif%s", TEXT_ARG(text), line, end);
    }
    return line;
}

// Whether a macro in sight has the name of one of the header's variables or keywords: `#define line
// 7`.
static bool would_disturb_header(Arena *arena, Scope *scope) {
    Project *project = scope->project;
    if (!project->header_words.count) {
        Tokens tokens = lex(arena, &project->symbols, text_of(embedded_file("runtime/cufix.h")));
        array_each (token, &tokens) {
            bool is_own = text_starts_with(token->text, "cu") ||
                          text_starts_with(token->text, "hip") ||
                          token_among(token, "printf inline");
            if (token->symbol && token->text.bytes[0] >= 'a' && !is_own)
                symbols_add(&project->arena, &project->header_words, token->symbol);
        }
    }

    array_each (word, &project->header_words) {
        const Definitions *definitions = definitions_of(scope, *word);
        if (definitions->count && !definitions->items->way->is_borrowed) return true;
    }
    return false;
}

// The line after `module;`, which must open a module unit and all its includes follow; else 0.
static uint32_t global_fragment_start(const Unit *unit) {
    const Tokens *code = &unit->layout.code;
    if (code->count < 2 || !token_is(&code->items[0], "module") || code->items[1].mark != ';')
        return 0;
    uint32_t line = source_line_of(&unit->source, code->items[1].begin);
    return line < unit->source.line_starts.count ? unit->source.line_starts.items[line] : 0;
}

static bool lacks_global_fragment(const Unit *unit) {
    const Tokens *code = &unit->layout.code;
    if (code->count < 3 || code->items->begin != unit->layout.first_token) return false;
    const Token *keyword = &code->items[token_is(code->items, "export")];
    return token_is(keyword, "module") && keyword[1].kind == TOKEN_NAME;
}

Edit include_opening(Arena *arena, const Unit *unit) {
    if (!lacks_global_fragment(unit)) return (Edit){0};
    uint32_t offset = after_leading_comment(unit);
    return (Edit){offset, arena_printf(arena, "module;%s", source_line_end(&unit->source, offset))};
}

Edit include_edit(Arena *arena, Scope *scope, const Sites *sites, const Inclusion *inclusion) {
    const char *header = inclusion->header;
    const Unit *unit = scope->unit;
    const Site *first = sites->items;
    Search search = {unit, unit->layout.guard ? unit->layout.guard : unit->layout.arms.items[0],
                     first->begin, first->placement.home != NULL};
    bool skipped_by_rtc = true;
    array_each (site, sites) skipped_by_rtc &= arm_of(site)->skipped_by_rtc;
    const Arm *rtc_arm = skipped_by_rtc ? find_rtc_arm(search, sites) : NULL;
    if (rtc_arm) search.base = rtc_arm;

    const Arm *guarded_arm = inclusion->guard ? find_guarded_arm(search, inclusion->guard) : NULL;
    if (guarded_arm) search.base = guarded_arm;

    const Directive *before = find_floor(&search);
    if (inclusion->goes_last)
        before = last_include(&search, before);
    else if (!text_contains(text_of(header), "cufix.h") || !would_disturb_header(arena, scope))
        before = join_run(&search, before);
    uint32_t fragment = global_fragment_start(unit);
    // Only the two tokens of `module;` may precede an include there.
    if (lacks_global_fragment(unit) || (fragment && before && before->position != 2)) before = NULL;
    uint32_t start = fragment ? fragment : after_leading_comment(unit);
    uint32_t offset = before ? before->end : start;
    const char *end = source_line_end(&unit->source, before ? before->begin : offset);
    const char *quote = header[0] == '<' ? "" : "\"";
    const char *line = arena_printf(arena, "#include %s%s%s%s", quote, header, quote, end);
    if (inclusion->guard && !guarded_arm)
        line = guarded_line(arena, unit, inclusion->guard, line, end);
    else if (skipped_by_rtc && !rtc_arm && !guarded_arm)
        line = arena_printf(arena, "#ifndef __CUDACC_RTC__%s%s#endif%s", end, line, end);
    return (Edit){offset, line};
}
