// Two lists of words.
#include "api/system.h"

static const char SYSTEM_FUNCTIONS[] =
    "printf fprintf sprintf snprintf vprintf vfprintf vsprintf vsnprintf asprintf vasprintf "
    "dprintf puts fputs putc fputc putchar fwrite scanf fscanf sscanf fread fgets getc fgetc "
    "getchar getline ungetc fopen freopen fclose fflush fseek fseeko fsetpos fgetpos setvbuf "
    "perror rewind remove rename pclose memcpy memmove memset strcpy strncpy strcat strncat strtok "
    "strtol strtoul strtod strftime free exit abort atexit system setenv unsetenv putenv setlocale "
    "rand srand qsort time nanosleep sleep usleep gettimeofday getrusage setrlimit getrlimit "
    "gethostname getcwd getopt signal sigaction sigemptyset sigaddset raise kill wait waitpid fork "
    "open close read write pread pwrite lseek dup dup2 pipe fcntl ioctl flock fsync ftruncate stat "
    "fstat lstat mkdir rmdir chdir chmod unlink link symlink closedir mmap munmap madvise mlock "
    "munlock mprotect msync bind listen accept connect send recv sendto shutdown setsockopt "
    "getsockopt getsockname poll select dlclose dlerror prctl syscall assert copy fill sort swap "
    "transform min max abs fabs sqrt pow exp log malloc calloc realloc";

bool api_is_system_function(Text name) {
    static const char *const prefixes[] = {"_",    "pthread_", "posix_", "sem_", "sched_",
                                           "shm_", "clock_",   "epoll_", "omp_", "atomic"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (text_starts_with(name, prefixes[i])) return true;

    // sprintf_s, localtime_r
    return text_ends_with(name, "_s") || text_ends_with(name, "_r") ||
           text_among(name, SYSTEM_FUNCTIONS);
}

Role api_guess_role(Text name) {
    static const char *const words[] = {"Destroy",  "destroy",  "Free",     "free",     "Release",
                                        "release",  "Close",    "close",    "Delete",   "delete",
                                        "Finalize", "finalize", "Shutdown", "shutdown", "Abort"};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (text_contains(name, words[i])) return ROLE_RELEASE;
    return ROLE_PLAIN;
}
