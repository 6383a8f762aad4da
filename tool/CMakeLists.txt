# The tool: everything but main.c is the library cufix_core, which the tests link too.
include(cmake/Libraries.cmake)

file(GLOB embedded CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
    ${PROJECT_SOURCE_DIR}/runtime/cufix.h ${PROJECT_SOURCE_DIR}/runtime/cufix.hpp
    ${PROJECT_SOURCE_DIR}/docs/rules/*.md)
list(TRANSFORM embedded PREPEND ${PROJECT_SOURCE_DIR}/ OUTPUT_VARIABLE embedded_paths)
add_custom_command(OUTPUT embedded_files.c
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} "-DNAMES=${embedded}"
        -DOUTPUT=embedded_files.c -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS cmake/Embed.cmake ${embedded_paths}
    VERBATIM)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM sources main.c)
add_library(cufix_core STATIC ${sources} embedded_files.c)
target_include_directories(cufix_core PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(cufix_core PUBLIC cufix_flags cufix_libraries)

add_executable(cufix main.c)
target_link_libraries(cufix PRIVATE cufix_core)
set_target_properties(cufix PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS cufix)

add_subdirectory(packaging)
