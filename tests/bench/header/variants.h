// The three ways to write a site that the benchmark compares.
#ifndef VARIANTS_H
#define VARIANTS_H

#include "cufix.h"

#include <cstdio>
#include <cstdlib>

#define BARE_CALL(...) __VA_ARGS__
#define BARE_LAUNCH(...) __VA_ARGS__

#define TEXTBOOK_CALL(...)                                                                  \
    do {                                                                                    \
        cudaError_t status = (__VA_ARGS__);                                                 \
        if (status != cudaSuccess) {                                                        \
            fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, cudaGetErrorString(status)); \
            exit(EXIT_FAILURE);                                                             \
        }                                                                                   \
    } while (0)
#define TEXTBOOK_LAUNCH(...)               \
    do {                                   \
        __VA_ARGS__;                       \
        TEXTBOOK_CALL(cudaGetLastError()); \
    } while (0)

#define WRAPPED_CALL CUFIX_CHECK
#define WRAPPED_LAUNCH CUFIX_LAUNCH

#endif
