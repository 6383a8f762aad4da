# The GPU suite: wrapped programs against real CUDA. It needs nvcc and CMake, and nothing else:
#
#   cmake -S tests/gpu -B build-gpu && cmake --build build-gpu -j && ctest --test-dir build-gpu
#
# A library outside the toolkit, such as cuDNN or NCCL, is found through CMAKE_PREFIX_PATH.
cmake_minimum_required(VERSION 3.18)
project(cufix_gpu_tests LANGUAGES NONE)
enable_testing()

set(suite gpu)
include(harness/harness.cmake)
if(NOT CUFIX_NVCC)
    suite_skip(all "nvcc was not found: ${how_to_get_nvcc}")
    return()
endif()

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
set(harness ${built}/harness.o)
set(on_gpu -DHAS_GPU=${built}/has_gpu)
set(CUFIX_GPU_ARCH native CACHE STRING "nvcc's -arch for the GPU suite")

function(nvcc output)
    suite_build(${output} ${CUFIX_NVCC} -arch=${CUFIX_GPU_ARCH} -DCUFIX_SHOW_WARNINGS
        -Xcompiler=-Wall,-Wextra,-Wshadow,-Werror ${ARGN})
endfunction()

# test_program(NAME SOURCE ARGUMENTS...)
function(test_program name source)
    nvcc(${name} ${here}/${source} ${harness} ${ARGN})
    suite_judge_each(${name} ${here}/${source} ${on_gpu})
endfunction()

nvcc(harness.o -c ${harness_dir}/harness.c)
nvcc(has_gpu ${harness_dir}/has_gpu.c)

# Each program as it was written, and as `cufix fix` leaves it.
file(GLOB programs CONFIGURE_DEPENDS ${repository}/fixtures/programs/*.c ${repository}/fixtures/programs/*.cu)
foreach(original IN LISTS programs)
    get_filename_component(file ${original} NAME)
    get_filename_component(name ${original} NAME_WE)
    configure_file(${original}.fixed fixed/${file} COPYONLY)
    nvcc(${name}.before ${original})
    nvcc(${name}.after ${built}/fixed/${file})
    suite_judge(program.${name} ${name}.after ${built}/fixed/${file}
        -DBEFORE=${built}/${name}.before ${on_gpu})
endforeach()

# For each rule about wrong checks, a program that shows the bug and its repaired twin.
function(wrong_check_test rule)
    foreach(name ${rule} ${rule}_repaired)
        nvcc(${name} ${here}/wrong_checks/${name}.cu ${ARGN})
        suite_judge(wrong_check.${name} ${name} ${here}/wrong_checks/${name}.cu ${on_gpu})
    endforeach()
endfunction()

wrong_check_test(repeated_call)
wrong_check_test(throw_in_destructor)
wrong_check_test(stale_error)
wrong_check_test(inverted_check)
wrong_check_test(endless_poll -Xcompiler=-pthread)

test_program(recipes recipes.cu ${here}/upload.c)
test_program(launches launches.cu -O2)
test_program(endings endings.cu -O2 -Xcompiler=-pthread)
test_program(device_code device_code.cu)
test_program(device_launches device_launches.cu -rdc=true)

foreach(plugin first second)
    nvcc(lib${plugin}.so -shared -Xcompiler=-fPIC -DLAUNCH=launch_${plugin} ${here}/plugin.cu)
endforeach()
test_program(plugins plugins.c ${built}/libfirst.so ${built}/libsecond.so -cudart=none)

# library_test(NAME HEADER LIBRARY_NAMES...): in C and in C++, linked to that library alone.
function(library_test name header)
    find_path(CUFIX_${name}_INCLUDE ${header} HINTS ${toolkit}/include PATH_SUFFIXES include)
    find_library(CUFIX_${name}_LIBRARY NAMES ${ARGN}
        HINTS ${toolkit} PATH_SUFFIXES lib64 lib lib64/stubs lib/stubs)
    if(NOT CUFIX_${name}_INCLUDE OR NOT CUFIX_${name}_LIBRARY)
        suite_skip(${name} "${header} or its library was not found: add its prefix to CMAKE_PREFIX_PATH")
        return()
    endif()
    get_filename_component(folder ${CUFIX_${name}_LIBRARY} DIRECTORY)
    set(link -cudart=none -Xlinker=${CUFIX_${name}_LIBRARY},-rpath-link=${folder})
    if(NOT folder MATCHES "/stubs$")
        list(APPEND link -Xlinker=--disable-new-dtags,-rpath=${folder})
    endif()
    foreach(language c c++)
        string(REPLACE "+" "p" program ${name}_${language})
        nvcc(${program}.o -c -x ${language} ${here}/libraries/${name}.c
            -I${CUFIX_${name}_INCLUDE} -Xcompiler=-Wno-deprecated-declarations)
        nvcc(${program} ${built}/${program}.o ${harness} ${link})
        suite_judge_each(${program} ${here}/libraries/${name}.c ${on_gpu})
    endforeach()
endfunction()

library_test(driver cuda.h cuda)
library_test(cublas cublas_v2.h cublas)
if(CUFIX_cublas_INCLUDE AND CUFIX_cublas_LIBRARY)
    get_filename_component(cublas_folder ${CUFIX_cublas_LIBRARY} DIRECTORY)
    wrong_check_test(wrong_library -I${CUFIX_cublas_INCLUDE}
        -Xlinker=${CUFIX_cublas_LIBRARY},--disable-new-dtags,-rpath=${cublas_folder})
else()
    suite_skip(wrong_check.wrong_library "cuBLAS was not found: add its prefix to CMAKE_PREFIX_PATH")
endif()
library_test(cublaslt cublasLt.h cublasLt)
library_test(cudnn cudnn.h cudnn libcudnn.so.9)
library_test(cufft cufft.h cufft)
library_test(curand curand.h curand)
library_test(cusparse cusparse.h cusparse)
library_test(cusolver cusolverDn.h cusolver)
library_test(nccl nccl.h nccl libnccl.so.2)
library_test(npp npp.h npps libnpps.so.13)
library_test(nvrtc nvrtc.h nvrtc)
library_test(cusparselt cusparseLt.h cusparseLt libcusparseLt.so.0)
library_test(cutensor cutensor.h cutensor libcutensor.so.2)
library_test(nvml nvml.h nvidia-ml libnvidia-ml.so.1)
library_test(nvjpeg nvjpeg.h nvjpeg libnvjpeg.so.13)
library_test(nvjitlink nvJitLink.h nvJitLink)
library_test(cupti cupti.h cupti)
