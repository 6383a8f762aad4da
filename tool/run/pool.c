// Worker processes. Each has a socket, on which it is sent an Order and answers each job of it with
// a length and that many bytes. So the parent always knows which job a dead worker had.
#include "run/pool.h"

#include "base/arena.h"

#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LONGEST_RUN = 32 };

typedef struct {
    size_t next, end;
    size_t retry; // 1 if `next` failed before
} Order;

typedef struct {
    pid_t process; // 0 while there is none
    int socket;
    Order order; // what it has not answered yet
} Worker;

typedef struct {
    const Pool *pool;
    size_t ordered, done, ready;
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

static void confine(const Pool *pool, pid_t parent) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(EXIT_FAILURE);
    if (!freopen("/dev/null", "r", stdin)) _exit(EXIT_FAILURE); // a source may include /dev/stdin
    (void)signal(SIGALRM, SIG_DFL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    struct rlimit limit;
    if (POOL_CAPS_MEMORY && getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur > pool->memory) {
        limit.rlim_cur = pool->memory;
        setrlimit(RLIMIT_AS, &limit);
    }
}

// The deadline does not cover sending, which waits whenever the parent's output does.
static void answer(const Pool *pool, int socket, size_t job, bool is_retry) {
    char *bytes = NULL;
    size_t size = 0;
    size_t length = 0;
    FILE *stream = open_memstream(&bytes, &size);
    if (!stream) _exit(ARENA_EXHAUSTED_STATUS);
    (void)fwrite(&length, sizeof length, 1, stream);
    alarm(pool->seconds);
    pool->work(pool->context, job, is_retry, stream);
    alarm(0);
    if (ferror(stream) || fclose(stream) != 0) _exit(ARENA_EXHAUSTED_STATUS);
    length = size - sizeof length;
    memcpy(bytes, &length, sizeof length);
    if (!transmit(socket, bytes, size)) _exit(EXIT_FAILURE);
    free(bytes);
}

_Noreturn static void serve(const Pool *pool, int socket) {
    for (Order order; receive(socket, &order, sizeof order);)
        for (size_t job = order.next; job < order.end; job++)
            answer(pool, socket, job, order.retry && job == order.next);
    if (pool->finish) pool->finish(pool->context);
    exit(EXIT_SUCCESS); // not _exit, so that leak checks and coverage see workers too
}

// ---- In the parent ----

// Returns 0 or an errno.
static int start(const Pool *pool, Worker *worker) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    (void)fflush(NULL); // or the worker would print it again
    pid_t parent = getpid();
    pid_t process = fork();
    int error = process < 0 ? errno : 0;
    if (process == 0) {
        close(ends[0]);
        confine(pool, parent);
        serve(pool, ends[1]);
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
    const Pool *pool = schedule->pool;
    pool->results[worker->order.next++].is_done = true;
    worker->order.retry = 0;
    schedule->done++;
    while (schedule->ready < pool->count && pool->results[schedule->ready].is_done)
        schedule->ready++;
    if (pool->progress) pool->progress(pool->context, schedule->done, schedule->ready);
}

static void fail_attempt(Schedule *schedule, Worker *worker) {
    if (worker->order.retry)
        finish_job(schedule, worker);
    else
        worker->order.retry = 1;
}

// C++ code that runs out of memory aborts, which only its size tells from any other crash.
static void describe_death(const Pool *pool, Worker *worker, JobResult *result) {
    struct rusage usage = {0};
    int status = reap(worker, &usage);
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

static void collect(Schedule *schedule, Worker *worker) {
    JobResult *result = &schedule->pool->results[worker->order.next];
    if (receive(worker->socket, &result->length, sizeof result->length)) {
        result->bytes = malloc(result->length + 1);
        if (result->bytes && receive(worker->socket, result->bytes, result->length)) {
            finish_job(schedule, worker);
            return;
        }
        free(result->bytes);
        result->bytes = NULL;
    }
    describe_death(schedule->pool, worker, result);
    fail_attempt(schedule, worker);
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
        if (!has_work(worker)) return;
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

bool pool_run(const Pool *pool) {
    Arena arena = {0};
    Worker *workers = arena_new(&arena, Worker, pool->workers);
    struct pollfd *sockets = arena_new(&arena, struct pollfd, pool->workers);
    Schedule schedule = {.pool = pool};
    while (schedule.done < pool->count) {
        for (size_t i = 0; i < pool->workers; i++) {
            keep_busy(&schedule, &workers[i]);
            sockets[i] = (struct pollfd){has_work(&workers[i]) ? workers[i].socket : -1, POLLIN, 0};
        }
        if (schedule.done == pool->count || poll(sockets, pool->workers, -1) < 0) continue;
        for (size_t i = 0; i < pool->workers; i++)
            if (sockets[i].revents) collect(&schedule, &workers[i]);
    }
    for (size_t i = 0; i < pool->workers; i++)
        if (workers[i].process) shutdown(workers[i].socket, SHUT_WR);
    bool ended_well = true;
    for (size_t i = 0; i < pool->workers; i++)
        if (workers[i].process && reap(&workers[i], NULL) != 0) ended_well = false;
    arena_free(&arena);
    return ended_well;
}

size_t pool_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
