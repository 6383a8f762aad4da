# Builds and judges consumer/ from nothing: cmake -DHOW=way -DCUFIX_SOURCE=dir -DWORK=dir -P this.
cmake_minimum_required(VERSION 3.18)

function(step)
    execute_process(COMMAND ${CMAKE_COMMAND} ${ARGN} RESULT_VARIABLE status)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "failed: cmake ${ARGN}")
    endif()
endfunction()

file(REMOVE_RECURSE ${WORK})
set(where -DCUFIX_SOURCE=${CUFIX_SOURCE})
if(HOW STREQUAL "find_package")
    step(-S ${CUFIX_SOURCE}/runtime -B ${WORK}/runtime)
    step(--install ${WORK}/runtime --prefix ${WORK}/prefix)
    set(where -DCMAKE_PREFIX_PATH=${WORK}/prefix)
endif()
step(-S ${CMAKE_CURRENT_LIST_DIR}/consumer -B ${WORK}/build -DHOW=${HOW} ${where})
step(--build ${WORK}/build)
step(-DPROGRAM=${WORK}/build/consumer -DSOURCE=${CMAKE_CURRENT_LIST_DIR}/consumer/consumer.c
    -P ${CUFIX_SOURCE}/tests/gpu/harness/judge.cmake)
