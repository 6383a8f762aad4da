/* A loader, which keeps libraries in pointers that bear their functions' names. */
typedef const char *text_function(int);
typedef int (*driver_text_pointer)(int, const char **);

static int give(int status) {
    return status;
}

/* NOLINTBEGIN(misc-use-internal-linkage) */
int (*cuInit)(int) = give;
int (*cudaSetDevice)(int) = give;
int (*nvrtcVersion)(int) = give;
driver_text_pointer cuGetErrorName;
int (*cuGetErrorString)(int, const char **);
text_function *cudaGetErrorName;
text_function *cudaGetErrorString;
text_function *nvrtcGetErrorString;
/* NOLINTEND(misc-use-internal-linkage) */
