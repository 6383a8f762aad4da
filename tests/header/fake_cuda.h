/* A stand-in for the few parts of CUDA that the header uses, so that a test can stage any status.
 */
#ifndef FAKE_CUDA_H
#define FAKE_CUDA_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum cudaError { cudaSuccess = 0, cudaErrorUnknown = 999 } cudaError_t;
typedef enum { ncclSuccess = 0, ncclInProgress = 7 } ncclResult_t;
typedef enum { CUFFT_SUCCESS = 0, CUFFT_INVALID_SIZE = 8 } cufftResult;
typedef enum { NPP_SIZE_ERROR = -6, NPP_SUCCESS = 0, NPP_NO_OPERATION_WARNING = 1 } NppStatus;

/* Each returns `status`. Like the real runtime, cudaFake leaves a failure as the last error. */
cudaError_t cudaFake(int status);
ncclResult_t ncclFake(int status);
cufftResult cufftFake(int status);
NppStatus nppiFake(int status);
void fake_launch(int status);

/* Adds an entry to the driver's log, as written by this thread or by another. */
void fake_log(int by_this_thread, const char *words);

cudaError_t cudaPeekAtLastError(void);
cudaError_t cudaGetLastError(void);
const char *cudaGetErrorName(cudaError_t status);
const char *cudaGetErrorString(cudaError_t status);
cudaError_t cudaLogsDumpToMemory(unsigned *from, char *buffer, __SIZE_TYPE__ *room, unsigned flags);

#ifdef __cplusplus
}
#endif
#endif
