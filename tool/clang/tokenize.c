// Raw tokens from libclang, without a parse.
#include "clang/tokenize.h"

#include "base/bytes.h"
#include "clang/buffer.h"

typedef struct {
    Arena *arena;
    Text text;
    Tokens *tokens;
    size_t at; // the end of the last token
    bool line_is_empty;
} Reader;

static void respell(Token *token) {
    static const char *const words[][2] = {
        {"and", "&&"}, {"or", "||"}, {"not", "!"}, {"not_eq", "!="}};
    for (size_t i = 0; i < COUNT_OF(words) && is_name_byte(token->text.bytes[0]); i++)
        if (token_is(token, words[i][0])) {
            token->text = text_of(words[i][1]);
            token->kind = TOKEN_MARK;
        }
}

static void add_token(Reader *reader, TokenKind kind, size_t end) {
    Token token = {.kind = (uint8_t)kind, .end = (uint32_t)end, .partner = -1, .parent = -1};
    while (reader->at < end) { // white space and splices before the token
        char byte = reader->text.bytes[reader->at];
        size_t splice = splice_length(reader->text, reader->at);
        if (!splice && !is_space_byte(byte)) break;
        reader->line_is_empty |= byte == '\n' || byte == '\r';
        token.after_line_end |= splice || byte == '\n' || byte == '\r';
        reader->at += splice ? splice : 1;
    }
    if (reader->at >= end) return;
    token.begin = (uint32_t)reader->at;
    token.text = text_without_splices(reader->arena, text_slice(reader->text, reader->at, end));
    token.starts_line = reader->line_is_empty;
    reader->at = end;
    if (kind != TOKEN_COMMENT) reader->line_is_empty = false;
    if (token_is(&token, "<<") || token_is(&token, ">>")) {
        token.text.length = 1;
        token.mark = token.text.bytes[0];
        token.end = token.begin + 1;
        array_push(reader->arena, reader->tokens, token);
        token.begin = (uint32_t)end - 1;
        token.end = (uint32_t)end;
        token.starts_line = token.after_line_end = false;
    }
    if (kind == TOKEN_KEYWORD || kind == TOKEN_MARK) respell(&token);
    if (token.kind == TOKEN_MARK && token.text.length == 1) token.mark = token.text.bytes[0];
    array_push(reader->arena, reader->tokens, token);
}

static TokenKind kind_of(CXToken token) {
    switch (clang_getTokenKind(token)) {
    case CXToken_Identifier: return TOKEN_NAME;
    case CXToken_Keyword: return TOKEN_KEYWORD;
    case CXToken_Literal: return TOKEN_LITERAL;
    case CXToken_Comment: return TOKEN_COMMENT;
    default: return TOKEN_MARK;
    }
}

// libclang finds a token's end by lexing it once more. For a plain name, and for a mark that starts
// no longer one, the bytes tell. Returns 0 for any other token.
static size_t plain_end(Text text, size_t at, TokenKind kind) {
    size_t begin = skip_spaces(text, at);
    char first = byte_at(text, begin);
    if (kind == TOKEN_MARK)
        return first == ';' || first == ',' || first == '(' || first == ')' || first == '[' ||
                       first == ']' || first == '{' || first == '}'
                   ? begin + 1
                   : 0;
    if (kind != TOKEN_NAME && kind != TOKEN_KEYWORD) return 0;
    size_t end = begin;
    for (; is_name_byte(byte_at(text, end)); end++)
        if (text.bytes[end] == '$' || (unsigned char)text.bytes[end] > 127) return 0;
    return end > begin && byte_at(text, end) != '\\' ? end : 0;
}

typedef struct {
    uint32_t end;
    TokenKind kind;
} Lexeme;
typedef Array(Lexeme) Lexemes;

// A stretch at a time, since libclang holds several copies of all the tokens that it is asked for.
static Lexemes lex(Arena *arena, Buffer buffer, Text text, size_t at) {
    CXTranslationUnit unit = buffer.unit;
    enum { STRETCH = 32 * 1024 };
    Lexemes lexemes = {0};
    for (size_t stop = at; stop < text.length;) {
        stop = at + STRETCH < text.length ? at + STRETCH : text.length;
        CXSourceRange range = clang_getRange(
            clang_getLocationForOffset(unit, buffer.file, buffer.start + (unsigned)at),
            clang_getLocationForOffset(unit, buffer.file, buffer.start + (unsigned)stop));
        CXToken *found = NULL;
        unsigned count = 0;
        clang_tokenize(unit, range, &found, &count);
        for (unsigned i = 0; i < count; i++) {
            TokenKind kind = kind_of(found[i]);
            at = plain_end(text, at, kind);
            if (!at)
                at = location_offset(clang_getRangeEnd(clang_getTokenExtent(unit, found[i]))) -
                     buffer.start;
            array_push(arena, &lexemes, (Lexeme){(uint32_t)at, kind});
        }
        clang_disposeTokens(unit, found, count);
        if (!count) break;
    }
    return lexemes;
}

static void read_tokens(Reader *reader, const Lexemes *lexemes) {
    // With room for the halves of "<<" and ">>".
    *reader->tokens = (Tokens){0};
    array_reserve(reader->arena, reader->tokens, lexemes->count + (lexemes->count / 16) + 16);
    array_each (lexeme, lexemes) add_token(reader, lexeme->kind, lexeme->end);
    add_token(reader, TOKEN_COMMENT, reader->text.length); // libclang drops an unclosed comment
}

// libclang's lexer calls itself for each, until its stack overflows.
static bool has_endless_splices(Text text) {
    enum { LIMIT = 2000 };
    for (size_t at = find_byte(text, 0, '\\'); at < text.length; at = find_byte(text, at + 1, '\\'))
        for (size_t count = 0; splice_length(text, at); count++) {
            if (count == LIMIT) return true;
            at += splice_length(text, at);
        }
    return false;
}

const char *tokenize(Tokenizer *tokenizer, Arena *arena, const Source *source, Tokens *tokens) {
    if (has_endless_splices(source->text))
        return "it passes the limit of 2,000 backslash-newlines in a row; remove them or exclude "
               "it";
    Arena scratch = {0};
    Tokenizer *used = tokenizer ? tokenizer : tokenizer_open(&scratch);
    Text text = source->text;
    if (!tokenizer_holds(used, text)) tokenizer_load(used, &(Texts){&text, 1, 1});
    Buffer buffer = tokenizer_buffer(used, text);
    if (buffer.file) {
        Reader reader = {arena, text, tokens, source->line_starts.items[0], true};
        Lexemes lexemes = lex(&scratch, buffer, text, reader.at);
        read_tokens(&reader, &lexemes);
    }
    if (!tokenizer) tokenizer_close(used);
    arena_free(&scratch);
    return buffer.file ? NULL : "libclang could not tokenize it";
}
