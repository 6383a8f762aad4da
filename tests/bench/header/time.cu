// Times a cheap call and an empty launch in each variant. Prints one line a round: the kind of
// site, then the nanoseconds a site for bare, bare again (the noise), textbook and cufix.
#include "variants.h"

#include <chrono>

__global__ void nothing() {}

// A batch of launches stays below the depth of the queue, so it never waits for the device.
enum { VARIANTS = 4, ROUNDS = 2000, CALLS = 2000, LAUNCHES = 200 };

template <class Site> static double nanoseconds_each(int repeats, Site site) {
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < repeats; i++) site();
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    CUFIX_CHECK(cudaDeviceSynchronize());
    return spent.count() / repeats;
}

static double time_call(int variant) {
    static int device;
    switch (variant) {
    case 2: return nanoseconds_each(CALLS, [] { TEXTBOOK_CALL(cudaGetDevice(&device)); });
    case 3: return nanoseconds_each(CALLS, [] { WRAPPED_CALL(cudaGetDevice(&device)); });
    default: return nanoseconds_each(CALLS, [] { BARE_CALL(cudaGetDevice(&device)); });
    }
}

static double time_launch(int variant) {
    switch (variant) {
    case 2: return nanoseconds_each(LAUNCHES, [] { TEXTBOOK_LAUNCH(nothing<<<1, 1>>>()); });
    case 3: return nanoseconds_each(LAUNCHES, [] { WRAPPED_LAUNCH(nothing<<<1, 1>>>()); });
    default: return nanoseconds_each(LAUNCHES, [] { BARE_LAUNCH(nothing<<<1, 1>>>()); });
    }
}

// The order turns from round to round, so that no variant always goes first.
static void print_rounds(const char *kind, double (*measure)(int)) {
    for (int round = 0; round < ROUNDS; round++) {
        double spent[VARIANTS];
        for (int turn = round; turn < round + VARIANTS; turn++)
            spent[turn % VARIANTS] = measure(turn % VARIANTS);
        printf("%s %f %f %f %f\n", kind, spent[0], spent[1], spent[2], spent[3]);
    }
}

int main() {
    CUFIX_LAUNCH(nothing<<<1, 1>>>());
    CUFIX_CHECK(cudaDeviceSynchronize());
    print_rounds("call", time_call);
    print_rounds("launch", time_launch);
}
