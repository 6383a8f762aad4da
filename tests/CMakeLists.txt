# Every suite, each under its CTest label.
find_program(CUFIX_PYTEST NAMES pytest-3 pytest REQUIRED)

# add_pytest(name label pytest-arguments...)
# CTest starts what costs most first, so the short unit tests are left to fill the cores at the end.
function(add_pytest name label)
    add_test(NAME ${name} COMMAND ${CUFIX_PYTEST} -q -ra -p no:cacheprovider ${ARGN}
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(${name} PROPERTIES LABELS ${label} COST 10
        ENVIRONMENT "CUFIX=${PROJECT_BINARY_DIR}/cufix;PYTHONDONTWRITEBYTECODE=1"
        SKIP_REGULAR_EXPRESSION "\n[0-9]+ skipped in ") # nothing ran
endfunction()

# The tests' own C code takes longer to optimise than to run. It still links the tool as it ships.
set(CMAKE_C_FLAGS_RELEASE -O0)

add_subdirectory(unit)
add_subdirectory(differential)
add_subdirectory(cli)
add_subdirectory(oracle)
add_subdirectory(header)
add_subdirectory(gpu)
add_subdirectory(package)
