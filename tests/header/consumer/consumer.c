/* Finds the header through cufix::runtime alone. */
#include <cufix.h>

int main(void) {
    // report: error: status 3
    CUFIX_CHECK(1 + 2);
    // exit: 1
    return 0;
}
