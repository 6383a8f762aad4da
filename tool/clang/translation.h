// What the files of this folder share: one way to ask libclang for a translation unit.
#ifndef CUFIX_CLANG_TRANSLATION_H
#define CUFIX_CLANG_TRANSLATION_H

#include "base/array.h"

#include <clang-c/Index.h>
#include <stdint.h>

typedef struct {
    CXIndex index;
    CXTranslationUnit unit; // NULL if libclang refused
} Translation;

// Parses the first of the unsaved files.
Translation translation_open(const Strings *arguments, struct CXUnsavedFile *files,
                             unsigned file_count, unsigned options);
void translation_close(Translation *translation);

// The byte offset at which the location shows in its file.
uint32_t location_offset(CXSourceLocation location);

#endif
