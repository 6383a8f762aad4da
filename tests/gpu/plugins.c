/* Two shared libraries with a cudart each: each must read and clear its own last error. */
#include "cufix.h"
#include "harness.h"

#include <string.h>

int launch_first(int threads);
int launch_second(int threads);

static int reports;
static const char *last_function = "";

static void count_report(const cufix_report *report) {
    REQUIRE(strcmp(report->name, "cudaErrorInvalidValue") == 0);
    last_function = report->function;
    reports++;
}

TEST(each_reads_its_own_cudart) {
    cufix_set_handler(count_report);
    REQUIRE(launch_first(32) == 0 && launch_second(32) == 0 && reports == 0);
    REQUIRE(launch_second(2048) == 2 && reports == 1);
    REQUIRE(strcmp(last_function, "launch_second") == 0);
    /* The second library's error is still pending, but not in the first one's cudart. */
    REQUIRE(launch_first(32) == 0 && reports == 1);
    REQUIRE(launch_first(2048) == 2);
}
