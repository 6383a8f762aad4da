# What the GPU suite and the header suite share: building with an exact command line, and turning
# the TESTs of a source into CTest tests. The includer sets `suite`, the label and name prefix.
#
# No language is enabled. The flags are part of what is tested, so none may leak in from the tool's
# build, and a toolkit that does not work must not keep the tool from being configured.
set(harness_dir ${CMAKE_CURRENT_LIST_DIR})
get_filename_component(repository ${harness_dir}/../../.. ABSOLUTE)
set(runtime_dir ${repository}/runtime)

if(NOT CMAKE_LIBRARY_ARCHITECTURE)
    set(CMAKE_LIBRARY_ARCHITECTURE ${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu)
endif()

find_program(CUFIX_NVCC nvcc
    HINTS ENV CUDA_HOME ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
set(how_to_get_nvcc
    "install the CUDA toolkit from https://developer.nvidia.com/cuda-downloads and put nvcc on PATH")
if(CUFIX_NVCC)
    get_filename_component(toolkit ${CUFIX_NVCC} REALPATH)
    get_filename_component(toolkit ${toolkit}/../.. ABSOLUTE)
endif()

# The programs are built by a test that the others depend on, so building the tool stays quick.
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
    add_custom_target(${suite}_programs ALL)
else()
    add_custom_target(${suite}_programs)
endif()
add_test(NAME ${suite}.build
    COMMAND ${CMAKE_COMMAND} --build ${CMAKE_BINARY_DIR} --target ${suite}_programs)
set_tests_properties(${suite}.build PROPERTIES
    LABELS ${suite} FIXTURES_SETUP ${suite}_programs RESOURCE_LOCK build_folder)

# suite_test(NAME COMMAND...)
function(suite_test name)
    add_test(NAME ${suite}.${name} COMMAND ${ARGN})
    set_tests_properties(${suite}.${name} PROPERTIES
        LABELS ${suite} SKIP_REGULAR_EXPRESSION "SKIPPED: ")
endfunction()

function(suite_skip name reason)
    message(STATUS "Skipping ${suite}.${name}: ${reason}")
    suite_test(${name} ${CMAKE_COMMAND} -E echo "SKIPPED: ${reason}")
endfunction()

# suite_build(OUTPUT COMPILER ARGUMENTS...): the arguments that name files are its inputs.
function(suite_build output compiler)
    set(inputs ${ARGN})
    list(FILTER inputs INCLUDE REGEX "^[^-].*\\.(c|cpp|cu|o|so)$")
    file(GLOB headers ${runtime_dir}/cufix.* ${harness_dir}/*.h ${CMAKE_CURRENT_SOURCE_DIR}/*.h)
    add_custom_command(OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${output}
        COMMAND ${compiler} -I${runtime_dir} -I${harness_dir} ${ARGN} -o ${output}
        DEPENDS ${inputs} ${headers} VERBATIM)
    set_property(TARGET ${suite}_programs APPEND PROPERTY SOURCES ${CMAKE_CURRENT_BINARY_DIR}/${output})
endfunction()

# suite_judge(NAME PROGRAM SOURCE [-DOPTION=VALUE...]), with the options of judge.cmake.
function(suite_judge name program source)
    suite_test(${name} ${CMAKE_COMMAND} -DPROGRAM=${CMAKE_CURRENT_BINARY_DIR}/${program}
        -DSOURCE=${source} ${ARGN} -P ${harness_dir}/judge.cmake)
    set_tests_properties(${suite}.${name} PROPERTIES FIXTURES_REQUIRED ${suite}_programs)
endfunction()

# suite_judge_each(PROGRAM SOURCE [-DOPTION=VALUE...]): a test for each TEST in the source.
function(suite_judge_each program source)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
    file(STRINGS ${source} heads REGEX "^TEST\\(")
    foreach(head IN LISTS heads)
        string(REGEX REPLACE "^TEST\\(([a-z0-9_]+).*" "\\1" test "${head}")
        suite_judge(${program}.${test} ${program} ${source} -DTEST=${test} ${ARGN})
    endforeach()
endfunction()
