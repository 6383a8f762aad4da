# Each test_NAME.py installs cufix in one way, outside the checkout, and uses what it installed.
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(module IN LISTS modules)
    string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name ${module})
    add_pytest(package.${name} package ${module})
endforeach()
