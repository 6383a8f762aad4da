# The header under each compiler and standard, with warnings as errors; its decisions, against a
# stand-in runtime; and its CMake package. None of it needs a GPU. What is not installed is skipped.
cmake_minimum_required(VERSION 3.18)
project(cufix_header_tests LANGUAGES NONE)
enable_testing()

set(suite header)
include(../gpu/harness/harness.cmake)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(built ${CMAKE_CURRENT_BINARY_DIR})
set(strict -DCUFIX_SHOW_WARNINGS -Wall -Wextra -Wshadow -pedantic -Werror)
# -rdynamic shows the stand-in runtime to dlsym, as a shared library would be.
set(support ${built}/harness.o ${built}/fake_cuda.o -pthread -rdynamic)

find_program(CUFIX_GCC gcc)
find_program(CUFIX_GXX g++)
find_program(CUFIX_CLANG NAMES clang-22 clang)
find_program(CUFIX_CLANGXX NAMES clang++-22 clang++)
find_program(CUFIX_DEFAULT_CLANG clang)
if(NOT CUFIX_GCC OR NOT CUFIX_GXX)
    suite_skip(all "gcc or g++ was not found: install g++")
    return()
endif()

suite_build(harness.o ${CUFIX_GCC} -c ${harness_dir}/harness.c)
suite_build(fake_cuda.o ${CUFIX_GCC} -c ${here}/fake_cuda.c)
configure_file(${runtime_dir}/cufix.h copy/cufix.h COPYONLY)

# runs(NAME SOURCE COMPILER OPTIONS...): builds the source and judges each of its TESTs.
function(runs name source compiler)
    suite_build(${name} ${compiler} ${strict} ${ARGN} ${here}/${source} -x none ${support})
    suite_judge_each(${name} ${here}/${source})
endfunction()

# compiles(NAME SOURCE COMPILER OPTIONS...)
function(compiles name source compiler)
    suite_test(${name} ${compiler} -I${runtime_dir} -I${harness_dir} ${ARGN}
        -c ${here}/${source} -o ${name}.o)
endfunction()

# is_refused(NAME MESSAGE COMPILER OPTIONS...): misuse.c draws that message.
function(is_refused name message compiler)
    compiles(${name} misuse.c ${compiler} ${ARGN})
    set_tests_properties(header.${name} PROPERTIES PASS_REGULAR_EXPRESSION "${message}")
endfunction()

# loads(NAME COMPILER OPTIONS...): loader.c, with no runtime in the link but the loader's pointers.
function(loads name compiler)
    suite_build(${name} ${compiler} ${strict} -O2 ${ARGN} ${here}/loader.c -x none ${built}/harness.o)
    suite_judge_each(${name} ${here}/loader.c)
endfunction()

function(host_matrix name c cxx)
    runs(${name}.c99 forms.c ${c} -std=c99)
    runs(${name}.c11 forms.c ${c} -std=c11 -O2 -Wconversion -Wstrict-prototypes)
    foreach(year 11 17 20)
        runs(${name}.c_as_cpp${year} forms.c ${cxx} -x c++ -std=c++${year})
        runs(${name}.cpp${year} forms.cpp ${cxx} -std=c++${year} -O2)
    endforeach()
    runs(${name}.no_exceptions forms.cpp ${cxx} -fno-exceptions -fno-rtti)

    # As a user gets it, where the header keeps even these options from applying to itself.
    set(fussy -Wall -Wextra -Wshadow -pedantic -Werror -Wconversion -Wpadded -Wmissing-declarations
        -DWITH_COPY -I${built})
    suite_build(${name}.c89 ${c} -std=c89 ${fussy} ${here}/old_code.c)
    suite_build(${name}.cpp98 ${cxx} -std=c++98 ${fussy} -Wold-style-cast -x c++ ${here}/old_code.c)
    suite_judge(${name}.c89 ${name}.c89 ${here}/old_code.c)
    suite_judge(${name}.cpp98 ${name}.cpp98 ${here}/old_code.c)

    runs(${name}.port_musa port.cpp ${cxx} -D__MUSACC__)
    compiles(${name}.port_musa_first port.cpp ${cxx} ${strict} -D__MUSACC__ -include cufix.hpp)
    runs(${name}.port_unknown port_without_peek.cpp ${cxx})

    # The loader in a file of its own, exported or not, and in the file that has the checks.
    loads(${name}.loader ${c} ${here}/loader_pointers.c)
    loads(${name}.loader_exported ${c} ${here}/loader_pointers.c -rdynamic)
    loads(${name}.loader_same_file ${cxx} -x c++ -include ${here}/loader_pointers.c -rdynamic)

    is_refused(${name}.wrong_format_c "-Wformat" ${c} -Wformat)
    is_refused(${name}.wrong_format_cpp "-Wformat" ${cxx} -Wformat -x c++)
endfunction()

host_matrix(gcc ${CUFIX_GCC} ${CUFIX_GXX})
runs(gcc.openmp_lto forms.c ${CUFIX_GCC} -fopenmp -O2 -flto)
loads(gcc.loader_lto ${CUFIX_GCC} ${here}/loader_pointers.c -flto)
runs(gcc.without_weak_references forms.c ${CUFIX_GCC} -U__linux__)
runs(policy_c policy.c ${CUFIX_GCC} -DCUFIX_ON_ERROR=abort -O2)
runs(policy_cpp policy.c ${CUFIX_GXX} -DCUFIX_ON_ERROR=abort -x c++ -fsanitize=address,undefined
    -fno-sanitize-recover=all)
is_refused(misspelt_default "CUFIX_ON_ERROR_wran" ${CUFIX_GCC} -DCUFIX_ON_ERROR=wran)
is_refused(older_cxx_header "cufix.hpp is older" ${CUFIX_GCC} -DCUFIX_HPP_)

suite_test(length ${CMAKE_COMMAND} -DFILE=${runtime_dir}/cufix.h -DMOST=650 -P ${here}/length.cmake)
find_program(CUFIX_CLANG_FORMAT NAMES clang-format-22 clang-format)
if(CUFIX_CLANG_FORMAT)
    foreach(style Google GNU WebKit)
        suite_test(format_${style} ${CUFIX_CLANG_FORMAT} --style=${style} --dry-run --Werror
            ${runtime_dir}/cufix.h ${runtime_dir}/cufix.hpp)
    endforeach()
else()
    suite_skip(format "clang-format was not found: install clang-format")
endif()

if(CUFIX_CLANG AND CUFIX_CLANGXX)
    host_matrix(clang ${CUFIX_CLANG} ${CUFIX_CLANGXX})
    foreach(name errno stdio stdlib string time)
        configure_file(windows_libc.h windows/${name}.h COPYONLY)
    endforeach()
    set(msvc --target=x86_64-pc-windows-msvc -ffreestanding -isystem ${built}/windows ${strict})
    compiles(clang.msvc_mode_c forms.c ${CUFIX_CLANG} ${msvc})
    compiles(clang.msvc_mode_cpp forms.c ${CUFIX_CLANG} ${msvc} -x c++)
else()
    suite_skip(clang "clang was not found: install clang")
endif()

if(CUFIX_NVCC)
    set(nvcc_strict -DCUFIX_SHOW_WARNINGS -Werror=all-warnings -Wno-deprecated-gpu-targets
        -Xcompiler=-Wall,-Wextra,-Wshadow,-Werror)
    foreach(standard c99 c11)
        compiles(nvcc.${standard} forms.c ${CUFIX_NVCC} ${nvcc_strict} -Xcompiler=-std=${standard},-pedantic)
    endforeach()
    foreach(year 11 17 20)
        compiles(nvcc.cpp${year} forms.cu ${CUFIX_NVCC} ${nvcc_strict} --extended-lambda -std=c++${year})
    endforeach()
    compiles(nvcc.rdc forms.cu ${CUFIX_NVCC} ${nvcc_strict} --extended-lambda -rdc=true)
    is_refused(nvcc.wrong_format "-Wformat|#181-D" ${CUFIX_NVCC} -x cu -Xcompiler=-Wformat)

    # The statuses that the toolkit's own header calls lasting.
    file(READ ${toolkit}/include/driver_types.h types)
    string(REGEX MATCHALL "relaunched[^=]*= *[0-9]+" lasting "${types}")
    string(REGEX REPLACE "relaunched[^=]*= *" "" lasting "${lasting}")
    string(REPLACE ";" "," lasting "${lasting}")
    runs(lasting lasting.c ${CUFIX_GCC} -DLASTING=${lasting})

    # The real cudart, linked statically. Without a driver it still names its errors.
    foreach(copy first second)
        suite_build(static_${copy}.o ${CUFIX_NVCC} -Wno-deprecated-gpu-targets -c ${here}/bystander.cu)
    endforeach()
    set(cudart -isystem ${toolkit}/include -L${toolkit}/lib64 -lcudart_static -ldl -lrt -pthread)
    suite_build(static_alone ${CUFIX_GCC} ${strict} -O2 -flto -include cuda_runtime_api.h
        ${here}/static_cudart.c ${built}/harness.o ${cudart})
    suite_build(static_beside ${CUFIX_GXX} ${strict} -x c++ ${here}/static_cudart.c -x none
        ${built}/static_first.o ${built}/static_second.o ${built}/harness.o ${cudart})
    suite_judge_each(static_alone ${here}/static_cudart.c)
    suite_judge_each(static_beside ${here}/static_cudart.c)
else()
    suite_skip(nvcc "nvcc was not found: ${how_to_get_nvcc}")
endif()

# Older releases of clang cannot read the headers of CUDA 13.
if(CUFIX_NVCC AND CUFIX_CLANG MATCHES "clang-22$")
    compiles(clang.cuda forms.cu ${CUFIX_CLANG} ${strict} --cuda-path=${toolkit}
        --cuda-gpu-arch=sm_80 -Wno-unknown-cuda-version)
else()
    suite_skip(clang.cuda "needs clang-22 and the CUDA toolkit")
endif()

find_library(CUFIX_HIP_LIBRARY amdhip64)
if(CUFIX_HIP_LIBRARY AND CUFIX_DEFAULT_CLANG)
    set(hip_host -std=c++17 -D__HIP_PLATFORM_AMD__ -Wl,--no-as-needed -lamdhip64)
    set(hip_kernels ${strict} -x hip -std=c++17 --offload-arch=gfx900 -nogpulib --rocm-path=/usr
        -fsyntax-only)
    runs(hip hip.cpp ${CUFIX_GXX} ${hip_host})
    compiles(hip.kernels forms.cu ${CUFIX_DEFAULT_CLANG} ${hip_kernels})

    # A folder given with -iquote is searched before those given with -I.
    include(rename_for_hip.cmake)
    rename_for_hip(cufix.h ${built}/renamed)
    rename_for_hip(cufix.hpp ${built}/renamed)
    runs(hip_renamed hip.cpp ${CUFIX_GXX} ${hip_host} -iquote ${built}/renamed)
    compiles(hip_renamed.kernels forms.cu ${CUFIX_DEFAULT_CLANG} ${hip_kernels} -iquote ${built}/renamed)
else()
    suite_skip(hip "HIP or clang was not found: install libamdhip64-dev and clang")
endif()

foreach(how find_package FetchContent add_subdirectory)
    suite_test(${how} ${CMAKE_COMMAND} -DHOW=${how} -DCUFIX_SOURCE=${repository}
        -DWORK=${built}/${how} -P ${here}/consume.cmake)
endforeach()
