// Copies a compile database out of libclang.
#include "clang/commands.h"

#include "base/path.h"
#include "base/text.h"

#include <clang-c/CXCompilationDatabase.h>

static const char *take_string(Arena *arena, CXString string) {
    const char *bytes = clang_getCString(string);
    const char *copy = arena_printf(arena, "%s", bytes ? bytes : "");
    clang_disposeString(string);
    return copy;
}

// libclang adds what the compiler's name implies, in a spelling that only clang takes.
static bool is_inferred(const char *program, const char *word) {
    static const char target[] = "--target=";
    if (text_starts_with(text_of(word), "--driver-mode=")) return true;
    return text_starts_with(text_of(word), target) &&
           text_starts_with(text_of(path_name(program)), word + strlen(target));
}

static Command copy_command(Arena *arena, const char *build_dir, CXCompileCommand entry) {
    const char *given = take_string(arena, clang_CompileCommand_getDirectory(entry));
    const char *file = take_string(arena, clang_CompileCommand_getFilename(entry));
    Command command = {.folder = path_join(arena, build_dir, given)};
    command.path = path_join(arena, command.folder, file);
    unsigned count = clang_CompileCommand_getNumArgs(entry);
    for (unsigned i = 0; i < count; i++) {
        const char *word = take_string(arena, clang_CompileCommand_getArg(entry, i));
        if (i == 0 || !is_inferred(command.words.items[0], word))
            array_push(arena, &command.words, word);
    }
    return command;
}

bool commands_load(Arena *arena, const char *build_dir, Commands *commands) {
    CXCompilationDatabase_Error error = CXCompilationDatabase_NoError;
    CXCompilationDatabase database = clang_CompilationDatabase_fromDirectory(build_dir, &error);
    if (error != CXCompilationDatabase_NoError) return false;
    CXCompileCommands entries = clang_CompilationDatabase_getAllCompileCommands(database);
    unsigned count = clang_CompileCommands_getSize(entries);
    for (unsigned i = 0; i < count; i++) {
        Command command =
            copy_command(arena, build_dir, clang_CompileCommands_getCommand(entries, i));
        if (command.words.count) array_push(arena, commands, command);
    }
    clang_CompileCommands_dispose(entries);
    clang_CompilationDatabase_dispose(database);
    return true;
}
