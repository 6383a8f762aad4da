# cufix::runtime, the two headers: for add_subdirectory, FetchContent and find_package(cufix).
cmake_minimum_required(VERSION 3.18)
project(cufix_runtime LANGUAGES NONE)

add_library(cufix_runtime INTERFACE)
add_library(cufix::runtime ALIAS cufix_runtime)
set_target_properties(cufix_runtime PROPERTIES EXPORT_NAME runtime)

# Nothing here depends on the architecture, so the package lives under share/.
set(CMAKE_INSTALL_INCLUDEDIR include CACHE PATH "C header files")
set(package_dir share/cmake/cufix)
target_include_directories(cufix_runtime INTERFACE
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# The package's version is the header's. A later header keeps the macros of an earlier one.
file(STRINGS cufix.h version_line REGEX "^#define CUFIX_VERSION ")
string(REGEX MATCH "[0-9]+" header_version "${version_line}")
include(CMakePackageConfigHelpers)
write_basic_package_version_file(cufixConfigVersion.cmake
    VERSION ${header_version} COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)

install(FILES cufix.h cufix.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(TARGETS cufix_runtime EXPORT cufix)
install(EXPORT cufix NAMESPACE cufix:: FILE cufixConfig.cmake DESTINATION ${package_dir})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/cufixConfigVersion.cmake DESTINATION ${package_dir})
