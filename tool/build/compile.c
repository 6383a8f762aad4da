// Runs the project's compiler commands without touching the project or its build folder.
#include "build/compile.h"

#include "base/file.h"
#include "base/path.h"
#include "base/read.h"
#include "build/arguments.h"
#include "build/include_graph.h"
#include "model/source.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

// Each makes a compiler stop before the link.
static const char phases[] = "-c --compile -dc --device-c -dw --device-w -S -ptx --ptx -cubin "
                             "--cubin -fatbin --fatbin -optix-ir --optix-ir -ltoir --ltoir -cuda "
                             "--cuda -fsyntax-only";

// How compilers say that the machine failed them. The last two are gcc's and clang's words for a
// child of theirs that was killed.
static const char *const MACHINE_FAULTS[] = {
    "No space left on device",
    "Disk quota exceeded",
    "File too large",
    "File size limit exceeded",
    "Cannot allocate memory",
    "out of memory",
    "Too many open files",
    "Resource temporarily unavailable",
    "Input/output error",
    "Killed signal terminated",
    "unable to execute command",
};

// In bytes free. Below the first no compiler is started. Below the second a failure proves nothing,
// since a tool may not notice that it wrote half a file.
enum { LEAST_ROOM = 1024 * 1024, SAFE_ROOM = 32 * 1024 * 1024 };

// A shell's exit statuses from here on stand for a program that did not run, or was killed.
enum { STATUS_NOT_RUN = 126, STATUS_LAST_SIGNAL = 128 + 64 };

typedef struct {
    Compilation *compilation; // NULL while the slot is free
    const char *scratch;
    int log; // in memory, where a full disk cannot swallow the message
    pid_t process;
} Job;

static void push_all(Arena *arena, Strings *words, const Strings *more) {
    array_each (word, more) array_push(arena, words, *word);
}

// A command may compile several sources and link them with objects.
static bool is_other_input(Arena *arena, const Command *command, const Argument *argument) {
    const char *word = argument->words.items[0];
    if (argument->kind != ARGUMENT_OPERAND) return false;
    if (!source_kind(word) && !text_among(text_of(path_suffix(word)), ".o .a .so")) return false;
    return strcmp(real_path(arena, path_join(arena, command->folder, word)), command->path) != 0;
}

// Quoting is kept as it was written unless an output has to be taken out.
static void push_forwarded(Arena *arena, Strings *words, const char *folder,
                           const Argument *argument) {
    Arguments carried = arguments_read(arena, DIALECT_GCC, folder, argument->values);
    Strings kept = {0};
    bool has_output = false;
    array_each (inner, &carried) {
        has_output |= inner->kind == ARGUMENT_OUTPUT;
        if (inner->kind == ARGUMENT_OUTPUT) continue;
        array_each (word, &inner->words) {
            bool joined = strcmp(argument->spelling, "-Wp,") == 0;
            if (!joined) array_push(arena, &kept, argument->spelling);
            array_push(arena, &kept, joined ? arena_printf(arena, "-Wp,%s", *word) : *word);
        }
    }
    push_all(arena, words, has_output ? &kept : &argument->words);
}

Strings compile_words(Arena *arena, const Command *command, const char *scratch) {
    const char *program = command->words.items[0];
    Strings rest = {command->words.items + 1, command->words.count - 1, 0};
    Arguments arguments = arguments_read(arena, dialect_of(program), command->folder, rest);
    Strings words = {0};
    array_push(arena, &words, program);
    bool has_phase = false;
    array_each (argument, &arguments) {
        has_phase |= text_among(text_of(argument->words.items[0]), phases);
        if (argument->kind == ARGUMENT_FORWARDED)
            push_forwarded(arena, &words, command->folder, argument);
        else if (argument->kind != ARGUMENT_OUTPUT && !is_other_input(arena, command, argument))
            push_all(arena, &words, &argument->words);
    }
    if (!has_phase) array_push(arena, &words, "-c");
    const char *outputs[] = {"-MD", "-MF", path_join(arena, scratch, "unit.d"), "-o",
                             path_join(arena, scratch, "unit.o")};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) array_push(arena, &words, outputs[i]);
    return words;
}

// Runs in the child, in a process group of its own so that nvcc's children can be stopped too.
static _Noreturn void become_compiler(Arena *arena, const Command *command, const char *scratch,
                                      int log) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setenv("LANGUAGE", "C", 1); // its messages are searched
    Strings words = compile_words(arena, command, scratch);
    char **argv = arena_new(arena, char *, words.count + 1);
    memcpy((void *)argv, (const void *)words.items, words.count * sizeof(char *));
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const char *culprit = command->folder;
    if (input >= 0 && dup2(input, STDIN_FILENO) >= 0 && dup2(log, STDOUT_FILENO) >= 0 &&
        dup2(log, STDERR_FILENO) >= 0 && setpgid(0, 0) == 0 && setenv("TMPDIR", scratch, 1) == 0 &&
        chdir(command->folder) == 0) {
        culprit = argv[0];
        execvp(argv[0], argv);
    }
    (void)dprintf(log, "%s: %s\n", culprit, strerror(errno));
    _exit(127);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_scratch(const char *scratch) {
    (void)nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

static bool has_room(const char *folder, size_t bytes) {
    struct statvfs disk;
    return statvfs(folder, &disk) != 0 || !disk.f_blocks || disk.f_bavail * disk.f_frsize >= bytes;
}

// Returns NULL, or why there is none.
static const char *make_scratch(Arena *arena, const char **scratch) {
    const char *temporary = getenv("TMPDIR");
    temporary = real_path(arena, temporary && *temporary ? temporary : P_tmpdir);
    int error = ENOSPC;
    if (has_room(temporary, LEAST_ROOM)) {
        *scratch = mkdtemp(arena_printf(arena, "%s/cufix-verify-XXXXXX", temporary));
        if (*scratch) return NULL;
        error = errno;
    }
    return arena_printf(arena, "no scratch folder in %s: %s; set TMPDIR to a folder with room",
                        temporary, strerror(error));
}

const char *compile_obstacle(Arena *arena) {
    const char *scratch = NULL;
    const char *error = make_scratch(arena, &scratch);
    if (scratch) remove_scratch(scratch);
    return error;
}

static void start(Arena *arena, Job *job, Compilation *compilation) {
    const char *scratch = NULL;
    compilation->error = make_scratch(arena, &scratch);
    compilation->is_inconclusive = true;
    if (!scratch) return;

    int log = memfd_create("log", MFD_CLOEXEC);
    pid_t process = log < 0 ? -1 : fork();
    if (process == 0) become_compiler(arena, compilation->command, scratch, log);
    if (process < 0) {
        compilation->error = arena_printf(arena, "no process for it: %s", strerror(errno));
        if (log >= 0) close(log);
        remove_scratch(scratch);
        return;
    }

    (void)setpgid(process, process); // the child may not have run yet
    compilation->is_inconclusive = false;
    *job = (Job){compilation, scratch, log, process};
}

static const char *first_error(Arena *arena, const char *log) {
    if (!*log) return "the compiler failed without a message";
    static const char *const marks[] = {": error", ": fatal", "error:", ""};
    const char *at = NULL;
    for (size_t i = 0; !at && i < COUNT_OF(marks); i++) at = strstr(log, marks[i]);
    while (at > log && at[-1] != '\n') at--;
    return at ? arena_copy(arena, at, strcspn(at, "\r\n")) : "";
}

// A compiler quotes the source under its messages, indented, and that may hold any words.
static const char *machine_fault(Arena *arena, const char *log) {
    for (const char *at = log; *at; at += strspn(at, "\n")) {
        const char *line = arena_copy(arena, at, strcspn(at, "\n"));
        at += strlen(line);
        for (size_t i = 0; *line != ' ' && i < COUNT_OF(MACHINE_FAULTS); i++)
            if (strstr(line, MACHINE_FAULTS[i])) return line;
    }
    return NULL;
}

static void describe_failure(Arena *arena, const Job *job, int status) {
    Text log = text_of("");
    if (lseek(job->log, 0, SEEK_SET) == 0) read_stream(arena, job->log, FILE_SIZE_LIMIT, &log);
    const char *error = first_error(arena, log.bytes);

    const char *fault = machine_fault(arena, log.bytes);
    if (WIFSIGNALED(status))
        fault = arena_printf(arena, "the compiler was ended (%s)", strsignal(WTERMSIG(status)));
    if (!fault && WEXITSTATUS(status) >= STATUS_NOT_RUN &&
        WEXITSTATUS(status) <= STATUS_LAST_SIGNAL)
        fault = error;
    if (!fault && !has_room(job->scratch, SAFE_ROOM))
        fault = arena_printf(arena, "%s (and %s is nearly full)", error,
                             path_folder(arena, job->scratch));

    job->compilation->error = fault ? fault : error;
    job->compilation->is_inconclusive = fault != NULL;
}

// A makefile rule: a backslash protects a space or #, or continues the line, and $ is doubled.
static Strings read_depfile(Arena *arena, const Job *job) {
    const Command *command = job->compilation->command;
    Strings paths = {0};
    array_push(arena, &paths, command->path);
    Text rule = {0};
    if (file_read(arena, path_join(arena, job->scratch, "unit.d"), &rule)) return paths;
    char *name = arena_alloc(arena, rule.length + 1);
    for (const char *at = rule.bytes; *at; at += strspn(at, " \t\r\n")) {
        size_t length = 0;
        for (; *at && !strchr(" \t\r\n", *at); at++) {
            if ((at[0] == '\\' && (at[1] == ' ' || at[1] == '#')) || strncmp(at, "$$", 2) == 0)
                at++;
            name[length++] = *at;
        }
        name[length] = '\0';
        const char *path = arena_printf(arena, "%s/%s", *name == '/' ? "" : command->folder, name);
        array_push(arena, &paths, real_path(arena, path));
    }
    return paths;
}

// Frees the slot if the job has ended.
static void collect(Arena *arena, Job *job, bool stop) {
    if (stop) (void)kill(-job->process, SIGKILL);
    int status = 0;
    pid_t ended = waitpid(job->process, &status, WNOHANG);
    if (ended == 0) return;
    if (ended > 0 && WIFEXITED(status) && WEXITSTATUS(status) == 0)
        job->compilation->read = read_depfile(arena, job);
    else
        describe_failure(arena, job, status);
    close(job->log);
    remove_scratch(job->scratch);
    job->compilation = NULL;
}

void compile_all(Arena *arena, Compilations *compilations, size_t jobs,
                 const volatile sig_atomic_t *interrupted) {
    if (!compilations->items) return;
    if (jobs > compilations->count) jobs = compilations->count;
    Job *slots = arena_new(arena, Job, jobs);
    size_t next = 0;
    for (bool busy = true; busy;) {
        bool stop = interrupted && *interrupted;
        busy = false;
        for (Job *job = slots; job < slots + jobs; job++) {
            if (job->compilation) collect(arena, job, stop);
            while (!job->compilation && !stop && next < compilations->count)
                start(arena, job, &compilations->items[next++]);
            busy |= job->compilation != NULL;
        }
        // Polling leaves the caller's other children to the caller.
        if (busy) (void)nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
    }
    for (; next < compilations->count; next++) compilations->items[next].error = "interrupted";
}
