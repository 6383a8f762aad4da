// Tells definitions from expressions by their shape alone.
#include "syntax/head.h"

#include "syntax/expression.h"

bool is_attribute(const Token *token) {
    return token->symbol &&
           token_among(token, "__attribute__ __declspec __launch_bounds__ __align__ alignas "
                              "__cluster_dims__ __maxnreg__ _Pragma __pragma requires");
}

// lambda: '[' captures ']' (word | '(' ... ')' | trailing return type)* '{'
int lambda_start(const Token *tokens, int brace, int limit) {
    int angles = 0;
    for (int i = brace - 1, steps = 0; i >= limit && steps < 64; i--, steps++) {
        const Token *token = &tokens[i];
        if (token->mark == ']' && token->partner >= limit) {
            int open = token->partner;
            const Token *before = &tokens[open - 1];
            bool subscript = open > limit && ends_operand(before) && !token_is(before, "return");
            return subscript || tokens[open + 1].mark == '[' ? -1 : open;
        }
        angles += (token->mark == '>') - (token->mark == '<');
        if (token->mark == ')' && token->partner >= 0)
            i = token->partner;
        else if (token->kind == TOKEN_MARK && !token_among(token, "-> :: < > * & &&") &&
                 !(token->mark == ',' && angles > 0))
            return -1;
    }
    return -1;
}

static int qualified_begin(const Token *tokens, int name, int limit) {
    return operand_begin(tokens, name - (name > limit && tokens[name - 1].mark == '~'), limit);
}

Declarator declarator_of(const Token *tokens, Range head) {
    Declarator found = {-1, -1, -1};
    for (int i = head.begin; i < head.end && tokens[i].mark != '=' && tokens[i].mark != ':';) {
        int next = skip_item(tokens, i);
        bool is_operator = token_is(&tokens[i], "operator");
        if (is_operator)
            next = find_mark(tokens, (Range){token_skip(tokens, i + 1), head.end}, '(');
        if (next < head.end && tokens[next].mark == '(' && tokens[next].partner > next &&
            (is_operator || (tokens[i].kind == TOKEN_NAME && !is_attribute(&tokens[i])))) {
            found = (Declarator){qualified_begin(tokens, i, head.begin), i, next};
            if (!text_is_capitals(tokens[i].text) || tokens[i - 1].mark == '~')
                break; // else it may be a macro before the name
        }
        i = next;
    }
    return found;
}

int body_parameters(const Body *body) {
    const Token *tokens = body->code->tokens;
    if (body->kind == BODY_FUNCTION) return declarator_of(tokens, body->head).open;
    if (body->kind != BODY_LAMBDA) return -1;

    int open = token_skip(tokens, body->head.begin);
    return tokens[open].mark == '(' && tokens[open].partner > open ? open : -1;
}

bool holds_parameters(const Token *tokens, int open) {
    const Token *first = &tokens[open + 1];
    if (first->kind == TOKEN_KEYWORD)
        return first[1].mark != '(' && first[1].mark != '<' &&
               !token_among(first, "nullptr this true false sizeof new");
    int after = skip_item(tokens, open + 1);
    if (first->kind != TOKEN_NAME) return false;
    return tokens[after].kind == TOKEN_NAME || tokens[after].mark == '*' ||
           tokens[after].mark == '&';
}

// What has been passed on the way to a brace.
typedef struct {
    bool is_expression; // `=`, `return`, `enum`: any brace belongs to the statement
    bool is_namespace, is_class, has_parameters;
} Clues;

static void note_clue(Clues *clues, const Token *tokens, int index, int begin) {
    const Token *token = &tokens[index];
    bool after_operator = index > begin && token_is(&token[-1], "operator");
    clues->is_expression |= token->mark == '=' && !after_operator;
    if (token->mark == '(') {
        // `struct ALIGNED(16) Name {` is no function, and `struct Name *make() {` is.
        bool decorates = is_attribute(&token[-1]) || token_is(&token[-1], "decltype") ||
                         token_among(&token[-2], "struct class union");
        clues->has_parameters |= !decorates;
    }
    if (token->kind != TOKEN_KEYWORD) return;
    clues->is_expression |= index == begin && token_among(token, "return throw");
    clues->is_namespace |= token_is(token, "namespace");
    if (token_among(token, "struct class union enum") && !token_is(&token[-1], "enum")) {
        clues->is_class = true;
        clues->has_parameters = false; // they were a macro's
    }
}

static HeadKind head_kind(const Clues *clues, const Token *tokens, int begin, int brace) {
    const Token *before = &tokens[brace - 1];
    if (clues->is_namespace) return HEAD_NAMESPACE;
    if (before->kind == TOKEN_LITERAL && token_is(&before[-1], "extern")) return HEAD_LINKAGE;
    if (clues->is_expression || lambda_start(tokens, brace, begin) >= 0) return HEAD_NONE;
    if (clues->is_class && !clues->has_parameters) return HEAD_CLASS;
    const Token *after = &tokens[token_skip(tokens, brace)];
    bool initializes = before->mark != ')' && !tokens[brace].holds_statements &&
                       tokens[brace].partner >= 0 && after->kind == TOKEN_MARK &&
                       !token_among(after, "} ~ [ ::");
    if (initializes) return HEAD_NONE;
    return clues->has_parameters ? HEAD_FUNCTION : HEAD_MACRO;
}

int simple_end(const Token *tokens, Range range, HeadKind *head) {
    Clues clues = {0};
    *head = HEAD_NONE;
    int i = range.begin;
    for (; i < range.end; i = skip_item(tokens, i)) {
        const Token *token = &tokens[i];
        if (i > range.begin) {
            if (token->mark == ';' || token->mark == '}' || token->kind == TOKEN_ARM_OPEN ||
                is_control_keyword(token))
                break;
            // After a head, `try` is a function's; after a bare macro it starts a statement.
            if (token_is(token, "try") && !clues.has_parameters) break;
            if (token->mark == '{') *head = head_kind(&clues, tokens, range.begin, i);
            if (*head != HEAD_NONE) break;
        }
        note_clue(&clues, tokens, i, range.begin);
    }
    return i < range.end ? i : range.end;
}
