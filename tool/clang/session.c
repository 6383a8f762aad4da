// Opening and closing a translation unit.
#include "clang/session.h"

Session session_open(const Strings *arguments, struct CXUnsavedFile *files, unsigned file_count,
                     unsigned options) {
    // A thread for each parse doubles the cost of tokenizing, and libclang's recovery from a crash
    // leaves the heap in doubt. The worker process is the unit that fails and is replaced.
    setenv("LIBCLANG_NOTHREADS", "1", 1);
    setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 1);
    Session session = {.index = clang_createIndex(0, 0)};
    if (clang_parseTranslationUnit2(session.index, files[0].Filename, arguments->items,
                                    (int)arguments->count, files, file_count, options,
                                    &session.unit) != CXError_Success)
        session.unit = NULL;
    return session;
}

void session_close(Session *session) {
    clang_disposeTranslationUnit(session->unit);
    clang_disposeIndex(session->index);
}

uint32_t session_offset(CXSourceLocation location) {
    unsigned offset = 0;
    clang_getFileLocation(location, NULL, NULL, NULL, &offset);
    return offset;
}
