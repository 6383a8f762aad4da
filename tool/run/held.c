// An entry holds a finding of the same rule and code. Where there are more copies than entries, the
// function, the statement before and the changed lines tell which copy is the new one.
#include "run/held.h"

#include "syntax/lexer.h"

#include <inttypes.h>

enum { NEIGHBOUR_TOKENS = 256 };

// A formatter may split "a b" into "a " "b", so quotes count as little as spaces do.
static uint64_t hash_of_code(Scope *scope, const Site *site) {
    Arena scratch = {0};
    Text text = text_slice(scope->unit->source.text, site->begin, site->end);
    Tokens tokens = lex(&scratch, &scope->project->symbols, text);

    char *dense = arena_alloc(&scratch, text.length + 1);
    size_t length = 0;
    array_each (token, &tokens) {
        if (token->kind == TOKEN_COMMENT && site->kind != SITE_SUPPRESSION) continue;
        for (size_t i = 0; i < token->text.length; i++) {
            char byte = token->text.bytes[i];
            if (!is_space_byte(byte) && byte != '"') dense[length++] = byte;
        }
    }

    uint64_t hash = text_hash((Text){dense, length});
    arena_free(&scratch);
    return hash;
}

// Of the names in the statement or head before the site. A wrapper there does not change it.
static uint16_t hash_of_neighbour(const Tokens *code, const Site *site) {
    int end = tokens_search(code->items, (int)code->count, site->begin);
    uint64_t hash = 0;
    for (int i = end - 1; i >= 0 && i >= end - NEIGHBOUR_TOKENS; i--) {
        const Token *token = &code->items[i];
        if (hash && token_among(token, "; { }")) break;
        if (token->kind == TOKEN_NAME && !text_starts_with(token->text, "CUFIX_"))
            hash += text_hash(token->text);
    }
    return (uint16_t)hash;
}

static const char *function_around(Arena *arena, const Placement *placement) {
    const Symbol *name = placement->function ? placement->function->name : NULL;
    if (placement->home) name = placement->home->name;
    return name ? arena_copy(arena, name->text.bytes, name->text.length) : "";
}

BaselineEntry held_entry_of(Arena *arena, Scope *scope, const Judgement *judgement) {
    const Site *site = &judgement->site;

    // Code that could not be read may reach to the end of the file, so any edit would change it.
    return (BaselineEntry){.rule = judgement->rule,
                           .hash = site->kind == SITE_UNREAD_CODE ? 0 : hash_of_code(scope, site),
                           .neighbour = hash_of_neighbour(&scope->unit->layout.code, site),
                           .function = function_around(arena, &site->placement),
                           .subject = site->subject};
}

// What an entry and a claim must share beside the rule and the code.
typedef struct {
    bool function, neighbour;
    bool is_changed; // which claims take part
} Round;

// The surest first. The last two are for a call that has moved, or whose function was renamed.
static const Round ROUNDS[] = {
    {.function = true, .neighbour = true},
    {.function = true},
    {.function = true, .neighbour = true, .is_changed = true},
    {.function = true, .is_changed = true},
    {.is_changed = false},
    {.is_changed = true},
};

// The count of unused entries that are like this one.
static size_t *count_of(Arena *arena, Map *unused, const BaselineEntry *entry, Round round) {
    const char *key =
        arena_printf(arena, "%d %" PRIx64 " %d %s", (int)entry->rule, entry->hash,
                     round.neighbour ? entry->neighbour : 0, round.function ? entry->function : "");
    return map_entry(arena, unused, text_of(key), size_t);
}

static bool take_one(size_t *count) {
    if (!*count) return false;
    --*count;
    return true;
}

static BaselineEntries settle_round(Arena *arena, const BaselineEntries *entries, Claims *claims,
                                    Round round) {
    Arena scratch = {0};
    Map unused = {0};
    array_each (entry, entries) ++*count_of(&scratch, &unused, entry, round);

    array_each (claim, claims)
        if (!claim->is_held && claim->is_changed == round.is_changed)
            claim->is_held = take_one(count_of(&scratch, &unused, &claim->entry, round));

    BaselineEntries left = {0};
    array_each (entry, entries)
        if (take_one(count_of(&scratch, &unused, entry, round))) array_push(arena, &left, *entry);
    arena_free(&scratch);
    return left;
}

BaselineEntries held_settle(Arena *arena, const BaselineEntries *entries, Claims *claims) {
    BaselineEntries left = *entries;
    for (size_t i = 0; i < COUNT_OF(ROUNDS) && left.count; i++)
        left = settle_round(arena, &left, claims, ROUNDS[i]);
    return left;
}
