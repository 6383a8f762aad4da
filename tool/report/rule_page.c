// The rules' pages.
#include "report/rule_page.h"

#include "base/embedded.h"

RulePage rule_page(Arena *arena, Rule rule) {
    const char *page = embedded_file(arena_printf(arena, "docs/rules/%s.md", rule_name(rule)));
    if (!page) return (RulePage){arena_printf(arena, "# %s\n", rule_name(rule)), ""};

    const char *summary = page + strcspn(page, "\n");
    summary += strspn(summary, "\n");
    return (RulePage){page, arena_copy(arena, summary, strcspn(summary, "\n"))};
}
