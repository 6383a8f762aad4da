// The command line of nvcc, gcc or clang, read into options whose meaning is known.
#ifndef CUFIX_BUILD_ARGUMENTS_H
#define CUFIX_BUILD_ARGUMENTS_H

#include "base/array.h"
#include "base/text.h"

typedef enum {
    ARGUMENT_OTHER,     // of no concern to cufix
    ARGUMENT_OPERAND,   // not an option: an input, or the value of an option that is not known
    ARGUMENT_MACRO,     // -D, -U
    ARGUMENT_SEARCH,    // a folder of headers
    ARGUMENT_FOLDER,    // any other folder that decides which headers are read
    ARGUMENT_INCLUDE,   // a file that is read before the source
    ARGUMENT_LANGUAGE,  // -x
    ARGUMENT_STANDARD,  // -std
    ARGUMENT_SWITCH,    // changes the language or its macros, and does nothing else
    ARGUMENT_RDC,       // relocatable device code, unless the value is "false"
    ARGUMENT_TOOLKIT,   // --cuda-path
    ARGUMENT_FORWARDED, // carries options for another program: -Xcompiler, -Xclang, ...
    ARGUMENT_RESPONSE,  // a response file that could not be read
    ARGUMENT_OUTPUT,    // writes or runs something, or ties the command to the build's outputs
} ArgumentKind;

typedef struct {
    ArgumentKind kind;
    const char
        *spelling;  // clang's name for it; if it is forwarded, the option that forwards a word
    Strings values; // nvcc's lists are split; if it is forwarded, the words that it carries
    Strings words;  // as it was written
} Argument;

typedef Array(Argument) Arguments;

// nvcc takes lists with commas where gcc and clang take one value.
typedef enum { DIALECT_GCC, DIALECT_NVCC } Dialect;

// The dialect of a compiler, by its name.
Dialect dialect_of(const char *program);

// Reads words that do not include the program. Response files are read from the absolute `folder`,
// and their arguments take their place. Neighbours that forward to one program become one argument.
Arguments arguments_read(Arena *arena, Dialect dialect, const char *folder, Strings words);

// Splits text at blanks as a shell would, with its quotes and backslashes but no expansion.
Strings arguments_split(Arena *arena, Text text);

#endif
