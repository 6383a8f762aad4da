/* Old code with no CUDA at all, which takes for itself the names of the system's headers. It is
 * built as C89 and C++98, and reaches the header twice, the second time as another copy. */
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#define N 8
#define S 8
#define T 8
#define size 8
#define rows 8
#define depth 8
#define bytes 8
#define Status int /* X11 */
#define cudaSuccess 0
#define printf(ignored)
#ifndef __cplusplus
#define bool int
#define true 1
#endif

#include "cufix.h"
#ifdef WITH_COPY
#include "copy/cufix.h"
#endif

#if defined(NULL) || defined(EOF) || defined(_FEATURES_H)
#error "cufix.h has included a system header"
#endif

#define error 8
#define check 8
typedef char va_list;
typedef int size_t;

static int getline(const va_list *from) {
    return *from;
}
static int sleep(void) {
    return 0;
}

static int cudaPeekAtLastError(void) {
    return 0;
}

int main(void) {
    va_list empty = 0;
    CUFIX_CHECK(getline(&empty));
    CUFIX_LAUNCH(sleep());
    return CUFIX_WARN_IN(runtime, sleep() + 704) == 704 ? 0 : 1;
}
