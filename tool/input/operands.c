// A path that is taken for a flag would leave no path, and so stand for the whole folder.
#include "input/operands.h"

#include "base/file.h"
#include "base/path.h"
#include "build/arguments.h"
#include "model/source.h"

#include <sys/stat.h>

// Options that cufix passes over, and whose value is the next word and may be the project's.
static const char TAKE_A_PATH[] =
    "-L --library-path -B -F -ccbin --compiler-bindir -isysroot -resource-dir -rpath -ldir "
    "--libdevice-directory -iprefix -iwithprefix -iwithprefixbefore -cxx-isystem";

bool may_be_named(const char *path) {
    return source_kind(path) != SOURCE_OTHER ||
           text_among(text_of(path_suffix(path)), ".inc .in .def .txx .icc .cuda .cuinl .hip .mm "
                                                  ".ino .ixx .cppm .ccm .cxxm .c++m");
}

bool is_under_pre_commit(void) {
    const char *variable = getenv("PRE_COMMIT");
    return variable && strcmp(variable, "1") == 0;
}

// The words after `--` that are neither options nor their values. A file may be named `-n.cu`.
static Strings loose_words(const Workspace *workspace) {
    Arena *arena = workspace->arena;
    Arguments arguments =
        arguments_read(arena, DIALECT_NVCC, workspace->cwd, workspace->options->flags);

    Strings loose = {0};
    const char *previous = "";
    array_each (argument, &arguments) {
        const char *word = argument->words.items[0];
        bool is_loose = argument->kind == ARGUMENT_OPERAND
                            ? !text_among(text_of(previous), TAKE_A_PATH)
                            : may_be_named(word) && file_exists(word);
        if (is_loose) array_push(arena, &loose, word);
        previous = word;
    }
    return loose;
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_below_operand(const Workspace *workspace, const char *word) {
    const char *path = path_join(workspace->arena, workspace->cwd, word);
    array_each (operand, &workspace->options->operands)
        if (path_within(path_join(workspace->arena, workspace->cwd, *operand), path)) return true;
    return false;
}

// A pasted compile command holds its source.
static void warn_of_dropped(Workspace *workspace, const Strings *loose) {
    array_each (word, loose)
        if (may_be_named(*word) && !is_below_operand(workspace, *word))
            workspace_note(
                workspace, &workspace->warnings, path_join(workspace->arena, workspace->cwd, *word),
                "not checked, as it stands among the compiler's flags; name it before --");
}

Strings operands_of(Workspace *workspace) {
    Arena *arena = workspace->arena;
    Strings loose = loose_words(workspace);
    if (workspace->options->operands.count) {
        warn_of_dropped(workspace, &loose);
        return workspace->options->operands;
    }

    Strings operands = {0};
    array_each (word, &loose) {
        const char *path = path_join(arena, workspace->cwd, *word);
        if (is_folder(path) && path_within(workspace->cwd, path)) {
            workspace_note(
                workspace, &workspace->errors, path,
                "this folder stands among the compiler's flags; name the paths to check, "
                "or `.`, before --");
            return (Strings){0};
        }

        bool is_linked_in = text_among(text_of(path_suffix(path)), ".o .a .so");
        if (may_be_named(*word) ||
            (file_exists(path) && path_within(workspace->cwd, path) && !is_linked_in))
            array_push(arena, &operands, *word);
    }

    if (!operands.count) array_push(arena, &operands, ".");
    return operands;
}
