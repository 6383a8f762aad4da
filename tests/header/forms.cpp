// What only C++ has: templates, lambdas, destructors, other status types, the throwing forms.
#include "cufix.hpp"
#include "fake_cuda.h"
#include "harness.h"

#include <type_traits>

#if __cplusplus >= 201703L
enum class [[nodiscard]] Outcome { done, failed };
#else
enum class Outcome { done, failed };
#endif

template <class Status, int Value> Status give() {
    return static_cast<Status>(Value);
}
template <int First, int Second> void launch() {
    fake_launch(First + Second);
}

template <class Status> struct Guard {
    Guard() {
        CUFIX_CHECK(give<Status, 0>());
    }
    ~Guard() {
        CUFIX_WARN_MSG(give<Status, 0>(), "in %s", "a destructor");
    }
};

static void returns_a_launch() {
    return CUFIX_LAUNCH_THROW(launch<0, 0>());
}

TEST(status_types) {
    Guard<cudaError_t>(), Guard<Outcome>(), Guard<bool>(), Guard<long>();
    static_assert(std::is_same<decltype(CUFIX_THROW(cudaFake(0))), cudaError_t>::value, "");
    returns_a_launch();
    // report: warning: status 1
    REQUIRE([] { return CUFIX_WARN(give<Outcome, 1>()); }() == Outcome::failed);
    // report: warning: status 1
    REQUIRE(CUFIX_WARN(give<bool, 1>()));
    // The type tells the library, whatever the call is named and whatever the form says.
    // report: warning: cuFFT status 8
    // with: : give<cufftResult, 8>()
    CUFIX_WARN_IN(runtime, give<cufftResult, 8>());
}

TEST(throwing) {
#ifdef __cpp_exceptions
    try {
        CUFIX_LAUNCH_THROW(launch<4, 5>());
        REQUIRE(!"reached");
    } catch (const cufix::error &error) {
        REQUIRE(error.status() == 9 && cudaPeekAtLastError() == cudaSuccess);
    }
    for (int attempt = 0; attempt < 2; attempt++) {
        try {
            launch<4, 5>(), CUFIX_LAUNCHED_THROW();
            REQUIRE(!"reached");
        } catch (const cufix::error &error) {
            REQUIRE(error.status() == 9 && cudaPeekAtLastError() == cudaSuccess);
        }
    }
#define LAST_FORM CUFIX_CHECK
#else
#define LAST_FORM CUFIX_THROW
#endif
    // A throw from a static destructor would end the program.
    // report: warning: CUDA runtime status 4
    CUFIX_THROW(cudaFake(4));
    // report: error: CUDA runtime status 2
    LAST_FORM(cudaFake(2));
    // exit: 1
}
