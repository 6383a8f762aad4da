// A worklist: an equation is evaluated again whenever a cell that it has asked for gains a bit.
#include "flow/solver.h"

// It counts only until its task is evaluated again, and asks anew.
typedef struct {
    Task *task;
    size_t evaluation;
} Asker;

struct Task {
    Cell *cell;
    Equation *equation;
    void *subject;
    const Condition *context;
    Array(Asker) askers;
    size_t evaluations;
    bool is_waiting, is_patient;
};

static void run(Solver *solver, Task *task) {
    task->is_waiting = false;
    task->evaluations++;
    solver->running = task;
    unsigned value = task->cell->value | task->equation(task->subject, task->context);
    solver->running = NULL;
    if (value == task->cell->value) return;

    task->cell->value = value;
    array_each (asker, &task->askers) {
        if (!asker->task->is_waiting) array_push(&solver->scratch, &solver->stale, asker->task);
        asker->task->is_waiting = true;
    }
    task->askers.count = 0;
}

// New cells go first, so that a cell with many inputs is evaluated again once they have all spoken.
static void solve(Solver *solver) {
    size_t next_stale = 0;
    for (;;) {
        solver->is_quiet = !solver->fresh.count && next_stale == solver->stale.count;
        if (solver->is_quiet && !solver->patient.count) break;

        Tasks *stack = solver->is_quiet ? &solver->patient : &solver->fresh;
        Task *task =
            stack->count ? stack->items[--stack->count] : solver->stale.items[next_stale++];
        task->is_patient &= !solver->is_quiet;
        run(solver, task);
    }

    array_each (task, &solver->all) *(*task)->cell = (Cell){(*task)->cell->value, true, NULL};
    arena_free(&solver->scratch);
    *solver = (Solver){0};
}

// A list that would stay nearly full is left to grow, or each new asker would walk it again.
static void drop_old_askers(Task *task) {
    size_t current = 0;
    array_each (asker, &task->askers) current += asker->evaluation == asker->task->evaluations;
    if (current * 2 > task->askers.count) return;

    size_t kept = 0;
    array_each (asker, &task->askers)
        if (asker->evaluation == asker->task->evaluations) task->askers.items[kept++] = *asker;
    task->askers.count = kept;
}

static void add_asker(Solver *solver, Task *task) {
    Asker asker = {solver->running, solver->running->evaluations};
    if (task->askers.count && array_last(&task->askers)->task == asker.task) {
        *array_last(&task->askers) = asker;
        return;
    }
    if (task->askers.count == task->askers.capacity) drop_old_askers(task);
    array_push(&solver->scratch, &task->askers, asker);
}

unsigned solver_ask(Solver *solver, Cell *cell, Equation *equation, void *subject,
                    const Condition *context) {
    if (cell->is_solved) return cell->value;

    if (!cell->task) {
        Task task = {cell, equation, subject, context, .is_waiting = true};
        cell->task = arena_keep(&solver->scratch, task);
        array_push(&solver->scratch, &solver->all, cell->task);
        array_push(&solver->scratch, &solver->fresh, cell->task);
    }

    if (solver->running)
        add_asker(solver, cell->task);
    else
        solve(solver);
    return cell->value;
}

bool solver_wait(Solver *solver) {
    bool has_settled = solver->is_quiet;
    solver->is_quiet = false;
    if (has_settled || solver->running->is_patient) return has_settled;

    solver->running->is_patient = true;
    array_push(&solver->scratch, &solver->patient, solver->running);
    return false;
}
