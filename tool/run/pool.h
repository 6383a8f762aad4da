// Long-lived worker processes, so that a crash, a hang or a blow-up costs one job.
#ifndef CUFIX_RUN_POOL_H
#define CUFIX_RUN_POOL_H

#include <stdbool.h>
#include <stdio.h>

// AddressSanitizer reserves terabytes of address space.
#ifdef __has_feature
enum { POOL_CAPS_MEMORY = !__has_feature(address_sanitizer) };
#elif defined(__SANITIZE_ADDRESS__)
enum { POOL_CAPS_MEMORY = 0 };
#else
enum { POOL_CAPS_MEMORY = 1 };
#endif

typedef struct {
    char *bytes; // what the job wrote, or NULL if both attempts failed; the caller frees it
    size_t length;
    char fault[80]; // why the last failed attempt failed, like "crashed (Aborted)"; "" if none did
    unsigned failures;
    bool is_done;
} JobResult;

typedef struct {
    size_t count;    // jobs are numbered from 0; a worker gets runs of neighbours
    size_t workers;  // at most
    size_t at_first; // if not 0: so many, and twice as many each time that the run goes on
    int doubling_milliseconds; // how long that time is; 0 for five seconds
    unsigned seconds;          // for each job; a pause of the worker counts as one
    size_t memory;             // bytes of address space for each worker, if POOL_CAPS_MEMORY
    JobResult *results;        // `count` of them, zeroed
    void *context;

    // In a worker, which has a copy of the caller's memory. A job whose worker dies is tried once
    // more, as a retry. `finish`, unless NULL, frees what the jobs kept, if PROCESS_CLEANS_UP.
    void (*work)(void *context, size_t job, bool is_retry, FILE *result);
    void (*finish)(void *context);

    // In the caller as jobs end, unless NULL: `done` jobs are over, and among them the first
    // `ready`.
    void (*progress)(void *context, size_t done, size_t ready);
} Pool;

// Returns when every job is done and every worker has ended. Workers die with their parent.
// False if a worker failed while ending.
bool pool_run(const Pool *pool);

// How many workers may be at work once the run has taken `elapsed` milliseconds.
size_t pool_workers_after(const Pool *pool, long elapsed);

// The number of cores that this process may use.
size_t pool_cores(void);

#endif
