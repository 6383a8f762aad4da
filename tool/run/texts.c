// `cufix explain` and `cufix header`.
#include "run/texts.h"

#include "input/spelling.h"
#include "report/rule_page.h"
#include "run/header_copy.h"

static bool is_valid(Console *console, const char *what, Strings valid, const char *word) {
    if (spelling_find(&valid, word) < valid.count) return true;
    console_error(console, "%s", spelling_complaint(console->arena, what, &valid, word));
    return false;
}

int texts_explain(Arena *arena, Console *console, const Options *options) {
    if (!options->operands.count) {
        for (int rule = 0; rule < RULE_COUNT; rule++)
            printf("%-20s%s\n", rule_name((Rule)rule), rule_page(arena, (Rule)rule).summary);
        return STATUS_CLEAN;
    }
    const char *name = options->operands.items[0];
    if (!is_valid(console, "rule", rule_names(arena), name)) return STATUS_TROUBLE;
    (void)fputs(rule_page(arena, rule_named(text_of(name))).markdown, stdout);
    return STATUS_CLEAN;
}

int texts_header(Arena *arena, Console *console, const Options *options) {
    const char *name = options->operands.count ? options->operands.items[0] : "cufix.h";
    if (!is_valid(console, "header", spelling_words(arena, "cufix.h cufix.hpp"), name))
        return STATUS_TROUBLE;
    (void)fputs(header_copy_text(arena, name), stdout);
    return STATUS_CLEAN;
}
