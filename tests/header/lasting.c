/* Each status that driver_types.h calls lasting, as LASTING lists them, lasts for the header. */
#include "cufix.h"
#include "fake_cuda.h"
#include "harness.h"

#include <string.h>

#ifndef LASTING
#define LASTING 700
#endif

static const int lasting[] = {LASTING};
static int was_called_lasting;

static void read_note(const cufix_report *report) {
    was_called_lasting = strstr(report->text, "this error lasts") != NULL;
}

TEST(each_is_known) {
    cufix_set_handler(read_note);
    for (size_t i = 0; i < sizeof lasting / sizeof *lasting; i++) {
        was_called_lasting = 0;
        CUFIX_WARN(cudaFake(lasting[i]));
        REQUIRE(was_called_lasting);
    }
}
