// Bytes become tokens, whatever their encoding and whether or not they compile.
#include "sample.h"
#include "syntax/lexer.h"

static Tokens tokens_of(const char *text) {
    static SymbolTable symbols;
    if (!symbols.arena) symbols = symbol_table_make(&test_arena);
    return lex(&test_arena, &symbols, text_of(text));
}

static const char *texts(const char *text) {
    Tokens tokens = tokens_of(text);
    return spell(tokens.items, (Range){0, (int)tokens.count});
}

static const char *kinds(const char *text) {
    Tokens tokens = tokens_of(text);
    const char *found = "";
    array_each (token, &tokens)
        say(&found, bit_names(1U << token->kind, "none name keyword literal mark comment"));
    return found;
}

// ^ starts a logical line; + follows a line end that does not start one.
static const char *places(const char *text) {
    Tokens tokens = tokens_of(text);
    const char *found = "";
    array_each (token, &tokens) {
        const char *line = token->after_line_end ? "+" : "";
        say(&found, format("%s%u-%u", token->starts_line ? "^" : line, token->begin, token->end));
    }
    return found;
}

ROWS(nothing_is_preprocessed, texts,
     {
         {"", ""},
         {"#if 0\na\n#endif\n#error b", "# if 0 a # endif # error b"},
         {"#define a b\na", "# define a b a"},
         {"k<<<1,2>>>()", "k < < < 1 , 2 > > > ( )"},
         {"a$b c\\u00e9d e\xC3\xA9g;\\\n[[h]]u8'i'", "a$b c\\u00e9d e\xC3\xA9g ; [ [ h ] ] u8'i'"},
         {"k<< <1>> >(a>>=1)", "k < < < 1 > > > ( a >>= 1 )"},
         {"cuda\\\nFr\\\r\nee\\ \t\n(p)", "cudaFree ( p )"},
     })

START_TEST(a_long_text_gives_the_tokens_of_its_parts) {
    enum { TIMES = 4000 };
    static const char part[] = "name /* a; b */ \"c d\" >>= 1.5e+3 // e\n";
    char *text = arena_alloc(&test_arena, sizeof part * TIMES);
    for (size_t i = 0; i < TIMES; i++) memcpy(text + (i * strlen(part)), part, sizeof part);
    Tokens few = tokens_of(part);
    Tokens many = tokens_of(text);
    ck_assert_uint_eq(many.count, few.count * TIMES);
    size_t same = 0;
    for (size_t i = 0; i < many.count; i++)
        same += text_equal(many.items[i].text, few.items[i % few.count].text);
    ck_assert_uint_eq(same, many.count);
}
END_TEST

ROWS(literals_and_comments_hide_code, kinds,
     {
         {"if (a) 1'000 /* f(); */", "keyword mark name mark literal comment"},
         {"R\"x()\" f(); \n)x\" a", "literal name"},
         {"'\"' a \"\\\"//\" b", "literal name literal name"},
         {"// a \\\nf();\nb", "comment name"},
         {"a /* f();", "name comment"},
     })

ROWS(only_a_real_backslash_escapes, kinds,
     {
         {"\"\x95\\\" a", "literal name"}, // Shift-JIS
         {"// \x95\\\na", "comment name"},
         {"\"\xE9\\\" a", "literal name"}, // too little to tell the encoding by

         {"\"\xC4\x95\\\"\" a", "literal name"},                            // UTF-8
         {"\"\xC3\xBD\xC4\x95\\\" \"\x82\xA0\" a", "literal literal name"}, // after half-width kana
         {"\"\x82\xA0\xE9\\\" a", "literal name"},                          // a rarer kanji
         {"\"\xE9\\\" a\" b", "literal name"},                              // Latin-1
         {"\"\xC3\x89\\\" a\" b", "literal name"},                          // UTF-8
         {"// \xE8\xA1\x95\\\na", "comment"},
     })

ROWS(offsets_are_those_of_the_bytes, places,
     {
         {"\xEF\xBB\xBF#a", "^3-4 4-5"},
         {"a\r\nb\rc\n\f\td", "^0-1 ^3-4 ^5-6 ^9-10"},
         {"a \\\n b\\\nc", "^0-1 +5-9"},
         {"/**/ #", "^0-4 ^5-6"},
         {"a /*\n*/ #", "^0-1 2-7 8-9"},
         {"<\\\n<", "^0-1 +3-4"},
     })

// What one text leaves open must not reach the next.
ROWS(a_text_may_end_anywhere, texts,
     {
         {"a /* b", "a /* b"},
         {"c R\"(d", "c R\"(d"},
         {"e \\", "e \\"},
         {"#if 0\nf", "# if 0 f"},
         {")\";\n#include \"none\"\n", ") \"; # include \"none\""},
         {"g */ h )\" i", "g * / h ) \" i"},
     })

Suite *lexer_suite(void) {
    return SUITE_OF("lexer", nothing_is_preprocessed, a_long_text_gives_the_tokens_of_its_parts,
                    literals_and_comments_hide_code, only_a_real_backslash_escapes,
                    offsets_are_those_of_the_bytes, a_text_may_end_anywhere);
}
