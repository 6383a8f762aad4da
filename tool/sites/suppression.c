// Reads each comment, and finds the line or the region that it is for.
#include "sites/suppression.h"

typedef enum { SUPPRESS_STATEMENT, SUPPRESS_REGION, SUPPRESS_FILE, SUPPRESS_END } Extent;

typedef struct {
    const Token *comment;
    Extent extent;
    uint64_t rules; // one bit for each
    uint32_t end;   // of a region
    bool is_used;
    const char *mistake; // or NULL
} Suppression;

struct Suppressions {
    Arena *arena;
    const Unit *unit;
    const Strings *rules;
    Array(Suppression *) all;
    Array(Suppression *) wide; // regions and whole files
    Map by_line;               // to the Array of those for the statement on that line
};
typedef Array(Suppression *) SuppressionList;

static Text without_blanks(Text text) {
    while (text.length && is_space_byte(text.bytes[0])) text = text_slice(text, 1, text.length);
    return text;
}

static Text take_word(Text *rest) {
    *rest = without_blanks(*rest);
    size_t length = 0;
    while (length < rest->length &&
           (is_name_byte(rest->bytes[length]) || rest->bytes[length] == '-') &&
           !text_starts_with(text_slice(*rest, length, rest->length), "--"))
        length++;
    Text word = text_slice(*rest, 0, length);
    *rest = without_blanks(text_slice(*rest, length, rest->length));
    return word;
}

// rules: ['[' RULE (',' RULE)* ']']
static void read_rules(const Suppressions *found, Suppression *suppression, Text rest) {
    suppression->rules = text_starts_with(rest, "[") ? 0 : UINT64_MAX;
    for (bool more = !suppression->rules; more; more = text_starts_with(rest, ",")) {
        rest = text_slice(rest, 1, rest.length);
        Text name = take_word(&rest);

        size_t rule = 0;
        while (rule < found->rules->count && !text_is(name, found->rules->items[rule])) rule++;
        if (rule < found->rules->count)
            suppression->rules |= UINT64_C(1) << rule;
        else
            suppression->mistake =
                arena_printf(found->arena, "there is no rule `%.*s`", TEXT_ARG(name));
    }
}

// suppression: 'cufix:' ('ignore' | 'ignore-file' | 'off' | 'on') rules ['--' reason]
// It starts the comment, or follows a second `//` in it, so prose about one is not one.
static Suppression *read_comment(const Suppressions *all, const Token *comment) {
    Text text = comment->text;
    const char *found = memmem(text.bytes, text.length, "cufix:", strlen("cufix:"));
    if (!found) return NULL;
    const char *before = found;
    while (before > text.bytes && is_space_byte(before[-1]) && before[-1] != '\n' &&
           before[-1] != '\r')
        before--;
    if (before == text.bytes || !strchr("/*!", before[-1])) return NULL;
    Text rest = text_slice(text, (size_t)(found - text.bytes) + strlen("cufix:"), text.length);
    Text word = take_word(&rest);
    static const char *const words[] = {"ignore", "off", "ignore-file", "on"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (!text_is(word, words[i])) continue;
        Suppression *suppression = arena_new(all->arena, Suppression, 1);
        *suppression = (Suppression){.comment = comment, .extent = (Extent)i, .end = UINT32_MAX};
        read_rules(all, suppression, rest);
        return suppression;
    }
    return NULL;
}

static bool is_blank(Text text) {
    text = without_blanks(text);
    return !text.length || text_is(text, "\\");
}

// Whether only white space shares the comment's lines.
static bool stands_alone(const Source *source, const Token *comment) {
    uint32_t start = source->line_starts.items[source_line_of(source, comment->begin) - 1];
    Text last = source_line_text(source, source_line_of(source, comment->end - 1));
    size_t end = (size_t)(last.bytes - source->text.bytes) + last.length;
    return is_blank(text_slice(source->text, start, comment->begin)) &&
           (comment->end >= end || is_blank(text_slice(source->text, comment->end, end)));
}

// A comment on a line of its own is for the next line, past further such comments.
static uint32_t line_meant(const Unit *unit, const Token *comment) {
    const Source *source = &unit->source;
    if (!stands_alone(source, comment)) return source_line_of(source, comment->begin);
    const Token *end = unit->layout.comments.items + unit->layout.comments.count;
    uint32_t line = source_line_of(source, comment->end - 1) + 1;
    for (const Token *next = comment + 1;
         next < end && source_line_of(source, next->begin) == line && stands_alone(source, next);
         next++)
        line = source_line_of(source, next->end - 1) + 1;
    return line;
}

static void add_suppression(Suppressions *found, Suppression *suppression) {
    array_push(found->arena, &found->all, suppression);
    if (suppression->extent == SUPPRESS_STATEMENT) {
        uint32_t line = line_meant(found->unit, suppression->comment);
        SuppressionList *list =
            map_entry(found->arena, &found->by_line, MAP_KEY(line), SuppressionList);
        array_push(found->arena, list, suppression);
    } else if (suppression->extent != SUPPRESS_END) {
        array_push(found->arena, &found->wide, suppression);
    } else {
        suppression->mistake = "no `cufix: off` comes before it";
        array_each (open, &found->wide) {
            if ((*open)->extent != SUPPRESS_REGION || (*open)->end != UINT32_MAX) continue;
            (*open)->end = suppression->comment->begin;
            suppression->mistake = NULL;
            suppression->is_used = true;
        }
    }
}

Suppressions *suppressions_read(Arena *arena, const Unit *unit, const Strings *rules) {
    Suppressions *found = arena_new(arena, Suppressions, 1);
    *found = (Suppressions){.arena = arena, .unit = unit, .rules = rules};
    array_each (comment, &unit->layout.comments) {
        Suppression *suppression = read_comment(found, comment);
        if (suppression) add_suppression(found, suppression);
    }
    return found;
}

static bool apply(Suppression *suppression, size_t rule) {
    bool applies = suppression->rules >> rule & 1U;
    suppression->is_used |= applies;
    return applies;
}

bool suppressions_apply(Suppressions *suppressions, const Site *site, size_t rule) {
    bool is_suppressed = false;
    array_each (each, &suppressions->wide) {
        bool is_inside = (*each)->comment->end <= site->begin && site->begin < (*each)->end;
        if ((*each)->extent == SUPPRESS_FILE || is_inside) is_suppressed |= apply(*each, rule);
    }

    uint32_t offsets[] = {site->begin, site->end - 1, site->statement_begin,
                          site->statement_end - 1};
    for (size_t i = 0; suppressions->all.count && i < COUNT_OF(offsets); i++) {
        uint32_t line = source_line_of(&suppressions->unit->source, offsets[i]);
        const SuppressionList *list = map_get(&suppressions->by_line, MAP_KEY(line));
        for (size_t j = 0; list && j < list->count; j++)
            is_suppressed |= apply(list->items[j], rule);
    }
    return is_suppressed;
}

Sites suppressions_as_sites(const Suppressions *suppressions, size_t excuse) {
    Sites sites = {0};
    array_each (each, &suppressions->all) {
        const Suppression *suppression = *each;

        // Naming that rule keeps a comment that only some runs need, such as those with -p.
        bool is_excused = suppression->rules != UINT64_MAX && (suppression->rules >> excuse & 1U);
        Site site = {.kind = SITE_SUPPRESSION,
                     .begin = suppression->comment->begin,
                     .end = suppression->comment->end,
                     .subject = "",
                     .cause = suppression->mistake,
                     .is_used = suppression->is_used || is_excused};
        array_push(suppressions->arena, &sites, site);
    }
    return sites;
}
