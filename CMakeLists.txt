# cufix: the runtime headers and, when this is the top project, the tool and its tests.
cmake_minimum_required(VERSION 3.22)
project(cufix VERSION 0.1.0 LANGUAGES NONE
    DESCRIPTION "Find CUDA calls and launches whose errors nobody reads, and wrap them")

add_subdirectory(runtime)
if(NOT PROJECT_IS_TOP_LEVEL) # FetchContent and add_subdirectory want only cufix::runtime
    return()
endif()

option(CUFIX_TESTS "Build the tests; tests/run.sh installs what they need" OFF)
option(CUFIX_WERROR "Treat compiler warnings as errors" OFF)
option(CUFIX_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(CUFIX_FUZZ "Build the libFuzzer harnesses; needs clang as the C compiler" OFF)

enable_language(C)
include(tool/cmake/CompilerFlags.cmake)
add_subdirectory(tool)

if(CUFIX_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(CUFIX_TESTS OR CUFIX_FUZZ)
    enable_testing()
    add_subdirectory(tests/fuzz)
endif()
