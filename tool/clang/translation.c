// Opening and closing a translation unit.
#include "clang/translation.h"

Translation translation_open(const Strings *arguments, struct CXUnsavedFile *files,
                             unsigned file_count, unsigned options) {
    // A thread for each parse doubles the cost of tokenizing, and libclang's recovery from a crash
    // leaves the heap in doubt. The worker process is the unit that fails and is replaced.
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    Translation translation = {.index = clang_createIndex(0, 0)};
    if (clang_parseTranslationUnit2(translation.index, files[0].Filename, arguments->items,
                                    (int)arguments->count, files, file_count, options,
                                    &translation.unit) != CXError_Success)
        translation.unit = NULL;
    return translation;
}

void translation_close(Translation *translation) {
    clang_disposeTranslationUnit(translation->unit);
    clang_disposeIndex(translation->index);
}

uint32_t location_offset(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}
