# Each test_NAME.py runs the built binary as a user would, and is a CTest test.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${module})
    add_pytest(cli.${name} cli ${module})
endforeach()
set_tests_properties(cli.fixtures PROPERTIES COST 30)

# These two spend their time in nvcc and in the toolkit's headers, so they go with the slow suites.
set_tests_properties(cli.real_flags cli.verify PROPERTIES LABELS compile COST 30)

add_pytest(compile.cases compile compile_cases.py)
set_tests_properties(compile.cases PROPERTIES COST 100)
