# A project that uses cufix::runtime in the way that HOW names.
cmake_minimum_required(VERSION 3.18)
project(consumer LANGUAGES C)

if(HOW STREQUAL "find_package")
    find_package(cufix 1 REQUIRED)
elseif(HOW STREQUAL "FetchContent")
    include(FetchContent)
    FetchContent_Declare(cufix SOURCE_DIR ${CUFIX_SOURCE} SOURCE_SUBDIR runtime)
    FetchContent_MakeAvailable(cufix)
else()
    add_subdirectory(${CUFIX_SOURCE}/runtime cufix)
endif()

add_executable(consumer consumer.c)
target_link_libraries(consumer PRIVATE cufix::runtime)
