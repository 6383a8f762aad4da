# Finds libclang, Jansson, libyaml and uthash, and gathers them in the target cufix_libraries.
set(CUFIX_LLVM_DIR "" CACHE PATH
    "The LLVM whose libclang to use, such as /usr/lib/llvm-19; empty takes the newest")

add_library(cufix_libraries INTERFACE)

# use_library(HEADER header [LIBRARY name] PACKAGE debian-package [WHERE find-arguments...])
# Nothing is cached, so a change of CUFIX_LLVM_DIR takes effect in an existing build folder.
function(use_library)
    cmake_parse_arguments(arg "" "HEADER;LIBRARY;PACKAGE" "WHERE" ${ARGN})
    set(advice "On Debian or Ubuntu: sudo apt-get install ${arg_PACKAGE}")
    find_path(folder ${arg_HEADER} ${arg_WHERE} PATH_SUFFIXES include NO_CACHE)
    if(NOT folder)
        message(FATAL_ERROR "${arg_HEADER} was not found. ${advice}")
    endif()
    target_include_directories(cufix_libraries SYSTEM INTERFACE ${folder})
    if(arg_LIBRARY)
        find_library(library ${arg_LIBRARY} ${arg_WHERE} PATH_SUFFIXES lib lib64 NO_CACHE)
        if(NOT library)
            message(FATAL_ERROR "lib${arg_LIBRARY} was not found. ${advice}")
        endif()
        file(REAL_PATH ${library} library) # in a system folder it needs no run-time path
        message(STATUS "Using ${library}")
        target_link_libraries(cufix_libraries INTERFACE ${library})
    endif()
endfunction()

if(CUFIX_LLVM_DIR)
    set(llvm_places PATHS ${CUFIX_LLVM_DIR} NO_DEFAULT_PATH)
else()
    file(GLOB llvm_folders /usr/lib/llvm-*/include/clang-c)
    list(TRANSFORM llvm_folders REPLACE "/include/clang-c$" "")
    list(FILTER llvm_folders EXCLUDE REGEX "llvm-([0-9]|1[0-3])$")
    list(SORT llvm_folders COMPARE NATURAL ORDER DESCENDING)
    set(llvm_places HINTS ${llvm_folders})
endif()

use_library(HEADER clang-c/Index.h LIBRARY clang PACKAGE "libclang-dev (version 14 or later)"
    WHERE ${llvm_places})
use_library(HEADER jansson.h LIBRARY jansson PACKAGE libjansson-dev)
use_library(HEADER yaml.h LIBRARY yaml PACKAGE libyaml-dev)
use_library(HEADER uthash.h PACKAGE uthash-dev)

# Otherwise the linker reads all of libLLVM to check libclang's own imports, for each program.
target_link_options(cufix_libraries INTERFACE LINKER:--allow-shlib-undefined)
