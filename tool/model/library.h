// The libraries whose status types cufix knows.
#ifndef CUFIX_MODEL_LIBRARY_H
#define CUFIX_MODEL_LIBRARY_H

typedef enum {
    LIBRARY_NONE,
    LIBRARY_RUNTIME,
    LIBRARY_DRIVER,
    LIBRARY_CUBLAS,
    LIBRARY_CUDNN,
    LIBRARY_CUFFT,
    LIBRARY_CURAND,
    LIBRARY_CUSPARSE,
    LIBRARY_CUSOLVER,
    LIBRARY_NCCL,
    LIBRARY_NVRTC,
    LIBRARY_CUTLASS,
    LIBRARY_COUNT,
} Library;

// The word for it in the settings and in CUFIX_CHECK_IN: "runtime", "cublas", ...
const char *library_name(Library library);

#endif
