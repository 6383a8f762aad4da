/* A message that does not fit its format, which the compiler should point out. */
#include "cufix.h"

int work(void);

int main(void) {
    return CUFIX_CHECK_MSG(work(), "%s", 1); /* NOLINT(clang-diagnostic-format) */
}
