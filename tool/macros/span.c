// Climbs from the two ends of a range to the span that holds both.
#include "macros/span.h"

static int depth_of(const Span *span) {
    return span ? span->depth : 0;
}

Location span_locate(const Code *code, Range range) {
    const Token *first = &code->tokens[range.begin];
    const Token *last = &code->tokens[range.end - 1];
    Spelling left = token_spelling(first);
    Spelling right = token_spelling(last);
    bool is_exact = true;

    const Span *a = first->span;
    const Span *b = last->span;
    while (a != b) {
        if (depth_of(a) >= depth_of(b)) {
            left = a->spelling;
            is_exact &= a->tokens.begin == range.begin;
            a = a->parent;
        } else {
            right = b->spelling;
            is_exact &= b->tokens.end == range.end;
            b = b->parent;
        }
    }

    // A macro that was named by another takes its arguments from further out.
    if (left.home == right.home && left.begin < right.end)
        return (Location){{left.home, left.begin, right.end}, a, is_exact};
    if (!a) return (Location){left, NULL, false};

    Location outer = span_location(a);
    outer.is_exact &= a->tokens.begin == range.begin && a->tokens.end == range.end;
    return outer;
}

Location span_location(const Span *span) {
    bool is_exact = true;
    for (; span->is_broken && span->parent; span = span->parent)
        is_exact &= span->parent->tokens.begin == span->tokens.begin &&
                    span->parent->tokens.end == span->tokens.end;
    return (Location){span->spelling, span->parent, is_exact && !span->is_broken};
}
