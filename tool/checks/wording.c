// Each guess is a list of parts of words.
#include "checks/wording.h"

#include <strings.h>

bool wording_has(Text text, const char *parts) {
    for (;;) {
        size_t length = strcspn(parts, "|");
        for (size_t i = 0; i + length <= text.length; i++)
            if ((text.bytes[i] | ' ') == (*parts | ' ') &&
                strncasecmp(text.bytes + i, parts, length) == 0)
                return true;

        parts = strchr(parts, '|');
        if (!parts) return false;
        parts++;
    }
}

unsigned wording_of_token(const Token *token) {
    static const struct {
        unsigned says;
        const char *parts;
    } rows[] = {
        {SAYS_FAILED, "fail|cannot|can't|can not|could not|couldn't|unable|out of memory|not "
                      "enough|insufficient"},
        {SAYS_ERROR, "error|fatal"},
        {SAYS_EXPECTED, "expect|should|succe|no error|without|passed|accepted|not fail|n't "
                        "fail|already|recovered|despite|no fail"},
        {SAYS_GOING_ON, "warn|fall|continu|ignor|skip|instead|using|retry|disabl"},
    };

    if (token->kind == TOKEN_NAME && token_is(token, "perror")) return SAYS_FAILED;
    if (token->kind == TOKEN_NAME && token_among(token, "stderr cerr")) return SAYS_TO_STDERR;
    if (token->kind != TOKEN_LITERAL) return 0;

    unsigned says = 0;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (wording_has(token->text, rows[i].parts)) says |= rows[i].says;
    return says;
}

Naming wording_of_name(Text name) {
    if (text_is(name, "assert")) return NAMED_TO_ASSERT;
    if (text_among(name, "TORCH_CHECK TORCH_INTERNAL_ASSERT AT_ASSERT AT_ASSERTM RAFT_EXPECTS"))
        return NAMED_TO_DEMAND;
    if (text_among(name, "AT_ERROR RAFT_FAIL")) return NAMED_TO_THROW;
    if (wording_has(name, "throw") && !wording_has(name, "nothrow|no_throw")) return NAMED_TO_THROW;

    if (text_among(name, "perror stderr cerr")) return NAMED_TO_PRINT;
    if (wording_has(name, "fatal|abort|exit|die|panic|raise|fail|err|assert|check|require|"
                          "terminate|kill|longjmp|trap|unreachable|quit|crash|bail|stop"))
        return NAMED_TO_FAIL;
    return wording_has(name, "print|puts|log|warn|flush|to_string|format") ? NAMED_TO_PRINT
                                                                           : NAMED_PLAINLY;
}
