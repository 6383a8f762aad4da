// Chooses the arms of each view.
#include "syntax/view.h"

static bool ends_statement(const Token *code, int index) {
    if (index < 0 || code[index].mark == ';' || code[index].mark == '{' || code[index].mark == '}')
        return true;
    return code[index].mark == ':' && index >= 2 &&
           (token_among(&code[index - 1], "default public private protected") ||
            token_is(&code[index - 2], "case"));
}

static bool continues_statement(const Layout *layout, int index) {
    return index < (int)layout->code.count && token_among(&layout->code.items[index], "else catch");
}

// The change of bracket depth over some tokens, and the lowest depth on the way.
typedef struct {
    int change, lowest;
} Balance;

static void add_balance(Balance *sum, Balance more) {
    if (sum->change + more.lowest < sum->lowest) sum->lowest = sum->change + more.lowest;
    sum->change += more.change;
}

static void count_brackets(Balance *sum, const Token *code, int begin, int end) {
    for (int i = begin; i < end; i++) {
        int change = token_opens(&code[i]) - token_closes(&code[i]);
        add_balance(sum, (Balance){change, change});
    }
}

// Decides which conditionals inside the arm are whole. `before` is the token before the arm.
static Balance find_whole(const Layout *layout, const Arm *outer, int before) {
    const Token *code = layout->code.items;
    Balance sum = {0};
    int at = outer->tokens.begin;
    for (Conditional *each = outer->children; each; each = each->next) {
        count_brackets(&sum, code, at, each->tokens.begin);
        at = each->tokens.end;
        int previous = each->tokens.begin > outer->tokens.begin ? each->tokens.begin - 1 : before;
        each->whole = ends_statement(code, previous) && !continues_statement(layout, at);
        bool counted = false;
        for (const Arm *arm = each->first; arm; arm = arm->next) {
            if (arm->dead) continue;
            Balance inside = find_whole(layout, arm, previous);
            if (!counted) add_balance(&sum, inside);
            counted = true;
            if (arm->tokens.begin < arm->tokens.end)
                each->whole &= !inside.change && !inside.lowest &&
                               ends_statement(code, arm->tokens.end - 1) &&
                               !continues_statement(layout, arm->tokens.begin);
        }
    }
    count_brackets(&sum, code, at, outer->tokens.end);
    return sum;
}

typedef struct {
    Arena *arena;
    const Layout *layout;
    const Arm *target; // an arm that this view must hold
    Map facts;         // from a subject to what the first choice that tests it says
    Tokens tokens;
} Builder;

static const void *subject_of(const Condition *fact) {
    return fact->test->subject ? (const void *)fact->test->subject : fact->test;
}

static void assume(Builder *builder, const Arm *arm) {
    for (const Condition *fact = arm->condition; fact; fact = fact->outer) {
        const void *subject = subject_of(fact);
        const Condition **known =
            map_entry(builder->arena, &builder->facts, MAP_KEY(subject), const Condition *);
        if (!*known) *known = fact;
    }
}

static bool is_possible(const Builder *builder, const Arm *arm) {
    for (const Condition *fact = arm->condition; fact; fact = fact->outer) {
        const void *subject = subject_of(fact);
        const Condition **known = (const Condition **)map_get(&builder->facts, MAP_KEY(subject));
        if (known && (*known)->holds != fact->holds) return false;
    }
    return true;
}

// Choices agree with each other, so that a brace opened under `#ifdef X` is closed under it too.
static Arm *choose_arm(const Builder *builder, const Conditional *conditional) {
    Arm *best = NULL;
    int best_score = -1;
    for (Arm *arm = conditional->first; arm; arm = arm->next) {
        if (arm->dead) continue;
        int score =
            (4 * arm_encloses(arm, builder->target)) + (2 * is_possible(builder, arm)) + !arm->seen;
        if (score > best_score) {
            best = arm;
            best_score = score;
        }
    }
    return best;
}

static void add_tokens(Builder *builder, int begin, int end) {
    for (int i = begin; i < end; i++)
        array_push(builder->arena, &builder->tokens, builder->layout->code.items[i]);
}

static void add_marker(Builder *builder, TokenKind kind, const Arm *arm) {
    uint32_t offset = array_last(&builder->tokens)->end;
    array_push(builder->arena, &builder->tokens,
               (Token){.kind = (uint8_t)kind,
                       .text = {"", 0},
                       .begin = offset,
                       .end = offset,
                       .after_directive = true,
                       .arm = arm});
}

static void add_arm(Builder *builder, Arm *outer) {
    outer->seen = true;
    int at = outer->tokens.begin;
    for (const Conditional *each = outer->children; each; each = each->next) {
        add_tokens(builder, at, each->tokens.begin);
        at = each->tokens.end;
        if (each->tokens.begin == at) continue;
        Arm *chosen = choose_arm(builder, each);
        if (!each->whole || chosen->certain) {
            assume(builder, chosen);
            add_arm(builder, chosen);
            continue;
        }
        for (Arm *arm = each->first; arm; arm = arm->next) {
            if (arm->dead) continue;
            add_marker(builder, TOKEN_ARM_OPEN, arm);
            add_arm(builder, arm);
            add_marker(builder, TOKEN_ARM_CLOSE, arm);
        }
    }
    add_tokens(builder, at, outer->tokens.end);
}

static bool is_wanted(const Arm *arm) {
    const Conditional *conditional = arm->conditional;
    return !arm->seen && !arm->dead &&
           (!conditional || conditional->tokens.begin < conditional->tokens.end);
}

// Whether one view can hold every arm.
static bool is_plain(const Layout *layout) {
    array_each (arm, &layout->arms) {
        const Conditional *conditional = (*arm)->conditional;
        if (conditional && conditional->tokens.begin < conditional->tokens.end &&
            !conditional->whole && conditional->first != layout->guard)
            return false;
    }
    return true;
}

// The only view of a file takes the place of its code tokens.
static Code *make_view(Arena *arena, Layout *layout, const Arm *target, bool is_only) {
    size_t markers = 2 * layout->arms.count;
    Builder builder = {.arena = arena, .layout = layout, .target = target};
    builder.tokens = is_only ? code_start_within(arena, &layout->code, markers)
                             : code_start(arena, layout->code.count + markers);
    assume(&builder, target);
    add_arm(&builder, layout->arms.items[0]);

    Code *view = code_make(arena, builder.tokens);
    if (is_only) layout->code = (Tokens){view->tokens, (size_t)view->count, (size_t)view->count};
    return view;
}

Views views_make(Arena *arena, Layout *layout, bool first_only) {
    find_whole(layout, layout->arms.items[0], -1);
    bool is_only = first_only || is_plain(layout);
    Views views = {0};

    array_each (each, &layout->arms) {
        const Arm *arm = *each;
        if (!is_wanted(arm) || (is_only && views.count)) continue;

        if (views.count < VIEW_LIMIT) {
            array_push(arena, &views, make_view(arena, layout, arm, is_only));
        } else if (arm->tokens.begin < arm->tokens.end) {
            const Token *code = layout->code.items;
            array_push(arena, &layout->flaws,
                       (Flaw){code[arm->tokens.begin].begin, code[arm->tokens.end - 1].end,
                              "too many #if arms here split a statement or leave a brace open"});
        }
    }
    return views;
}
