// libFuzzer's interface, which replay.c calls too.
#ifndef CUFIX_TESTS_HARNESS_H
#define CUFIX_TESTS_HARNESS_H

#include <stddef.h>
#include <stdint.h>

// Aborts if the input shows a fault. Returns 0, or -1 for an input that it does not try.
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
