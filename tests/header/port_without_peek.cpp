// Behind a porting header for a platform that cufix.h does not know, with no peek mapped.
static int last_error;

static int otherGetLastError() {
    return last_error;
}

#define cudaGetLastError otherGetLastError

#include "cufix.hpp"
#include "harness.h"

TEST(launches_run_and_their_errors_stay) {
    CUFIX_LAUNCH(last_error++);
    CUFIX_LAUNCH_THROW(last_error++);
    CUFIX_LAUNCHED(), CUFIX_LAUNCHED_WARN(), CUFIX_LAUNCHED_THROW();
    REQUIRE(cudaGetLastError() == 2);
}
