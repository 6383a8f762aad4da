// Running git and collecting its output.
#include "input/git.h"

#include "base/read.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

typedef Array(char *) Words;

static Words environment_for_git(Arena *arena, bool in_hook) {
    Words kept = {0};
    for (char **variable = environ; *variable; variable++) {
        Text name = {*variable, strcspn(*variable, "=")};
        bool names_repository = text_among(name, "GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE");
        bool changes_answers =
            text_is(name, "GIT_DIFF_OPTS") ||
            (text_starts_with(name, "GIT_") && text_ends_with(name, "_PATHSPECS"));
        if (!changes_answers && (in_hook || !names_repository)) array_push(arena, &kept, *variable);
    }
    array_push(arena, &kept, NULL);
    return kept;
}

// Returns 0 or an errno.
static int spawn(Arena *arena, const Words *words, bool in_hook, int output, pid_t *process) {
    Words environment = environment_for_git(arena, in_hook);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    int error = posix_spawnp(process, "git", &actions, NULL, words->items, environment.items);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

GitAnswer git_run(Arena *arena, const char *folder, bool in_hook, const char *const *arguments) {
    // A file monitor is a command that the repository's own configuration could name.
    const char *const start[] = {"git", "-C", folder, "-c", "core.fsmonitor="};
    Words words = {0};
    for (size_t i = 0; i < COUNT_OF(start); i++)
        array_push(arena, &words, arena_printf(arena, "%s", start[i]));
    for (size_t i = 0; arguments[i]; i++)
        array_push(arena, &words, arena_printf(arena, "%s", arguments[i]));
    array_push(arena, &words, NULL);

    GitAnswer answer = {.output = text_of("")};
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) {
        answer.error = arena_printf(arena, "git could not be run: %s", strerror(errno));
        return answer;
    }
    pid_t process = 0;
    int error = spawn(arena, &words, in_hook, ends[1], &process);
    close(ends[1]);
    if (!error) answer.error = read_stream(arena, ends[0], SIZE_MAX, &answer.output);
    close(ends[0]);
    int status = 0;
    if (!error && waitpid(process, &status, 0) < 0) error = errno;
    if (error)
        answer.error = arena_printf(arena, "git could not be run: %s", strerror(error));
    else if (status != 0)
        answer.error = arena_printf(arena, "git %s failed", arguments[0]);
    answer.answered_no = WIFEXITED(status) && WEXITSTATUS(status) == 1;
    return answer;
}

Strings git_records(Arena *arena, Text output) {
    Strings records = {0};
    for (size_t at = 0; at < output.length; at += strlen(output.bytes + at) + 1)
        array_push(arena, &records, output.bytes + at);
    return records;
}

// "? PATH", or "TAG MODE HASH STAGE\tPATH"
GitEntry git_entry(const char *record) {
    if (record[0] == '?') return (GitEntry){.tag = '?', .path = record + 2};

    const char *rest = record + 2;
    GitEntry entry = {.tag = record[0], .path = record + strcspn(record, "\t") + 1};
    entry.mode = text_take_word(&rest);
    entry.hash = text_take_word(&rest);
    return entry;
}
