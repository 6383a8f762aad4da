/* A real failure in NCCL, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <nccl.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    // report: error: NCCL status 4: invalid argument
    CUFIX_CHECK(ncclGetVersion(NULL));
    // exit: 1
}

TEST(in_progress_is_no_failure) {
    ncclConfig_t settings = NCCL_CONFIG_INITIALIZER;
    ncclComm_t communicator = NULL;
    ncclResult_t state = ncclInProgress;
    ncclUniqueId id;
    // env: NCCL_SOCKET_IFNAME=lo
    settings.blocking = 0;
    CUFIX_CHECK(ncclGetUniqueId(&id));
    int started = CUFIX_CHECK(ncclCommInitRankConfig(&communicator, 1, id, 0, &settings));
    REQUIRE(started == ncclInProgress);
    while (state == ncclInProgress) CUFIX_CHECK(ncclCommGetAsyncError(communicator, &state));
    REQUIRE(state == ncclSuccess);
    CUFIX_CHECK(ncclCommAbort(communicator));
}
