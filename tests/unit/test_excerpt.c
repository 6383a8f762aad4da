// A part of a file, lexed again, has the tokens that it had.
#include "sample.h"

static const char *difference(const char *text) {
    Sample sample = sample_of(text);
    const Code *view = sample.unit->views.items[0];
    Excerpt excerpt = excerpt_of(&test_arena, view->tokens, (Range){0, view->count});
    Tokens again =
        excerpt_read(&test_arena, &sample.project->symbols, &excerpt, sample.source.text);
    if (again.count != (size_t)view->count) return "count";

    for (int i = 0; i < view->count; i++) {
        const Token *a = &view->tokens[i];
        const Token *b = &again.items[i];
        if (!text_equal(a->text, b->text) || a->begin != b->begin || a->kind != b->kind ||
            a->arm != b->arm || a->starts_line != b->starts_line ||
            a->after_openmp != b->after_openmp)
            return format("token %d", i);
    }
    return "";
}

ROWS(it_has_the_same_tokens, difference,
     {
         {"void f() { cudaFree(p); /* a */ g(\"}\"); } // b", ""},
         {"void f() {\n#if A\ncudaFree(p);\n#else\ng();\n#endif\n}", ""},
         {"void f() { cudaFree(\n#if A\np\n#else\nq\n#endif\n); }", ""},
         {"void f() {\n#pragma omp parallel\n{ cuda\\\nFree(p); }\n#if 0\n'\n#endif\n}", ""},
     })

Suite *excerpt_suite(void) {
    return SUITE_OF("excerpt", it_has_the_same_tokens);
}
