/* A real failure in cuDNN, built as C and as C++. */
#include "cufix.h"
#include "harness.h"

#include <cudnn.h>
#include <stddef.h>

TEST(names_the_failure) {
    // gpu: not needed
    cudnnTensorDescriptor_t shape = NULL;
    CUFIX_CHECK(cudnnCreateTensorDescriptor(&shape));
    // report: error: cuDNN status
    // with: (CUDNN_STATUS_BAD_PARAM
    CUFIX_CHECK(cudnnSetTensor4dDescriptor(shape, CUDNN_TENSOR_NCHW, CUDNN_DATA_HALF, -1, 1, 1, 1));
    // exit: 1
}
