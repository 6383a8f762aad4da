// Runs a harness on the files named, in a build without libFuzzer.
#include "base/file.h"
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

int main(int count, char **paths) {
    bool passed = count > 1;
    for (int i = 1; passed && i < count; i++) {
        Arena arena = {0};
        Text text = {0};
        (void)fprintf(stderr, "%s\n", paths[i]);
        passed = !file_read(&arena, paths[i], &text) &&
                 LLVMFuzzerTestOneInput((const uint8_t *)text.bytes, text.length) == 0;
        arena_free(&arena);
    }
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
