# Each test_NAME.py installs cufix in one way, outside the checkout, and uses what it installed.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${module})
    add_pytest(package.${name} package ${module})
endforeach()
set_tests_properties(package.wheel PROPERTIES COST 100)

# Each of these compiles the tool once more. They test how it is installed, so none optimises it.
set_property(TEST package.action package.pip package.pre_commit package.quickstart
    APPEND PROPERTY ENVIRONMENT CMAKE_BUILD_TYPE=None SKBUILD_CMAKE_BUILD_TYPE=None)
