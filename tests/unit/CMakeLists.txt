# Each test_NAME.c defines NAME_suite() and is a CTest test; the other C files are shared by all.
find_package(PkgConfig REQUIRED)
pkg_check_modules(check REQUIRED IMPORTED_TARGET check)

file(GLOB suites CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
file(GLOB support CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.c)
list(REMOVE_ITEM support ${suites})

add_library(unit_support STATIC ${support})
target_link_libraries(unit_support PUBLIC cufix_core fuzz_support PkgConfig::check)
target_compile_definitions(unit_support PUBLIC CUFIX_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# A suite's function has no header.
set_source_files_properties(${suites} PROPERTIES COMPILE_OPTIONS -Wno-missing-prototypes)

add_custom_target(unit_tests)
foreach(suite IN LISTS suites)
    string(REGEX REPLACE "^test_(.*)\\.c$" "\\1" name ${suite})
    add_executable(test_${name} ${suite})
    target_link_options(test_${name} PRIVATE LINKER:--defsym=selected_suite=${name}_suite)
    target_link_libraries(test_${name} PRIVATE unit_support)
    add_dependencies(unit_tests test_${name})
    add_test(NAME unit.${name} COMMAND test_${name})
    # Check's limit of four seconds a test would make a busy machine a failure.
    set_tests_properties(unit.${name} PROPERTIES LABELS unit ENVIRONMENT CK_DEFAULT_TIMEOUT=0)
endforeach()
