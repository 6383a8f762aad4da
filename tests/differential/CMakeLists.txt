# What cufix works out from tokens, against what clang says.
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/fixtures/*)
list(FILTER fixtures INCLUDE REGEX "\\.(c|cpp|cu|h|hpp|cuh)$")
# The first holds old headers, and the second marks insertions with characters that C does not have.
list(FILTER fixtures EXCLUDE REGEX "/fixtures/(released|migrations)/")

# The statement tree against the AST. It needs the CUDA toolkit's headers.
add_executable(differential main.c oracle.c)
target_include_directories(differential PRIVATE ../unit)
target_link_libraries(differential PRIVATE unit_support)
add_test(NAME compile.differential COMMAND differential ${fixtures})
set_tests_properties(compile.differential PROPERTIES LABELS compile COST 100
    SKIP_REGULAR_EXPRESSION "^SKIPPED")

# The lexer against libclang's.
add_executable(clang_tokens tokens.c)
target_include_directories(clang_tokens PRIVATE ../unit)
target_link_libraries(clang_tokens PRIVATE unit_support)
add_dependencies(unit_tests clang_tokens)
add_test(NAME unit.clang_tokens COMMAND clang_tokens ${fixtures})
set_tests_properties(unit.clang_tokens PROPERTIES LABELS unit)

# The macro expander against `clang -E`.
find_program(CUFIX_CLANG NAMES clang-22 clang)
add_executable(clang_expansion expansion.c)
target_include_directories(clang_expansion PRIVATE ../unit)
target_compile_definitions(clang_expansion PRIVATE CUFIX_CLANG="${CUFIX_CLANG}")
target_link_libraries(clang_expansion PRIVATE unit_support)
add_dependencies(unit_tests clang_expansion)
if(CUFIX_CLANG)
    add_test(NAME unit.clang_expansion COMMAND clang_expansion)
else()
    add_test(NAME unit.clang_expansion
        COMMAND ${CMAKE_COMMAND} -E echo "SKIPPED the comparison with clang -E: there is no clang")
endif()
set_tests_properties(unit.clang_expansion PROPERTIES LABELS unit ENVIRONMENT CK_DEFAULT_TIMEOUT=0
    SKIP_REGULAR_EXPRESSION "^SKIPPED")
