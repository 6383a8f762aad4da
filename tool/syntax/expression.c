// Calls, launches, operands and arguments.
#include "syntax/expression.h"

// Angle brackets are matched within this many tokens, so that a long run of `<` stays cheap.
enum { ANGLE_REACH = 512 };

bool opens_launch(const Token *tokens, int index) {
    const Token *token = &tokens[index];
    return token->mark == '<' && token[1].mark == '<' && token[2].mark == '<' &&
           token[-1].mark != '<' && !token_is(&token[-1], "operator");
}

static bool stops_angles(const Token *token) {
    return token->kind == TOKEN_NONE || token->mark == ';' || is_control_keyword(token);
}

int configuration_end(const Token *tokens, int open) {
    int fallback = -1;
    for (int i = open + 3;
         !stops_angles(&tokens[i]) && !token_closes(&tokens[i]) && !opens_launch(tokens, i);
         i = token_skip(tokens, i)) {
        if (tokens[i].mark != '>' || tokens[i + 1].mark != '>' || tokens[i + 2].mark != '>')
            continue;
        if (tokens[i + 3].mark == '(') return i + 3;
        fallback = i + 3; // in a macro, the arguments may stand elsewhere
    }
    return fallback;
}

// The token after the `>` that matches the `<` here, or -1.
static int angles_end(const Token *tokens, int open) {
    if (tokens[open].mark != '<' || tokens[open + 1].mark == '<') return -1;
    int depth = 0;
    for (int i = open, steps = 0; steps < ANGLE_REACH; i = token_skip(tokens, i), steps++) {
        if (stops_angles(&tokens[i]) || token_closes(&tokens[i]) || opens_launch(tokens, i)) break;
        if (tokens[i].mark == '{' && (tokens[i].holds_statements || tokens[i - 1].mark == ')'))
            break;
        if (tokens[i].mark == '<' && tokens[i + 1].mark == '<')
            i++; // a shift
        else
            depth += (tokens[i].mark == '<') - (tokens[i].mark == '>');
        if (depth == 0) return i + 1;
    }
    return -1;
}

// The `<` that matches the `>` here, or -1.
static int angles_begin(const Token *tokens, int close, int limit) {
    int depth = 0;
    for (int i = close; i >= limit && i > close - ANGLE_REACH; i--) {
        if (token_opens(&tokens[i]) || tokens[i].mark == ';') break;
        if (token_closes(&tokens[i]) && tokens[i].partner >= 0) i = tokens[i].partner;
        if (tokens[i].mark == '<' && tokens[i - 1].mark == '<')
            i--; // a shift
        else
            depth += (tokens[i].mark == '>') - (tokens[i].mark == '<');
        if (depth == 0) return i > limit ? i : -1;
    }
    return -1;
}

int skip_item(const Token *tokens, int index) {
    int end = -1;
    if (opens_launch(tokens, index))
        end = configuration_end(tokens, index);
    else if (tokens[index].kind == TOKEN_NAME || token_is(&tokens[index], "template"))
        end = angles_end(tokens, index + 1);
    return end >= 0 ? end : token_skip(tokens, index);
}

bool ends_operand(const Token *token) {
    return token->kind == TOKEN_NAME || token->kind == TOKEN_KEYWORD ||
           token->kind == TOKEN_LITERAL || token->mark == ')' || token->mark == ']' ||
           token->mark == '>';
}

bool ends_type(const Token *token) {
    return token->kind == TOKEN_NAME ||
           (token->kind == TOKEN_KEYWORD &&
            token_among(
                token,
                "auto bool char const double float int long short signed unsigned void volatile"));
}

static bool names_operand(const Token *token) {
    return token->kind == TOKEN_NAME ||
           (token->kind == TOKEN_KEYWORD &&
            (text_ends_with(token->text, "_cast") || token_among(token, "this decltype operator")));
}

// Whether a bracket after this token belongs to the same operand.
static bool takes_postfix(const Token *tokens, int index, int limit) {
    if (index < limit) return false;
    const Token *token = &tokens[index];
    if (token->mark == '>') return angles_begin(tokens, index, limit) >= 0;
    if (token->mark == ')' && token->partner >= 0 &&
        tokens[token->partner + 1].kind == TOKEN_KEYWORD && token->partner + 2 == index)
        return false; // a cast like `(void)`
    return names_operand(token) || token->mark == ')' || token->mark == ']';
}

int operand_begin(const Token *tokens, int index, int limit) {
    for (;;) {
        const Token *token = &tokens[index];
        int open = token->mark == '>' ? angles_begin(tokens, index, limit) : token->partner;
        if (open >= limit && open < index) {
            if (!takes_postfix(tokens, open - 1, limit)) return open;
            index = open - 1;
            continue;
        }
        int before = index - 1 - (index > limit && token_is(&token[-1], "template"));
        if (before < limit || !token_among(&tokens[before], ":: . ->")) return index;
        // Nothing but a name, template arguments or `decltype(...)` can qualify.
        bool global = token_is(&tokens[before], "::") &&
                      (tokens[before].after_line_end ? text_is_capitals(tokens[before - 1].text)
                                                     : tokens[before - 1].mark == ')') &&
                      !token_is(&tokens[tokens[before - 1].partner - 1], "decltype");
        bool braced = tokens[before - 1].mark == '}' && tokens[before - 1].partner >= limit;
        if (global || !(braced || takes_postfix(tokens, before - 1, limit))) return before;
        index = before - 1;
    }
}

Call call_at(const Code *code, int name) {
    const Token *tokens = code->tokens;
    Range whole = tokens[name].statement->range;
    Call call = {{operand_begin(tokens, name, whole.begin), name + 1}, name, -1, CALL_PLAIN};
    int before = name - 1 - token_is(&tokens[name - 1], "template");
    if (call.range.begin < name && !token_is(&tokens[before], "::"))
        call.form = CALL_MEMBER;
    else if (call.range.begin < name)
        call.form = call.range.begin == before ? CALL_GLOBAL : CALL_QUALIFIED;

    int open = skip_item(tokens, name);
    int outer = call.range.begin - 1; // `(cudaFree)(p)` and `(*cudaFree)(p)`
    outer -= tokens[outer].mark == '*' && outer - 1 == whole.begin; // after a type, it declares
    if (tokens[open].mark == ')' && tokens[open].partner == outer && outer >= whole.begin &&
        tokens[open + 1].mark == '(' && !takes_postfix(tokens, outer - 1, whole.begin) &&
        tokens[open + 1].partner >= 0) {
        call.range.begin = outer;
        open++;
    }
    if (open < whole.end && tokens[open].mark == '(' && tokens[open].partner > open) {
        call.open = open;
        call.range.end = tokens[open].partner + 1;
    }
    return call;
}

int callee_before(const Code *code, int open) {
    const Token *tokens = code->tokens;
    if (!tokens[open].statement) return -1;
    int limit = tokens[open].statement->range.begin;
    int before = open - 1;
    if (before < limit) return -1;
    if (tokens[before].mark == '>') {
        int angle = angles_begin(tokens, before, limit);
        return angle >= 0 ? angle - 1 : before;
    }
    if (tokens[before].kind == TOKEN_KEYWORD)
        return token_is(&tokens[before], "return") ? -1 : before;
    return takes_postfix(tokens, before, limit) ? before : -1;
}

int find_mark(const Token *tokens, Range range, char mark) {
    int i = range.begin;
    while (i < range.end && tokens[i].mark != mark) i = token_skip(tokens, i);
    return i < range.end ? i : range.end;
}

int argument_index(const Token *tokens, int open, int token) {
    int index = 0;
    for (int i = open + 1; i < token; i = token_skip(tokens, i)) index += tokens[i].mark == ',';
    return index;
}

int argument_count(const Token *tokens, int open) {
    int close = tokens[open].partner;
    return close == open + 1 ? 0 : argument_index(tokens, open, close) + 1;
}

Range argument_at(const Token *tokens, int open, int index) {
    Range rest = {open + 1, tokens[open].partner};
    for (; index > 0 && rest.begin < rest.end; index--)
        rest.begin = find_mark(tokens, rest, ',') + 1;
    if (rest.begin > rest.end) rest.begin = rest.end;
    return (Range){rest.begin, find_mark(tokens, rest, ',')};
}

int first_statement_argument(const Token *tokens, Range arguments) {
    int begin = arguments.begin;
    for (int i = begin; i < arguments.end && !stops_angles(&tokens[i]); i = skip_item(tokens, i))
        if (tokens[i].mark == ',') begin = i + 1;
    return begin;
}

Range without_parentheses(const Token *tokens, Range range) {
    while (range.begin < range.end && tokens[range.begin].mark == '(' &&
           tokens[range.begin].partner == range.end - 1)
        range = (Range){range.begin + 1, range.end - 1};
    return range;
}

Range without_casts(const Token *tokens, Range range) {
    for (;;) {
        range = without_parentheses(tokens, range);
        if (range.begin >= range.end) return range;
        int after = token_skip(tokens, range.begin);
        if (tokens[range.begin].kind == TOKEN_KEYWORD &&
            text_ends_with(tokens[range.begin].text, "_cast"))
            range.begin = find_mark(tokens, range, '(');
        else if (tokens[range.begin].mark == '(' && after < range.end)
            range.begin = after;
        else
            return range;
    }
}

bool token_is_null(const Token *token) {
    return token_among(token, "NULL nullptr 0");
}

bool range_has(const Token *tokens, Range range, const char *words) {
    for (int i = range.begin; i < range.end; i = token_skip(tokens, i))
        if (token_among(&tokens[i], words)) return true;
    return false;
}

bool same_tokens(const Token *tokens, Range a, Range b) {
    bool same = a.end - a.begin == b.end - b.begin;
    for (int i = 0; same && a.begin + i < a.end; i++)
        same = text_equal(tokens[a.begin + i].text, tokens[b.begin + i].text);
    return same;
}
