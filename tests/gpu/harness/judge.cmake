# Runs one program and holds its exit status and its stderr against the comments in its source.
#
#   cmake -DPROGRAM=file -DSOURCE=file [-DTEST=name] [-DBEFORE=file] [-DHAS_GPU=file] -P judge.cmake
#
# With TEST, only the comments from that TEST(name) up to the next one count. BEFORE is the same
# program unwrapped: it must succeed in silence, and print the same if no report is expected.
#
#   // report: TEXT    the next line of code writes a report that holds TEXT
#   // reports: TEXT   likewise, one or more
#   // with: TEXT      that report also holds TEXT
#   // without: TEXT   that report does not hold TEXT
#   // prints: TEXT    stdout holds TEXT
#   // ignore: TEXT    drop the lines of stderr that hold TEXT: a library's own chatter
#   // exit: STATUS    0 unless given; "abort" for SIGABRT
#   // env: NAME=VALUE
#   // gpu: not needed
#
# Reports must come in the order of their comments, and stderr must hold nothing else.
cmake_minimum_required(VERSION 3.18)

# Semicolons, brackets and backslashes mean something in a CMake list, so both sides lose them.
function(flatten variable)
    string(REGEX REPLACE "[][;\\]" "_" flat "${${variable}}")
    set(${variable} "${flat}" PARENT_SCOPE)
endfunction()

function(fail problem)
    message("exit status: ${status}\n--- stdout\n${stdout}--- stderr\n${stderr}---")
    message(FATAL_ERROR "${problem}")
endfunction()

# Sets exit, prints, gpu and expected, a list of keys with KEY_line, _with, _without and _repeats.
macro(read_expectations)
    file(READ "${SOURCE}" source)
    flatten(source)
    string(REPLACE "\n" ";" lines "${source}")
    set(exit 0)
    set(number 0)
    set(current "")
    foreach(line IN LISTS lines)
        math(EXPR number "${number} + 1")
        if(line MATCHES "^TEST\\(([a-z0-9_]+)\\)")
            set(current "${CMAKE_MATCH_1}")
        elseif(NOT current STREQUAL "${TEST}")
        elseif(line MATCHES "^ *// report(s?): (.*)")
            set(key at_${number})
            list(APPEND expected ${key})
            list(APPEND unplaced ${key})
            set(${key}_repeats "${CMAKE_MATCH_1}")
            set(${key}_with "${CMAKE_MATCH_2}")
        elseif(line MATCHES "^ *// (with|without): (.*)")
            list(APPEND ${key}_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
        elseif(line MATCHES "^ *// prints: (.*)")
            list(APPEND prints "${CMAKE_MATCH_1}")
        elseif(line MATCHES "^ *// (exit|gpu|ignore): (.*)")
            set(${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
        elseif(line MATCHES "^ *// env: ([A-Z_]+)=(.*)")
            list(APPEND environment "${CMAKE_MATCH_1}")
            set(value_of_${CMAKE_MATCH_1} "${CMAKE_MATCH_2}")
        elseif(NOT line MATCHES "^ *//")
            foreach(waiting IN LISTS unplaced)
                set(${waiting}_line ${number})
            endforeach()
            set(unplaced "")
        endif()
    endforeach()
endmacro()

# Sets `mismatch` to what is wrong with the first of `reports` as the report `key`, or to nothing.
function(compare_first_report key)
    get_filename_component(name "${SOURCE}" NAME)
    set(place "${name}:${${key}_line}: ")
    set(mismatch "" PARENT_SCOPE)
    list(POP_FRONT reports report)
    foreach(text IN LISTS ${key}_with place)
        string(FIND "${report}" "${text}" found)
        if(found EQUAL -1)
            set(mismatch "${place}expected a report with '${text}'" PARENT_SCOPE)
        endif()
    endforeach()
    foreach(text IN LISTS ${key}_without)
        string(FIND "${report}" "${text}" found)
        if(NOT found EQUAL -1)
            set(mismatch "${place}expected a report without '${text}'" PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

# A report is a line and the indented lines after it.
function(judge_reports)
    set(reports "${stderr}")
    flatten(reports)
    if(DEFINED ignore)
        string(REGEX REPLACE "[^\n]*${ignore}[^\n]*\n+" "" reports "${reports}")
    endif()
    string(REGEX REPLACE "\n([^ ])" ";\\1" reports "${reports}")
    foreach(key IN LISTS expected)
        compare_first_report(${key})
        if(mismatch)
            fail("${mismatch}")
        endif()
        list(POP_FRONT reports)
        while(${key}_repeats)
            compare_first_report(${key})
            if(mismatch)
                break()
            endif()
            list(POP_FRONT reports)
        endwhile()
    endforeach()
    if(NOT "${reports}" STREQUAL "")
        fail("not expected: ${reports}")
    endif()
endfunction()

macro(run program)
    execute_process(COMMAND "${program}" ${TEST} TIMEOUT 100
        RESULT_VARIABLE status OUTPUT_VARIABLE stdout ERROR_VARIABLE stderr)
    string(REGEX REPLACE ".*aborted$" "abort" status "${status}")
endmacro()

read_expectations()

if(HAS_GPU AND NOT "${gpu}" STREQUAL "not needed")
    execute_process(COMMAND "${HAS_GPU}" RESULT_VARIABLE status OUTPUT_VARIABLE stdout)
    if(status EQUAL 1)
        message("SKIPPED: needs a GPU (${stdout})")
        return()
    endif()
endif()

unset(ENV{CUFIX_ON_ERROR})
unset(ENV{CUDA_LAUNCH_BLOCKING})
foreach(name IN LISTS environment)
    set(ENV{${name}} "${value_of_${name}}")
endforeach()

if(BEFORE)
    run("${BEFORE}")
    if(NOT status STREQUAL "0" OR NOT stderr STREQUAL "" OR stdout STREQUAL "")
        fail("unwrapped, the program should print its result and succeed in silence")
    endif()
    set(stdout_before "${stdout}")
endif()

run("${PROGRAM}")
if(NOT status STREQUAL exit)
    fail("expected exit status ${exit}")
endif()
judge_reports()
if(BEFORE AND NOT expected AND NOT stdout STREQUAL stdout_before)
    fail("unwrapped, the program printed:\n${stdout_before}")
endif()
foreach(text IN LISTS prints)
    string(FIND "${stdout}" "${text}" found)
    if(found EQUAL -1)
        fail("expected '${text}' on stdout")
    endif()
endforeach()
