// Raw tokens from libclang, without a parse.
#include "clang/tokenize.h"

#include "base/bytes.h"
#include "clang/session.h"
#include "clang/trail.h"

// clang_tokenize needs a translation unit. To the parser, a copy that starts like this is one raw
// string that never ends, so no directive or macro of the file runs. Tokenizing starts after it.
static const char OPENING[] = "R\"cufix_raw_tokens(\n";
enum { OPENING_LENGTH = sizeof OPENING - 1 };

// The length of the backslash-newline at `at`, or 0.
static size_t splice_length(Text text, size_t at) {
    if (text.bytes[at] != '\\') return 0;
    size_t end = at + 1;
    while (end < text.length && (text.bytes[end] == ' ' || text.bytes[end] == '\t')) end++;
    size_t line_end = end;
    if (end < text.length && text.bytes[end] == '\r') end++;
    if (end < text.length && text.bytes[end] == '\n') end++;
    return end > line_end ? end - at : 0;
}

static Text without_splices(Arena *arena, Text text) {
    if (text.length < 2 || !memchr(text.bytes, '\\', text.length)) return text;
    char *bytes = arena_alloc(arena, text.length + 1);
    size_t length = 0;
    for (size_t i = 0; i < text.length;) {
        size_t splice = splice_length(text, i);
        if (!splice) bytes[length++] = text.bytes[i];
        i += splice ? splice : 1;
    }
    return (Text){bytes, length};
}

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
    token.text = without_splices(reader->arena, text_slice(reader->text, reader->at, end));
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
static Lexemes lex(Arena *arena, CXTranslationUnit unit, CXFile file, Text text, size_t at) {
    enum { STRETCH = 32 * 1024 };
    Lexemes lexemes = {0};
    for (size_t stop = at; stop < text.length;) {
        stop = at + STRETCH < text.length ? at + STRETCH : text.length;
        CXSourceRange range =
            clang_getRange(clang_getLocationForOffset(unit, file, OPENING_LENGTH + (unsigned)at),
                           clang_getLocationForOffset(unit, file, OPENING_LENGTH + (unsigned)stop));
        CXToken *found = NULL;
        unsigned count = 0;
        clang_tokenize(unit, range, &found, &count);
        for (unsigned i = 0; i < count; i++) {
            TokenKind kind = kind_of(found[i]);
            at = plain_end(text, at, kind);
            if (!at)
                at = session_offset(clang_getRangeEnd(clang_getTokenExtent(unit, found[i]))) -
                     OPENING_LENGTH;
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

struct Tokenizer {
    Session session;
};

Tokenizer *tokenizer_open(Arena *arena) {
    return arena_new(arena, Tokenizer, 1);
}

void tokenizer_close(Tokenizer *tokenizer) {
    session_close(&tokenizer->session);
    tokenizer->session = (Session){0};
}

static CXTranslationUnit load(Tokenizer *tokenizer, struct CXUnsavedFile *file) {
    CXTranslationUnit unit = tokenizer->session.unit;
    if (unit && clang_reparseTranslationUnit(unit, 1, file, CXReparse_None) == 0) return unit;
    tokenizer_close(tokenizer);
    // A target without an operating system spares the search for a GCC installation. Every parse
    // declares the built-in functions and macros anew, so the fewer the better.
    const char *words[] = {"-std=c++17", "--target=wasm32", "-fno-builtin",
                           "-undef",     "-nostdinc",       "-w"};
    tokenizer->session = session_open(&(Strings){words, COUNT_OF(words), COUNT_OF(words)}, file, 1,
                                      CXTranslationUnit_SingleFileParse);
    return tokenizer->session.unit;
}

const char *tokenize(Tokenizer *tokenizer, Arena *arena, const Source *source, Tokens *tokens) {
    Arena scratch = {0};
    size_t length = OPENING_LENGTH + source->text.length;
    char *copy = arena_alloc(&scratch, length + 1);
    memcpy(stpcpy(copy, OPENING), source->text.bytes, source->text.length);
    trail_hide_backslashes(copy, length);

    struct CXUnsavedFile file = {"/cufix-tokens.cpp", copy, length};
    Tokenizer single = {0};
    CXTranslationUnit unit = load(tokenizer ? tokenizer : &single, &file);
    if (unit) {
        Reader reader = {arena, source->text, tokens, source->line_starts.items[0], true};
        Lexemes lexemes =
            lex(&scratch, unit, clang_getFile(unit, file.Filename), reader.text, reader.at);
        read_tokens(&reader, &lexemes);
    }
    tokenizer_close(&single);
    arena_free(&scratch);
    return unit ? NULL : "libclang could not tokenize it";
}
