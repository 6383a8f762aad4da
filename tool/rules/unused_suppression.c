// Suppression comments, and the rule unused-suppression for those that suppress nothing.
#include "rules/site.h"

typedef enum { SUPPRESS_STATEMENT, SUPPRESS_REGION, SUPPRESS_FILE, SUPPRESS_END } Extent;

typedef struct {
    const Token *comment;
    Extent extent;
    unsigned rules; // one bit for each
    uint32_t end;   // of a region
    bool is_used;
    const char *mistake; // or NULL
} Suppression;

typedef struct {
    Arena *arena;
    const Unit *unit;
    Array(Suppression *) all;
    Array(Suppression *) wide; // regions and whole files
    Map by_line;               // to the Array of those for the statement on that line
} Suppressions;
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
static void read_rules(Arena *arena, Suppression *suppression, Text rest) {
    suppression->rules = text_starts_with(rest, "[") ? 0 : ~0U;
    for (bool more = !suppression->rules; more; more = text_starts_with(rest, ",")) {
        rest = text_slice(rest, 1, rest.length);
        Text name = take_word(&rest);
        Rule rule = rule_named(name);
        suppression->rules |= 1U << rule;
        if (rule == RULE_COUNT)
            suppression->mistake = arena_printf(arena, "there is no rule `%.*s`", TEXT_ARG(name));
    }
}

// suppression: 'cufix:' ('ignore' | 'ignore-file' | 'off' | 'on') rules ['--' reason]
// It starts the comment, or follows a second `//` in it, so prose about one is not one.
static Suppression *read_comment(Arena *arena, const Token *comment) {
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
        Suppression *suppression = arena_new(arena, Suppression, 1);
        *suppression = (Suppression){.comment = comment, .extent = (Extent)i, .end = UINT32_MAX};
        read_rules(arena, suppression, rest);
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
         next < end && next < comment + 16 && source_line_of(source, next->begin) == line &&
         stands_alone(source, next);
         next++)
        line = source_line_of(source, next->end - 1) + 1;
    return line;
}

static void add_suppression(Suppressions *found, Suppression *suppression) {
    array_push(found->arena, &found->all, suppression);
    if (suppression->extent == SUPPRESS_STATEMENT) {
        uint32_t line = line_meant(found->unit, suppression->comment);
        void **slot = map_slot(found->arena, &found->by_line, MAP_KEY(line));
        if (!*slot) *slot = arena_new(found->arena, SuppressionList, 1);
        array_push(found->arena, (SuppressionList *)*slot, suppression);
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

static bool apply(Suppression *suppression, Rule rule) {
    bool applies = suppression->rules & (1U << rule);
    suppression->is_used |= applies;
    return applies;
}

static bool is_suppressed_widely(const Suppressions *found, const Finding *finding) {
    bool suppressed = false;
    array_each (each, &found->wide)
        if ((*each)->extent == SUPPRESS_FILE ||
            ((*each)->comment->end <= finding->begin && finding->begin < (*each)->end))
            suppressed |= apply(*each, finding->rule);
    return suppressed;
}

static bool is_suppressed(const Suppressions *found, const Site *site) {
    const Finding *finding = &site->finding;
    uint32_t offsets[] = {finding->begin, finding->end - 1, finding->begin, finding->begin};
    if (site->code) { // the first and last lines of its statement
        const Token *tokens = site->code->tokens;
        const Statement *statement = tokens[site->range.begin].statement;
        offsets[2] =
            tokens[statement->declarative ? site->range.begin : statement->range.begin].begin;
        offsets[3] = tokens[statement->range.end - 1 + statement->has_semicolon].begin;
    }
    bool suppressed = is_suppressed_widely(found, finding);
    for (size_t i = 0; i < COUNT_OF(offsets); i++) {
        uint32_t line = source_line_of(&found->unit->source, offsets[i]);
        const SuppressionList *list = map_get(&found->by_line, MAP_KEY(line));
        for (size_t j = 0; list && j < list->count; j++)
            suppressed |= apply(list->items[j], finding->rule);
    }
    return suppressed;
}

void rule_unused_suppression(Scope *scope, Sites *sites) {
    Suppressions found = {.arena = scope->arena, .unit = file_unit(scope->project, scope->file)};
    array_each (comment, &found.unit->layout.comments) {
        Suppression *suppression = read_comment(scope->arena, comment);
        if (suppression) add_suppression(&found, suppression);
    }
    if (!found.all.count) return;
    Sites kept = {0};
    array_each (site, sites)
        if (!is_suppressed(&found, site)) array_push(scope->arena, &kept, *site);
    array_each (each, &found.all) {
        const Suppression *suppression = *each;
        // Naming this rule keeps a comment that only some runs need, such as those with -p.
        bool is_excused =
            suppression->rules != ~0U && suppression->rules & (1U << RULE_UNUSED_SUPPRESSION);
        if (!suppression->mistake && (suppression->is_used || is_excused)) continue;
        Finding finding = {
            RULE_UNUSED_SUPPRESSION,
            suppression->comment->begin,
            suppression->comment->end,
            "",
            suppression->mistake
                ? arena_printf(scope->arena, "this suppression is wrong: %s", suppression->mistake)
                : "this comment suppresses nothing",
            "Correct it, move it to the statement that it is for, or remove it.",
            {0}};
        array_push(scope->arena, &kept, (Site){.finding = finding, .form = FORM_NONE});
    }
    *sites = kept;
}
