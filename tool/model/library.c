// Names of the libraries.
#include "model/library.h"

const char *library_name(Library library) {
    static const char *const names[LIBRARY_COUNT] = {
        "",       "runtime",  "driver",   "cublas", "cudnn", "cufft",
        "curand", "cusparse", "cusolver", "nccl",   "nvrtc", "cutlass",
    };
    return names[library];
}
