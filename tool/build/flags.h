// Translates the flags of nvcc, gcc or clang into the arguments of a parse with libclang.
#ifndef CUFIX_BUILD_FLAGS_H
#define CUFIX_BUILD_FLAGS_H

#include "build/arguments.h"

typedef enum {
    LANGUAGE_UNKNOWN,
    LANGUAGE_C,
    LANGUAGE_CXX,
    LANGUAGE_CUDA,
    LANGUAGE_HIP,
    LANGUAGE_COUNT
} Language;

// What a parse needs of a command line. Zeroed Flags are those of an empty one.
typedef struct {
    Language language;    // from -x
    const char *standard; // "c++17", or NULL
    const char *toolkit;  // from --cuda-path, absolute; or NULL
    bool relocatable;
    Strings search; // the folders of headers, absolute, in the order given
    Strings passed; // in clang's spelling
} Flags;

// Adds the flags among `words`, whose relative paths start at the absolute `folder`. Only listed
// options are kept, so none can make libclang write a file, load a plugin or run a command.
void flags_add(Arena *arena, Flags *flags, Dialect dialect, const char *folder, Strings words);

// The language that a suffix alone gives; LANGUAGE_UNKNOWN for a header that several may include.
Language language_of_path(const char *path);

// The complete arguments of a parse, without the input. Either folder may be NULL.
Strings flags_for_clang(Arena *arena, const Flags *flags, Language language, const char *toolkit,
                        const char *resource_dir);

// Text to include before the source in such a parse: what nvcc declares and clang does not.
extern const char flags_prelude[];

#endif
