/* Every form in every place where the tool writes one. Valid as C and as C++. */
#ifdef __cplusplus
extern "C" {
#endif
#include "cufix.h"
#ifdef __cplusplus
}
#endif

#include "fake_cuda.h"
#include "harness.h"

#define TWICE(statement) \
    do {                 \
        ONCE(statement); \
        ONCE(statement); \
    } while (0)
#define ONCE(statement) statement
#define CHECKED_INSIDE(status) CUFIX_CHECK(cudaFake(status))
#define deviceWork cudaFake
#define cufft "a library's name is never expanded"

static int calls;

static int next(void) {
    calls++;
    return 0;
}

#ifdef __linux__
/* In C such a function may not use a static one, which the helpers are on other systems. */
/* NOLINTNEXTLINE(misc-use-internal-linkage) */
inline void inline_and_external(void) {
    CUFIX_CHECK(cudaFake(0));
    CUFIX_WARN_MSG(cudaFake(0), "unused");
    CUFIX_LAUNCH(fake_launch(0));
}
#endif

static int own_status(int status) {
    return status;
}

TEST(positions) {
    int status = 0;
    int error = 0;
    int result = 0;
    if (status)
        CUFIX_CHECK(cudaFake(1));
    else
        CUFIX_LAUNCH(fake_launch(next()));
    CUFIX_CHECK(cudaFake(next())), result++;
    for (; error < 2; CUFIX_WARN(cudaFake(next()))) error++;
    (CUFIX_CHECK_IN(runtime, deviceWork(next())));
    TWICE(CUFIX_LAUNCH_WARN(fake_launch(next())));
    TWICE(CUFIX_CHECK_MSG(cudaFake(next()), "%d and %d", status, error));
    CHECKED_INSIDE(next());
#ifdef _OPENMP
#pragma omp parallel for default(none)
#endif
    for (int i = 0; i < 4; i++) CUFIX_LAUNCH(fake_launch(CUFIX_CHECK(cudaFake(0))));
    if (status)
        fake_launch(1), CUFIX_LAUNCHED();
    else
        fake_launch(next()), CUFIX_LAUNCHED_WARN();
    TWICE(CUFIX_LAUNCHED());
    REQUIRE(calls == 11 && result == 1);
}

TEST(failures) {
    // report: warning: CUDA runtime status 2
    // with: in failures, thread 0x
    REQUIRE(CUFIX_WARN(cudaFake(2)) == 2);
    // report: warning: CUDA runtime status 3
    // with: : deviceWork(3)
    CUFIX_WARN_IN(runtime, deviceWork(3));
    // report: warning: cuFFT status 8
    CUFIX_WARN(cufftFake(8));
    // report: warning: cuFFT status 5
    CUFIX_WARN_IN(cufft, own_status(5));
    // The number that means "unloading" in CUDA means nothing in a status of the project's own.
    // report: warning: status 4
    // with: message: 1, (2)
    // without: %d
    CUFIX_WARN_MSG(own_status(4), "%d, (%d)", 1, 2);
    // report: warning: CUDA runtime status 3
    // with: pending before the launch
    CUFIX_LAUNCH(fake_launch(0));
    // report: error: CUDA runtime status 9
    CUFIX_LAUNCH(fake_launch(9));
    // exit: 1
}

TEST(trailing_forms_leave_the_last_error) {
    fake_launch(701);
    // report: warning: CUDA runtime status 701
    // with: : the launch before this check
    CUFIX_LAUNCHED_WARN();
    REQUIRE(cudaGetLastError() == 701);
    // report: error: CUDA runtime status 9
    fake_launch(9), CUFIX_LAUNCHED();
    // exit: 1
}
