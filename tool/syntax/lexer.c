// Joins continued lines, then cuts the text into C++'s preprocessing tokens.
#include "syntax/lexer.h"

#include "base/bytes.h"
#include "base/shift_jis.h"

// A backslash-newline that has been taken out.
typedef struct {
    size_t at;      // in the joined text
    size_t removed; // bytes, by this one and all before it
} Splice;

typedef struct {
    Text text;    // joined
    size_t start; // where that starts in the file
    Array(Splice) splices;
    size_t passed; // splices
} Lexer;

static Lexer join_lines(Arena *arena, Text text) {
    Lexer lexer = {.text = text_without_splices(arena, text)};
    size_t removed = 0;
    for (size_t at = find_byte(text, 0, '\\'); at < text.length;
         at = find_byte(text, at + 1, '\\')) {
        size_t length = splice_length(text, at);
        if (length) array_push(arena, &lexer.splices, (Splice){at - removed, removed + length});
        removed += length;
    }
    return lexer;
}

// Where a byte of the joined text stands in the file. Calls must come in rising order.
static uint32_t offset_in_file(Lexer *lexer, size_t at) {
    while (lexer->passed < lexer->splices.count && lexer->splices.items[lexer->passed].at <= at)
        lexer->passed++;
    size_t removed = lexer->passed ? lexer->splices.items[lexer->passed - 1].removed : 0;
    return (uint32_t)(lexer->start + at + removed);
}

static bool is_line_end(char byte) {
    return byte == '\n' || byte == '\r';
}

static bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

// A byte-order mark, or a no-break, zero-width or ideographic space, as pasted text has them.
static size_t wide_space_length(Text text, size_t at) {
    static const char *const spaces[] = {"\xEF\xBB\xBF", "\xC2\xA0", "\xE2\x80\x8B",
                                         "\xE3\x80\x80"};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (text_starts_with(text_slice(text, at, text.length), spaces[i]))
            return strlen(spaces[i]);
    return 0;
}

// The `\u` of `caf\u00e9`, whose digits are name bytes anyway.
static bool starts_universal_character(Text text, size_t at) {
    char letter = byte_at(text, at + 1);
    return byte_at(text, at) == '\\' && (letter == 'u' || letter == 'U');
}

// A byte outside ASCII is part of a name only within a UTF-8 sequence.
static size_t name_end(Text text, size_t at) {
    for (;;) {
        while (at < text.length && is_ascii_name_byte(text.bytes[at])) at++;
        size_t sequence = starts_universal_character(text, at) ? 2 : utf8_length(text, at);
        if (!sequence || wide_space_length(text, at)) return at;
        at += sequence;
    }
}

// number: DIGIT (NAME_BYTE | '.' | "'" NAME_BYTE | EXPONENT_LETTER SIGN)*
static size_t number_end(Text text, size_t at) {
    for (at++;; at++) {
        char byte = byte_at(text, at);
        bool is_sign = (byte == '+' || byte == '-') && strchr("eEpP", text.bytes[at - 1]);
        bool is_separator = byte == '\'' && is_ascii_name_byte(byte_at(text, at + 1));
        if (!is_ascii_name_byte(byte) && byte != '.' && !is_sign && !is_separator) return at;
    }
}

// One that is not closed ends with its line.
static size_t quoted_end(Text text, size_t at) {
    char quote = text.bytes[at];
    for (at++; at < text.length && !is_line_end(text.bytes[at]); at++) {
        if (text.bytes[at] == quote) return at + 1;
        if (text.bytes[at] == '\\' && at + 1 < text.length) at++;
    }
    return at;
}

// raw: '"' DELIMITER '(' ... ')' DELIMITER '"'
static size_t raw_string_end(Text text, size_t quote) {
    enum { LONGEST_DELIMITER = 16 };
    char closer[LONGEST_DELIMITER + sizeof ")\""] = ")";
    size_t length = 1;
    for (size_t at = quote + 1; byte_at(text, at) != '('; at++) {
        if (length > LONGEST_DELIMITER || byte_at(text, at) <= ' ') return quoted_end(text, quote);
        closer[length++] = text.bytes[at];
    }
    closer[length] = '"';

    size_t close = find_bytes(text, quote + length + 1, closer);
    return close < text.length ? close + length + 1 : text.length;
}

static size_t mark_length(Text text, size_t at) {
    char first = text.bytes[at];
    char second = byte_at(text, at + 1);
    char third = byte_at(text, at + 2);
    switch (first) {
    case '<':
    case '>':
        if (second == first) return third == '=' ? 3 : 1;
        return 1U + (second == '=');
    case '-':
        if (second == '>') return third == '*' ? 3 : 2;
        return second == '-' || second == '=' ? 2 : 1;
    case '+':
    case '&':
    case '|': return second == first || second == '=' ? 2 : 1;
    case '*':
    case '/':
    case '%':
    case '^':
    case '!':
    case '=': return 1U + (second == '=');
    case ':':
    case '#': return 1U + (second == first);
    case '.':
        if (second == '.' && third == '.') return 3;
        return second == '*' ? 2 : 1;
    default: return 1;
    }
}

// Gives the kind of the token that starts here, and returns its end.
static size_t scan(Text text, size_t at, uint8_t *kind) {
    char first = text.bytes[at];
    *kind = TOKEN_LITERAL;
    if (is_digit(first) || (first == '.' && is_digit(byte_at(text, at + 1))))
        return number_end(text, at);
    if (first == '"' || first == '\'') return quoted_end(text, at);

    size_t end = is_name_byte(first) ? name_end(text, at) : at;
    if (end > at) {
        Text name = text_slice(text, at, end);
        char next = byte_at(text, end);
        if (next == '"' && text_among(name, "R LR uR UR u8R")) return raw_string_end(text, end);
        if ((next == '"' || next == '\'') && text_among(name, "L u U u8"))
            return quoted_end(text, end);
        *kind = TOKEN_NAME;
        return end;
    }

    end = skip_comment(text, at);
    *kind = end > at ? TOKEN_COMMENT : TOKEN_MARK;
    if (end == at) return at + mark_length(text, at);
    return end < text.length ? end : text.length;
}

static void classify_name(SymbolTable *table, Token *token) {
    static const char *const operators[][2] = {
        {"and", "&&"}, {"or", "||"}, {"not", "!"}, {"not_eq", "!="}};
    for (size_t i = 0; i < COUNT_OF(operators); i++) {
        if (token->text.bytes[0] != operators[i][0][0] || !token_is(token, operators[i][0]))
            continue;
        token->text = text_of(operators[i][1]);
        token->kind = TOKEN_MARK;
        return;
    }

    token->symbol = symbol_of(table, token->text);
    if (token->symbol->is_keyword) token->kind = TOKEN_KEYWORD;
}

// The white space before a token.
typedef struct {
    size_t end;
    bool has_line_end;
} Gap;

static Gap gap_at(Text text, size_t at) {
    bool has_line_end = false;
    while (at < text.length) {
        char byte = text.bytes[at];
        size_t length = is_space_byte(byte) || !byte;
        if ((unsigned char)byte > 127) length = wide_space_length(text, at);
        if (!length) break;

        has_line_end |= is_line_end(byte);
        at += length;
    }
    return (Gap){at, has_line_end};
}

// Each token is made where it will stay: copying one costs as much as reading it.
static void add_tokens(Arena *arena, SymbolTable *table, Lexer lexer, bool with_comments,
                       Tokens *tokens) {
    bool line_is_empty = true;
    bool after_comment = false;
    for (size_t at = 0;;) {
        Gap gap = gap_at(lexer.text, at);
        if (gap.end >= lexer.text.length) return;

        size_t splices_before = lexer.passed;
        array_push(arena, tokens, (Token){.partner = -1, .parent = -1});
        Token *token = array_last(tokens);
        token->begin = offset_in_file(&lexer, gap.end);
        token->starts_line = line_is_empty || gap.has_line_end;
        token->after_line_end = gap.has_line_end || lexer.passed > splices_before;
        token->after_space = after_comment || gap.end > at;

        at = scan(lexer.text, gap.end, &token->kind);
        token->end = offset_in_file(&lexer, at - 1) + 1;
        token->text = text_slice(lexer.text, gap.end, at);
        if (token->kind == TOKEN_NAME) classify_name(table, token);
        if (token->kind == TOKEN_MARK && token->text.length == 1)
            token->mark = token->text.bytes[0];

        after_comment = token->kind == TOKEN_COMMENT;
        line_is_empty = after_comment && token->starts_line;
        if (after_comment && !with_comments) tokens->count--;
    }
}

Tokens lex(Arena *arena, SymbolTable *table, Text text) {
    // Growing would hold a large file's tokens twice, while room that is not used costs it nothing.
    enum { LARGE_FILE = 512 * 1024, SPARE_TOKENS = 16, WORTH_FREEING = 128 };
    size_t bytes_per_token = text.length > LARGE_FILE ? 1 : 3;
    Lexer lexer = join_lines(arena, shift_jis_hide_backslashes(arena, text));
    Tokens tokens = {0};
    array_reserve(arena, &tokens, (text.length / bytes_per_token) + SPARE_TOKENS);

    add_tokens(arena, table, lexer, true, &tokens);
    if (tokens.capacity > tokens.count + SPARE_TOKENS + WORTH_FREEING) {
        tokens.capacity = tokens.count + SPARE_TOKENS;
        tokens.items = arena_shrink(arena, tokens.items, tokens.capacity * sizeof(Token));
    }
    return tokens;
}

void lex_part(Arena *arena, SymbolTable *table, Text text, uint32_t begin, Tokens *tokens) {
    Lexer lexer = join_lines(arena, text_slice(text, begin, text.length));
    lexer.start = begin;
    add_tokens(arena, table, lexer, false, tokens);
}
