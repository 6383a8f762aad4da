// Finds the bodies of functions by their shape, before any macro is expanded.
#include "macros/region.h"

#include "syntax/head.h"

typedef struct {
    Arena *arena;
    Arena scratch;
    Regions *regions;
    Map seen; // what the functions so far consist of
    const Token *tokens;
    Region *outline;
    bool is_lost; // a macro has opened a function, so the braces here are those of its statements
} Splitter;

static uint64_t fingerprint_of(const Token *tokens, Range range) {
    uint64_t fingerprint = 0;
    for (int i = range.begin; i < range.end; i++)
        fingerprint = (fingerprint * 1000003U) + tokens[i].begin + 1;
    return fingerprint;
}

static void add_function(Splitter *splitter, Range whole, int brace) {
    Arena *arena = splitter->arena;
    array_push(arena, &splitter->outline->bodies, (Range){brace, splitter->tokens[brace].partner});

    uint64_t fingerprint = fingerprint_of(splitter->tokens, whole);
    if (!map_add(&splitter->scratch, &splitter->seen, MAP_KEY(fingerprint))) return;

    Region made = {.file = splitter->outline->file,
                   .view = splitter->outline->view,
                   .tokens = whole,
                   .excerpt = excerpt_of(arena, splitter->tokens, whole)};
    Region *region = arena_keep(arena, made);
    RegionList *at_brace = map_entry(arena, &splitter->regions->by_brace,
                                     MAP_KEY(splitter->tokens[brace].begin), RegionList);
    array_push(arena, &splitter->regions->all, region);
    array_push(arena, at_brace, region);
}

// `public:` belongs to no declaration.
static bool is_separator(const Token *token) {
    return token->mark == ';' || token->mark == ':' || token->kind == TOKEN_ARM_OPEN ||
           token->kind == TOKEN_ARM_CLOSE || token_among(token, "public private protected");
}

static void split(Splitter *splitter, Range range) {
    const Token *tokens = splitter->tokens;
    for (int at = range.begin; at < range.end && !splitter->is_lost;) {
        splitter->is_lost = is_control_keyword(&tokens[at]);
        if (is_separator(&tokens[at])) {
            at++;
            continue;
        }

        HeadKind head = HEAD_NONE;
        int brace = simple_end(tokens, (Range){at, range.end}, &head);
        int end = head == HEAD_NONE ? brace : token_skip(tokens, brace);
        if (head == HEAD_FUNCTION && !splitter->is_lost && !token_is(&tokens[end], "catch") &&
            !token_is(&tokens[at], "catch"))
            add_function(splitter, (Range){at, end}, brace);
        if (head == HEAD_CLASS || head == HEAD_NAMESPACE || head == HEAD_LINKAGE)
            split(splitter, (Range){brace + 1, end - 1});
        at = end;
    }
}

static bool is_balanced(const Code *view) {
    for (int i = 0; i < view->count; i++)
        if (view->tokens[i].partner < 0 &&
            (token_opens(&view->tokens[i]) || token_closes(&view->tokens[i])))
            return false;
    return true;
}

const Regions *regions_of(Project *project, File *file) {
    static const Regions none = {0};
    const Views *views = file_views(project, file);
    if (!views->count) return &none;
    if (file->regions) return file->regions;

    Arena *arena = &project->arena;
    file->regions = arena_new(arena, Regions, 1);
    Splitter splitter = {.arena = arena, .regions = file->regions};
    for (size_t i = 0; i < views->count; i++) {
        const Code *view = views->items[i];
        Region outline = {.file = file, .view = i, .tokens = {0, view->count}, .is_outline = true};
        splitter.outline = arena_keep(arena, outline);
        splitter.tokens = view->tokens;
        splitter.is_lost = !is_balanced(view);

        array_push(arena, &file->regions->all, splitter.outline);
        split(&splitter, outline.tokens);
    }
    arena_free(&splitter.scratch);
    return file->regions;
}

Tokens region_tokens(Arena *arena, const Region *region) {
    const Views *views = unit_views(region->file->unit, !region->file->sees_cuda);
    if (!views->count) return (Tokens){0};

    Token *all = views->items[region->view]->tokens;
    size_t count = (size_t)(region->tokens.end - region->tokens.begin);
    if (!region->bodies.count) return (Tokens){all + region->tokens.begin, count, count};

    Tokens kept = {0};
    array_each (body, &region->bodies) count -= (size_t)(body->end - body->begin - 1);
    array_reserve(arena, &kept, count + region->bodies.count);

    // A body becomes `{;}`, which no initializer looks like.
    int at = 0;
    array_each (body, &region->bodies) {
        for (; at <= body->begin; at++) array_push(arena, &kept, all[at]);
        array_last(&kept)->is_elided = true;

        Token semicolon = all[body->end];
        semicolon.text = text_of(";");
        semicolon.mark = ';';
        array_push(arena, &kept, semicolon);
        at = body->end;
    }
    for (; at < region->tokens.end; at++) array_push(arena, &kept, all[at]);
    return kept;
}
