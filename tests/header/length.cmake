# Users review the header, so it has a limit:   cmake -DFILE=file -DMOST=lines -P length.cmake
file(READ ${FILE} text)
string(REGEX REPLACE "[^\n]" "" newlines "${text}")
string(LENGTH "${newlines}" lines)
if(lines GREATER MOST)
    message(FATAL_ERROR "${FILE} has ${lines} lines, and may have ${MOST}")
endif()
