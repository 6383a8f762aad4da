/* What the header decides about a failure, in situations that are hard to stage on a device.
 * Valid as C and as C++, and built with -DCUFIX_ON_ERROR=abort. */
#include "cufix.h"
#include "fake_cuda.h"
#include "harness.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REFUSED "Returning 1 (CUDA_ERROR_INVALID_VALUE) from cuLaunchKernel"

static unsigned reports;
static size_t longest;

static void count_report(const cufix_report *report) {
    reports++;
    longest = strlen(report->text);
}

TEST(the_default_is_set_at_compile_time) {
    // report: error: CUDA runtime status 2 (fakeError): staged by the test
    CUFIX_CHECK(cudaFake(2));
    // exit: abort
}

TEST(the_environment_wins) {
    // env: CUFIX_ON_ERROR=warn
    // report: warning: CUDA runtime status 2
    CUFIX_CHECK(cudaFake(2));
    // report: warning: CUDA runtime status 700
    CUFIX_LAUNCH(fake_launch(700));
}

TEST(a_misspelt_choice_keeps_the_default) {
    // env: CUFIX_ON_ERROR=war
    // report: CUFIX_ON_ERROR=war is ignored
    CUFIX_CHECK(cudaFake(2));
    // exit: abort
}

TEST(normal_answers_pass_in_silence) {
    REQUIRE(CUFIX_CHECK(ncclFake(ncclInProgress)) == ncclInProgress);
    CUFIX_CHECK(cudaFake(704));
    CUFIX_CHECK(cudaFake(705));
    CUFIX_LAUNCH(fake_launch(0));
    CUFIX_WARN(cudaFake(4));
}

TEST(harmless_answers_only_warn) {
    // report: warning: CUDA runtime status 600
    CUFIX_CHECK(cudaFake(600));
    // report: warning: CUDA runtime status 708
    CUFIX_CHECK(cudaFake(708));
    // report: warning: CUDA runtime status 712
    CUFIX_CHECK(cudaFake(712));
    // report: warning: CUDA runtime status 4
    CUFIX_CHECK(cudaFake(4));
    // The same number in another library is a failure.
    // report: error: NCCL status 4
    CUFIX_CHECK(ncclFake(4));
    // exit: abort
}

TEST(an_unchanged_error_is_reported_once_unless_it_is_a_fault) {
    cudaFake(2);
    // report: pending before the launch
    for (int i = 0; i < 10; i++) CUFIX_LAUNCH(fake_launch(0));
    REQUIRE(cudaPeekAtLastError() == 2);
    cudaFake(716);
    // report: error: CUDA runtime status 716
    // with: CUDA_LAUNCH_BLOCKING=1
    CUFIX_LAUNCH(fake_launch(0));
    // exit: abort
}

TEST(a_trailing_form_ends_only_for_a_refusal_or_a_fault) {
    cudaFake(2);
    // report: warning: CUDA runtime status 2
    // with: pending before the launch
    for (int i = 0; i < 10; i++) fake_launch(0), CUFIX_LAUNCHED();
    fake_launch(222);
    // report: error: CUDA runtime status 222
    CUFIX_LAUNCHED();
    // exit: abort
}

TEST(a_positive_status_of_npp_only_warns) {
    // report: warning: NPP status 1
    CUFIX_CHECK(nppiFake(NPP_NO_OPERATION_WARNING));
    // report: warning: NPP status 6
    CUFIX_CHECK_IN(npp, abs(-6));
    // report: error: NPP status -6
    CUFIX_CHECK(nppiFake(NPP_SIZE_ERROR));
    // exit: abort
}

TEST(any_word_names_a_library) {
    CUFIX_CHECK_IN(hip, abs(704));
    // report: warning: HIP status 600
    CUFIX_CHECK_IN(hip, abs(600));
    // report: error: cufile status 704
    CUFIX_CHECK_IN(cufile, abs(704));
    // exit: abort
}

TEST(the_reason_is_this_threads) {
    fake_log(1, "mine");
    fake_log(0, "theirs");
    fake_log(1, REFUSED);
    fake_log(0, REFUSED);
    // report: driver: mine
    CUFIX_LAUNCH_WARN(fake_launch(1));
}

TEST(the_reason_is_about_this_status) {
    fake_log(1, "an uneven cluster");
    fake_log(1, "Returning 912 (CUDA_ERROR_INVALID_CLUSTER_SIZE) from cuLaunchKernel");
    // report: driver: an uneven cluster
    // without: empty grid
    CUFIX_LAUNCH_WARN(fake_launch(912));
    // report: status 9
    // without: driver:
    CUFIX_LAUNCH_WARN(fake_launch(9));
}

TEST(an_older_reason_is_not_quoted) {
    fake_log(1, "older");
    fake_log(1, REFUSED);
    fake_log(1, REFUSED);
    // report: status 1
    // without: driver:
    CUFIX_LAUNCH_WARN(fake_launch(1));
    cudaGetLastError();
    fake_log(1, "about a copy");
    fake_log(1, "Returning 1 (CUDA_ERROR_INVALID_VALUE) from cuMemcpyHtoD_v2");
    // report: status 1
    // without: driver:
    CUFIX_LAUNCH_WARN(fake_launch(1));
}

TEST(warnings_thin_out_for_each_site_and_status) {
    REQUIRE(cufix_set_handler(count_report) == NULL);
    for (int i = 0; i < 2000; i++) CUFIX_WARN(cudaFake(1 + i % 2));
    REQUIRE(reports == 8);
    REQUIRE(cufix_set_handler(NULL) == count_report);
    // report: warning: CUDA runtime status 1
    CUFIX_WARN(cudaFake(1));
}

TEST(a_full_table_of_sites_loses_no_first_report) {
    cufix_set_handler(count_report);
    for (int status = 1; status <= 2000; status++) CUFIX_WARN_IN(cufft, abs(status));
    REQUIRE(reports == 2000);
}

TEST(a_long_message_is_cut) {
    cufix_set_handler(count_report);
    CUFIX_WARN_MSG(cudaFake(2), "%100000d", 1);
    REQUIRE(longest > 500 && longest < 2048);
}

static void fail_at_exit(void) {
    CUFIX_CHECK(cudaFake(3));
    puts("the exit went on");
}

TEST(a_failure_during_the_exit_lets_it_go_on) {
    // env: CUFIX_ON_ERROR=exit
    // prints: the exit went on
    REQUIRE(atexit(fail_at_exit) == 0);
    cufix_set_handler(count_report);
    CUFIX_CHECK(cudaFake(2));
    // exit: 1
}

static void *fail_in_a_worker(void *unused) {
    CUFIX_CHECK(cudaFake(3));
    REQUIRE(!"reached");
    return unused;
}

static void join_a_failing_worker(void) {
    pthread_t worker;
    REQUIRE(pthread_create(&worker, NULL, fail_in_a_worker, NULL) == 0);
    puts("joining");
    pthread_join(worker, NULL);
}

static void must_not_run(void) {
    REQUIRE(!"exit was called twice");
}

TEST(an_exit_that_joins_a_failed_thread_still_ends) {
    // env: CUFIX_ON_ERROR=exit
    // prints: joining
    REQUIRE(atexit(must_not_run) == 0 && atexit(join_a_failing_worker) == 0);
    cufix_set_handler(count_report);
    CUFIX_CHECK(cudaFake(2));
    // exit: 1
}
