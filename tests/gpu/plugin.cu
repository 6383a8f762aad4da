// Built twice, as two shared libraries that each hold a static cudart. LAUNCH names the entry
// point.
#include "cufix.hpp"

static __global__ void nothing() {}

// Returns how many of two launches threw, before a third that only warns.
extern "C" int LAUNCH(int threads) {
    int thrown = 0;
    for (int attempt = 0; attempt < 2; attempt++) {
        try {
            CUFIX_LAUNCH_THROW(nothing<<<1, threads>>>());
        } catch (const cufix::error &) {
            thrown++;
        }
    }
    CUFIX_LAUNCH_WARN(nothing<<<1, threads>>>());
    return thrown;
}
