// Several mutations a run, since starting libclang costs far more than anything else in one.
#include "harness.h"

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    for (unsigned left = 1U << (seed % 4); left; left--) {
        size_t mutated = LLVMFuzzerMutate(data, size, capacity);
        if (mutated) size = mutated;
    }
    return size;
}
