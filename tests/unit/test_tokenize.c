// Bytes become tokens, whatever their encoding and whether or not they compile.
#include "sample.h"
#include "clang/tokenize.h"

static Tokens tokens_of(const char *text) {
    Source source = source_make(&test_arena, "/a.cu", text_of(text));
    Tokens tokens = {0};
    ck_assert_pstr_eq(tokenize(NULL, &test_arena, &source, &tokens), NULL);
    return tokens;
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
         {"<\\\n<", "^0-1 3-4"},
     })

START_TEST(a_kept_tokenizer_forgets_the_file_before) {
    Tokenizer *tokenizer = tokenizer_open(&test_arena);
    const char *files[] = {"a b c /* d", "", "e", "f g h i j k l m", "n"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        Source source = source_make(&test_arena, "/a.cu", text_of(files[i]));
        Tokens tokens = {0};
        ck_assert_pstr_eq(tokenize(tokenizer, &test_arena, &source, &tokens), NULL);
        ck_assert_str_eq(spell(tokens.items, (Range){0, (int)tokens.count}), files[i]);
    }
    tokenizer_close(tokenizer);
}
END_TEST

// What one text leaves open, or would have the preprocessor do, must not reach the next.
START_TEST(texts_that_are_loaded_together_give_their_own_tokens) {
    const char *files[] = {
        "a /* b", "c R\"(d", "e \\", "", "#if 0\nf", ")\";\n#include \"none\"\n", "g */ h )\" i"};
    Texts all = {0};
    for (size_t round = 0; round < 4; round++) // more than the errors at which clang gives up
        for (size_t i = 0; i < COUNT_OF(files); i++)
            array_push(&test_arena, &all, text_of(format("r%zu %s", round, files[i])));
    Tokenizer *tokenizer = tokenizer_open(&test_arena);
    tokenizer_load(tokenizer, &all);
    array_each (text, &all) {
        ck_assert(tokenizer_holds(tokenizer, *text));
        Source source = source_make(&test_arena, "/a.cu", *text);
        Tokens tokens = {0};
        ck_assert_pstr_eq(tokenize(tokenizer, &test_arena, &source, &tokens), NULL);
        ck_assert_str_eq(spell(tokens.items, (Range){0, (int)tokens.count}), texts(text->bytes));
    }
    ck_assert(!tokenizer_holds(tokenizer, text_of("r0")));
    tokenizer_close(tokenizer);
}
END_TEST

Suite *tokenize_suite(void) {
    return SUITE_OF("tokenize", a_kept_tokenizer_forgets_the_file_before,
                    texts_that_are_loaded_together_give_their_own_tokens, nothing_is_preprocessed,
                    literals_and_comments_hide_code, only_a_real_backslash_escapes,
                    offsets_are_those_of_the_bytes, a_long_text_gives_the_tokens_of_its_parts);
}
