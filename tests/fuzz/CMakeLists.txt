# Each fuzz_NAME.c is a harness, and a test that replays inputs/NAME/. CUFIX_FUZZ makes it a fuzzer.
file(GLOB harnesses CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)

add_library(fuzz_support STATIC contract.c promise.c)
target_include_directories(fuzz_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(fuzz_support PUBLIC cufix_core)

# Each input fills a table of symbols, which would take most of the time if it were traced.
if(CUFIX_FUZZ)
    set(untraced base/arena.c base/map.c syntax/symbol.c)
    list(TRANSFORM untraced PREPEND ${PROJECT_SOURCE_DIR}/tool/)
    set_source_files_properties(${untraced} TARGET_DIRECTORY cufix_core
        PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()

add_custom_target(fuzzers)
foreach(harness IN LISTS harnesses)
    string(REGEX REPLACE "^fuzz_(.*)\\.c$" "\\1" name ${harness})
    add_executable(fuzz_${name} ${harness})
    target_link_libraries(fuzz_${name} PRIVATE fuzz_support)
    if(CUFIX_FUZZ)
        target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    else()
        target_sources(fuzz_${name} PRIVATE replay.c)
    endif()
    add_dependencies(fuzzers fuzz_${name})
    file(GLOB inputs CONFIGURE_DEPENDS inputs/${name}/*)
    add_test(NAME unit.fuzz_${name} COMMAND fuzz_${name} ${inputs})
    set_tests_properties(unit.fuzz_${name} PROPERTIES LABELS unit)
endforeach()

if(TARGET unit_tests)
    add_dependencies(unit_tests fuzzers)
endif()
