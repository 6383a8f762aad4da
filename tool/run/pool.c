// Worker processes. Each has a socket, on which it is sent an Order and answers in batches: a
// count, then for each job a length and that many bytes. Waking the parent costs more than most
// jobs do.
#include "run/pool.h"

#include "base/arena.h"
#include "base/process.h"

#include <errno.h>
#include <malloc.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum {
    LONGEST_RUN = 64,
    ATTEMPTS = 2,
    DOUBLING_MILLISECONDS = 5000,
    BATCH_CLOCKS = CLOCKS_PER_SEC / 50, // answers wait for others this long, and for one job more
};

static const size_t GIVEN_UP = SIZE_MAX; // in place of an answer's length

typedef struct {
    size_t next, end;
} Order;

typedef struct {
    pid_t process; // 0 while there is none
    int socket;
    Order order;              // what it has not answered yet
    volatile size_t *at_work; // the job that it began last; both processes see this
} Worker;

typedef struct {
    const Pool *pool;
    size_t ordered, done, announced, ready;
} Schedule;

static bool receive(int socket, void *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        ssize_t got = recv(socket, (char *)bytes + at, length - at, MSG_WAITALL);
        if (got == 0 || (got < 0 && errno != EINTR)) return false;
        if (got > 0) at += (size_t)got;
    }
    return true;
}

static bool transmit(int socket, const void *bytes, size_t length) {
    for (size_t at = 0; at < length;) {
        ssize_t sent = send(socket, (const char *)bytes + at, length - at, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) return false;
        if (sent > 0) at += (size_t)sent;
    }
    return true;
}

// ---- In the worker ----

// Of the job at hand; 0 between jobs.
static volatile sig_atomic_t ticks_left;

// However long a process is stopped, frozen or asleep, it gets one tick for that time. A SIGALRM
// that another process sends ends the job at once.
static void on_tick(int number, siginfo_t *sender, void *context) {
    (void)context;
    bool is_last = ticks_left == 1;
    if (ticks_left) ticks_left--;
    if (!is_last && sender->si_code != SI_USER) return;

    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

static void start_ticking(void) {
    struct sigaction action = {.sa_sigaction = on_tick, .sa_flags = SA_SIGINFO | SA_RESTART};
    sigaction(SIGALRM, &action, NULL);

    sigset_t tick;
    sigemptyset(&tick);
    sigaddset(&tick, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &tick, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){{.tv_sec = 1}, {.tv_sec = 1}}, NULL);
}

static void confine(const Pool *pool, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    if (!freopen("/dev/null", "r", stdin)) _exit(EXIT_FAILURE); // a source may include /dev/stdin
    start_ticking();
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    struct rlimit limit;
    if (POOL_CAPS_MEMORY && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur > pool->memory) {
        limit.rlim_cur = pool->memory;
        setrlimit(RLIMIT_AS, &limit);
    }
}

// Leaves the job's length and bytes in the batch, whose memory is at *bytes.
static void answer(const Pool *pool, size_t job, FILE *batch, char *const *bytes) {
    off_t start = ftello(batch);
    (void)fwrite(&GIVEN_UP, sizeof GIVEN_UP, 1, batch);
    unsigned failures = pool->results[job].failures; // as they were when this worker was forked
    if (failures >= ATTEMPTS) return;
    ticks_left = (sig_atomic_t)pool->seconds + 1; // the first may come at once
    pool->work(pool->context, job, failures > 0, batch);
    if (ferror(batch) || fflush(batch) != 0) _exit(ARENA_EXHAUSTED_STATUS);
    size_t length = (size_t)(ftello(batch) - start) - sizeof length;
    memcpy(*bytes + start, &length, sizeof length);
}

// The deadline does not cover sending, which waits whenever the parent's output does.
static void answer_some(const Pool *pool, const Worker *worker, Order *order) {
    char *bytes = NULL;
    size_t size = 0;
    size_t count = 0;
    FILE *batch = open_memstream(&bytes, &size);
    if (!batch) _exit(ARENA_EXHAUSTED_STATUS);
    (void)fwrite(&count, sizeof count, 1, batch);
    for (clock_t start = clock(); order->next < order->end;) {
        *worker->at_work = order->next;
        answer(pool, order->next++, batch, &bytes);
        count++;
        if (clock() - start > BATCH_CLOCKS) break;
    }
    ticks_left = 0;
    if (ferror(batch) || fclose(batch) != 0) _exit(ARENA_EXHAUSTED_STATUS);
    memcpy(bytes, &count, sizeof count);
    if (!transmit(worker->socket, bytes, size)) _exit(EXIT_FAILURE);
    free(bytes);
}

_Noreturn static void serve(const Pool *pool, const Worker *worker) {
    // What one file's tokens free is kept for the next: getting it anew takes a fifth of a run.
    enum { KEPT = 32 * 1024 * 1024 };
    mallopt(M_TRIM_THRESHOLD, KEPT);
    mallopt(M_MMAP_THRESHOLD, KEPT / 4);

    for (Order order; receive(worker->socket, &order, sizeof order);)
        while (order.next < order.end) answer_some(pool, worker, &order);
    if (PROCESS_CLEANS_UP && pool->finish) pool->finish(pool->context);
    process_end(EXIT_SUCCESS);
}

// ---- In the parent ----

// Returns 0 or an errno.
static int start(const Pool *pool, Worker *worker) {
    if (!worker->at_work) return ENOMEM;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    (void)fflush(NULL); // or the worker would print it again
    pid_t parent = getpid();
    pid_t process = fork();
    int error = process < 0 ? errno : 0;
    if (process == 0) {
        close(ends[0]);
        confine(pool, parent);
        worker->socket = ends[1];
        serve(pool, worker);
    }
    close(ends[1]);
    if (error) close(ends[0]);
    worker->process = error ? 0 : process;
    worker->socket = ends[0];
    return error;
}

// Later workers hold copies of the socket, so closing it would not end the stream.
static int reap(Worker *worker, struct rusage *usage) {
    int status = 0;
    shutdown(worker->socket, SHUT_RDWR);
    close(worker->socket);
    while (wait4(worker->process, &status, 0, usage) < 0 && errno == EINTR) {
    }
    worker->process = 0;
    return status;
}

static void finish_job(Schedule *schedule, Worker *worker) {
    schedule->pool->results[worker->order.next++].is_done = true;
    schedule->done++;
}

static void announce(Schedule *schedule) {
    const Pool *pool = schedule->pool;
    if (schedule->announced == schedule->done) return;
    schedule->announced = schedule->done;
    while (schedule->ready < pool->count && pool->results[schedule->ready].is_done)
        schedule->ready++;
    if (pool->progress) pool->progress(pool->context, schedule->done, schedule->ready);
}

// C++ code that runs out of memory aborts, which only its size tells from any other crash.
static void describe_death(const Pool *pool, int status, struct rusage usage, JobResult *result) {
    char *fault = result->fault;
    size_t size = sizeof result->fault;
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        (void)snprintf(fault, size, "took more than %u s", pool->seconds);
    else if ((WIFEXITED(status) && WEXITSTATUS(status) == ARENA_EXHAUSTED_STATUS) ||
             (size_t)usage.ru_maxrss * 1024 > pool->memory / 3)
        (void)snprintf(fault, size, "ran out of memory (the limit is %zu MiB)",
                       pool->memory >> 20U);
    else if (WIFSIGNALED(status))
        (void)snprintf(fault, size, "crashed (%s)", strsignal(WTERMSIG(status)));
    else
        (void)snprintf(fault, size, "ended with status %d", WEXITSTATUS(status));
}

// The job that the worker was at takes the blame. Its successor redoes the rest of the lost batch.
static void bury(Schedule *schedule, Worker *worker) {
    struct rusage usage = {0};
    int status = reap(worker, &usage);
    Order order = worker->order;
    size_t job = *worker->at_work;
    if (job < order.next || job >= order.end) job = order.next;
    JobResult *result = &schedule->pool->results[job];
    describe_death(schedule->pool, status, usage, result);
    if (++result->failures >= ATTEMPTS && job == order.next) finish_job(schedule, worker);
    *worker->at_work = worker->order.next;
}

static bool receive_answer(int socket, JobResult *result) {
    size_t length = 0;
    if (!receive(socket, &length, sizeof length)) return false;
    if (length == GIVEN_UP) return true;
    char *bytes = malloc(length + 1);
    if (!bytes || !receive(socket, bytes, length)) {
        free(bytes);
        return false;
    }
    result->bytes = bytes;
    result->length = length;
    return true;
}

static void collect(Schedule *schedule, Worker *worker) {
    size_t count = 0;
    bool is_alive = receive(worker->socket, &count, sizeof count);
    for (; is_alive && count; count--) {
        is_alive = receive_answer(worker->socket, &schedule->pool->results[worker->order.next]);
        if (is_alive) finish_job(schedule, worker);
    }
    if (!is_alive) bury(schedule, worker);
}

// Runs get shorter towards the end, so that the workers finish together.
static Order next_run(Schedule *schedule) {
    const Pool *pool = schedule->pool;
    size_t left = pool->count - schedule->ordered;
    size_t length = (left + pool->workers * 4 - 1) / (pool->workers * 4);
    Order order = {.next = schedule->ordered};
    schedule->ordered += length < LONGEST_RUN ? length : LONGEST_RUN;
    order.end = schedule->ordered;
    return order;
}

static bool has_work(const Worker *worker) {
    return worker->order.next < worker->order.end;
}

// Afterwards the worker is busy, or nothing is left for it.
static void keep_busy(Schedule *schedule, Worker *worker) {
    while (!worker->process || !has_work(worker)) {
        if (!has_work(worker)) worker->order = next_run(schedule);
        if (!has_work(worker)) { // it can end while the others finish
            if (worker->process) shutdown(worker->socket, SHUT_WR);
            return;
        }
        int error = worker->process ? 0 : start(schedule->pool, worker);
        if (error) {
            JobResult *result = &schedule->pool->results[worker->order.next];
            (void)snprintf(result->fault, sizeof result->fault, "could not be started (%s)",
                           strerror(error));
            finish_job(schedule, worker);
        } else { // if this fails the worker is dead, which the next poll shows
            transmit(worker->socket, &worker->order, sizeof worker->order);
        }
    }
}

static long milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (now.tv_sec * 1000) + (now.tv_nsec / 1000000);
}

static int doubling_of(const Pool *pool) {
    return pool->doubling_milliseconds ? pool->doubling_milliseconds : DOUBLING_MILLISECONDS;
}

size_t pool_workers_after(const Pool *pool, long elapsed) {
    size_t count = pool->at_first ? pool->at_first : pool->workers;
    for (; elapsed >= doubling_of(pool) && count < pool->workers; count *= 2)
        elapsed -= doubling_of(pool);
    return count < pool->workers ? count : pool->workers;
}

bool pool_run(const Pool *pool) {
    Arena arena = {0};
    Worker *workers = arena_new(&arena, Worker, pool->workers);
    struct pollfd *sockets = arena_new(&arena, struct pollfd, pool->workers);
    size_t shared_size = pool->workers * sizeof(size_t);
    size_t *shared =
        mmap(NULL, shared_size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    for (size_t i = 0; shared != MAP_FAILED && i < pool->workers; i++)
        workers[i].at_work = &shared[i];
    Schedule schedule = {.pool = pool};
    for (long start = milliseconds(); schedule.announced < pool->count;) {
        size_t active = pool_workers_after(pool, milliseconds() - start);
        for (size_t i = 0; i < active; i++) {
            keep_busy(&schedule, &workers[i]);
            sockets[i] = (struct pollfd){has_work(&workers[i]) ? workers[i].socket : -1, POLLIN, 0};
        }
        announce(&schedule); // while the workers are busy

        int timeout = active < pool->workers ? doubling_of(pool) : -1;
        if (schedule.done == pool->count || poll(sockets, active, timeout) < 0) continue;
        for (size_t i = 0; i < active; i++)
            if (sockets[i].revents) collect(&schedule, &workers[i]);
    }
    bool ended_well = true;
    for (size_t i = 0; i < pool->workers; i++)
        if (workers[i].process && reap(&workers[i], NULL) != 0) ended_well = false;
    munmap(shared, shared_size);
    arena_free(&arena);
    return ended_well;
}

size_t pool_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
