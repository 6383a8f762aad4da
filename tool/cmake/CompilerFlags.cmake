# The language, optimisation, warnings and sanitizers of the tool, and of what links its library.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release or RelWithDebInfo" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_library(cufix_flags INTERFACE)
target_compile_definitions(cufix_flags INTERFACE
    _GNU_SOURCE CUFIX_VERSION_STRING="${PROJECT_VERSION}")
# Assertions stay on in every build: stopping is better than writing a damaged source file.
target_compile_options(cufix_flags INTERFACE
    -UNDEBUG -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wformat=2 -Wundef -Wvla -Wcast-qual
    -Wwrite-strings -Wstrict-prototypes -Wmissing-prototypes
    $<$<BOOL:${CUFIX_WERROR}>:-Werror>)

if(CUFIX_FUZZ)
    target_compile_definitions(cufix_flags INTERFACE CUFIX_FUZZING)
    set(sanitizers -fsanitize=fuzzer-no-link,address,undefined)
elseif(CUFIX_SANITIZE)
    set(sanitizers -fsanitize=address,undefined)
endif()
if(sanitizers)
    target_compile_options(cufix_flags INTERFACE
        ${sanitizers} -fno-sanitize-recover=all -fno-omit-frame-pointer -g -O1)
    target_link_options(cufix_flags INTERFACE ${sanitizers})
else()
    target_compile_definitions(cufix_flags INTERFACE $<$<CONFIG:Release>:CUFIX_QUICK_EXIT>)
endif()
