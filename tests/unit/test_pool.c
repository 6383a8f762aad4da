// Worker processes, with jobs that crash, hang and blow up.
#include "run/pool.h"
#include "suite.h"

#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { JOBS = 100, BAD_JOB = 41, PATIENCE = 600 };

typedef struct {
    void (*misbehave)(void);
    bool on_retry_too;
    size_t done, ready;
    JobResult results[JOBS];
} Trial;

static void work(void *context, size_t job, bool is_retry, FILE *result) {
    const Trial *trial = context;
    if (job == BAD_JOB && trial->misbehave && (!is_retry || trial->on_retry_too))
        trial->misbehave();
    (void)fprintf(result, "%zu%s%*s", job, is_retry ? " again" : "", job == 7 ? 1000000 : 0, "");
}

static void progress(void *context, size_t done, size_t ready) {
    Trial *trial = context;
    ck_assert_uint_gt(done, trial->done);
    trial->done = done;
    ck_assert_uint_ge(ready, trial->ready);
    for (; trial->ready < ready; trial->ready++) ck_assert(trial->results[trial->ready].is_done);
}

// Checks every good job, and returns the bad one's result, with its bytes in the test's arena.
static JobResult run(Trial trial, size_t workers) {
    ck_assert(pool_run(&(Pool){.count = JOBS,
                               .workers = workers,
                               .seconds = PATIENCE,
                               .memory = (size_t)1 << 30U,
                               .results = trial.results,
                               .context = &trial,
                               .work = work,
                               .progress = progress}));
    ck_assert_uint_eq(trial.ready, JOBS);
    for (size_t job = 0; job < JOBS; job++) {
        JobResult *result = &trial.results[job];
        char *bytes = result->bytes;
        result->bytes = bytes ? arena_copy(&test_arena, bytes, result->length) : NULL;
        free(bytes);
        if (job == BAD_JOB) continue;
        ck_assert_str_eq(result->fault, "");
        const char *expected = arena_printf(&test_arena, "%zu%*s", job, job == 7 ? 1000000 : 0, "");
        ck_assert(result->bytes && strcmp(result->bytes, expected) == 0);
    }
    return trial.results[BAD_JOB];
}

static void crash(void) {
    (void)raise(SIGKILL);
}

// Makes the worker's seconds short, so that no good job ever races a short deadline.
static void hang(void) {
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_usec = 100}, {.tv_usec = 100}}, NULL);
    for (;;) pause();
}

static void blow_up(void) {
    Arena arena = {0};
    arena_alloc(&arena, (size_t)1 << 31U);
    arena_free(&arena);
}

START_TEST(every_job_is_answered_whatever_the_number_of_workers) {
    const size_t counts[] = {1, 3, 200};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        ck_assert_pstr_eq(run((Trial){0}, counts[i]).bytes, "41");
}
END_TEST

START_TEST(a_crash_costs_one_attempt) {
    JobResult result = run((Trial){.misbehave = crash}, 2);
    ck_assert_pstr_eq(result.bytes, "41 again");
    ck_assert_str_eq(result.fault, "crashed (Killed)");
}
END_TEST

START_TEST(a_second_crash_costs_that_job_only) {
    JobResult result = run((Trial){.misbehave = crash, .on_retry_too = true}, 1);
    ck_assert_ptr_null(result.bytes);
    ck_assert_str_eq(result.fault, "crashed (Killed)");
}
END_TEST

static void crash_or_answer(void *context, size_t job, bool is_retry, FILE *result) {
    (void)context;
    if (job % 5 == 3 || (job % 5 == 1 && !is_retry)) crash();
    (void)fputc(is_retry ? 'r' : 'f', result);
}

START_TEST(crashes_within_one_batch_are_each_laid_at_their_own_job) {
    JobResult results[JOBS] = {0};
    ck_assert(pool_run(&(Pool){.count = JOBS,
                               .workers = 1,
                               .seconds = PATIENCE,
                               .memory = (size_t)1 << 30U,
                               .results = results,
                               .work = crash_or_answer}));
    for (size_t job = 0; job < JOBS; job++) {
        ck_assert_int_eq(results[job].bytes ? *results[job].bytes : '-', "frf-f"[job % 5]);
        ck_assert_uint_eq(results[job].failures, (unsigned)("01020"[job % 5] - '0'));
        free(results[job].bytes);
    }
}
END_TEST

START_TEST(a_hang_meets_the_deadline) {
    JobResult result = run((Trial){.misbehave = hang}, 2);
    ck_assert_pstr_eq(result.bytes, "41 again");
    ck_assert_str_eq(result.fault, "took more than 600 s");
}
END_TEST

START_TEST(a_blow_up_meets_the_memory_cap) {
    JobResult result = run((Trial){.misbehave = blow_up}, 2);
    ck_assert_pstr_eq(result.bytes, "41 again");
    ck_assert_str_eq(result.fault, "ran out of memory (the limit is 1024 MiB)");
}
END_TEST

static void stop_for_three_seconds(void *context, size_t job, bool is_retry, FILE *result) {
    (void)context, (void)job, (void)is_retry, (void)result;
    pid_t worker = getpid();
    pid_t shell = fork();
    if (shell == 0) {
        kill(worker, SIGSTOP);
        sleep(3);
        kill(worker, SIGCONT);
        _exit(EXIT_SUCCESS);
    }
    waitpid(shell, NULL, 0);
}

START_TEST(a_pause_does_not_count_towards_the_deadline) {
    JobResult result = {0};
    ck_assert(pool_run(&(Pool){.count = 1,
                               .workers = 1,
                               .seconds = 2,
                               .memory = (size_t)1 << 30U,
                               .results = &result,
                               .work = stop_for_three_seconds}));
    free(result.bytes);
    ck_assert_str_eq(result.fault, "");
}
END_TEST

START_TEST(the_workers_double_up_to_their_number) {
    const struct {
        size_t at_first;
        long elapsed;
        size_t workers;
    } rows[] = {{0, 0, 10},    {3, 0, 3},      {3, 4999, 3},      {3, 5000, 6}, {3, 9999, 6},
                {1, 15000, 8}, {3, 10000, 10}, {3, LONG_MAX, 10}, {11, 0, 10}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Pool pool = {.workers = 10, .at_first = rows[i].at_first};
        ck_assert_uint_eq(pool_workers_after(&pool, rows[i].elapsed), rows[i].workers);
    }
}
END_TEST

// In memory that the workers share.
typedef struct {
    atomic_size_t arrived;
    size_t awaited;
} Meeting;

static void meet(void *context, size_t job, bool is_retry, FILE *result) {
    (void)job, (void)is_retry, (void)result;
    static bool has_arrived;
    Meeting *meeting = context;
    if (!has_arrived) meeting->arrived++;
    has_arrived = true;
    while (meeting->arrived < meeting->awaited) usleep(1000);
}

// How many of five workers came, two of them at first, if no job ends until `awaited` have.
static size_t workers_met(size_t awaited, int doubling_milliseconds) {
    Meeting *meeting =
        mmap(NULL, sizeof(Meeting), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    ck_assert(meeting != MAP_FAILED);
    meeting->awaited = awaited;

    JobResult results[JOBS] = {0};
    ck_assert(pool_run(&(Pool){.count = JOBS,
                               .workers = 5,
                               .at_first = 2,
                               .doubling_milliseconds = doubling_milliseconds,
                               .seconds = PATIENCE,
                               .memory = (size_t)1 << 30U,
                               .results = results,
                               .context = meeting,
                               .work = meet}));
    for (size_t job = 0; job < JOBS; job++) {
        ck_assert(results[job].bytes && !results[job].failures);
        free(results[job].bytes);
    }

    size_t arrived = meeting->arrived;
    munmap(meeting, sizeof(Meeting));
    return arrived;
}

START_TEST(a_short_run_starts_only_the_first_workers) {
    ck_assert_uint_eq(workers_met(2, INT_MAX), 2);
}
END_TEST

START_TEST(the_others_come_though_no_job_ends) {
    ck_assert_uint_eq(workers_met(5, 1), 5);
}
END_TEST

Suite *pool_suite(void) {
    return SUITE_OF("pool", every_job_is_answered_whatever_the_number_of_workers,
                    a_crash_costs_one_attempt, a_second_crash_costs_that_job_only,
                    crashes_within_one_batch_are_each_laid_at_their_own_job,
                    a_hang_meets_the_deadline, a_pause_does_not_count_towards_the_deadline,
                    the_workers_double_up_to_their_number,
                    a_short_run_starts_only_the_first_workers, the_others_come_though_no_job_ends,
                    POOL_CAPS_MEMORY ? a_blow_up_meets_the_memory_cap : NULL);
}
