// The program gives up because its allocation has worked.
// prints: out of memory, with a pointer
// exit: 1
#include <cstdio>

int main() {
    void *data = nullptr;
    if (!cudaMalloc(&data, 4)) { // expect: inverted-check
        std::printf("out of memory, with %s pointer\n", data ? "a" : "no");
        return 1;
    }
    std::puts("allocated");
}
