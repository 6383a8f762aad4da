# The statement tree against clang's AST. It needs the CUDA toolkit's headers.
add_executable(differential main.c oracle.c)
target_include_directories(differential PRIVATE ../unit)
target_link_libraries(differential PRIVATE unit_support)

file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fixtures/*)
list(FILTER fixtures INCLUDE REGEX "\\.(c|cpp|cu|h|hpp|cuh)$")
add_test(NAME compile.differential COMMAND differential ${fixtures})
set_tests_properties(compile.differential PROPERTIES LABELS compile
    SKIP_REGULAR_EXPRESSION "^SKIPPED")
