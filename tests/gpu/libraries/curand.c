/* A real failure in cuRAND, which has no names for its statuses, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <curand.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    curandGenerator_t generator = NULL;
    CUFIX_CHECK(curandCreateGeneratorHost(&generator, CURAND_RNG_QUASI_SOBOL32));
    // report: error: cuRAND status 103
    CUFIX_CHECK(curandSetPseudoRandomGeneratorSeed(generator, 1));
    // exit: 1
}
