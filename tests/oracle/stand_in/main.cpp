// For each line "SEED OPTIONS SITE VISIT" of standard input, runs that program in a process of its
// own, with that failure. All that it prints goes to standard output, followed by "end STATUS".
#include "stand_in.hpp"

#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

// An abort is an ordinary end here, and must not cost a core dump.
static void end_as_a_shell_would(int signal_number) {
    _exit(128 + signal_number);
}

static int run(int seed, char *options) {
    char name[] = "program";
    char *arguments[] = {name, options, nullptr};
    for (const stand_in::Program *program = stand_in::programs; program->main; program++)
        if (program->seed == seed) return program->main(2, arguments);

    printf("no program has the seed %d\n", seed);
    return EXIT_FAILURE;
}

int main() {
    signal(SIGABRT, end_as_a_shell_would);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    setvbuf(stdout, nullptr, _IOLBF, 0);

    int seed, site, visit;
    char options[256];
    while (scanf("%d %255s %d %d", &seed, options, &site, &visit) == 4) {
        pid_t child = fork();
        if (child == 0) {
            // Or a call of exit would move the parent's place in the input.
            close(STDIN_FILENO);
            stand_in::arrange_failure(site, visit);
            _exit(run(seed, options));
        }

        int status;
        if (child < 0 || waitpid(child, &status, 0) < 0) {
            perror("cannot run a program");
            return EXIT_FAILURE;
        }
        printf("end %d\n", WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status));
    }
}
