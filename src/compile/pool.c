/* pool.c - list scheduling: a free worker takes the ready unit that heads the longest chain of work
 * still to come. The calling thread is a worker too, so a small input starts no thread, unless it
 * has a proof's progress to report. */
#include "compile/pool.h"

#include <pthread.h>
#include <time.h>
#include <unistd.h>

#include "compile/prove.h"

enum {
    STACK_BYTES = 8 << 20,
    ITEMS_PER_WORKER = 500 /* fewer do not repay a thread */
};

struct task {
    uint32_t unit;
    enum lane lane; /* of a proof */
    bool is_part;   /* or else it has all lanes */
    uint64_t chain; /* items in the unit and in its heaviest line of parents */
    bool taken;
};

/* Whoever ends the last part of a unit's proof concludes it. */
struct parts {
    struct proof by_lane[LANES];
    uint32_t left;
};

/* `lock` guards `taken` and all that follows it here. */
struct queue {
    enum phase phase;
    struct compiled *units;
    VEC(struct task) tasks; /* longest chain first, which puts each unit after its subs */
    struct progress progress;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    bool *is_done;       /* by unit */
    struct parts *parts; /* likewise */
    uint32_t first_open; /* all earlier tasks are taken */
    uint32_t done_count;
    uint32_t failed_unit; /* the first so far, or NO_ID. Later units are dropped */
    struct trap failure;
};

struct worker {
    struct queue *queue;
    struct trap trap;
    struct arena arena;
    const struct task *task;
    pthread_t thread;
};

static int compare_tasks(const void *left, const void *right)
{
    const struct task *a = left;
    const struct task *b = right;

    if (a->chain != b->chain)
        return ORDER_OF(b->chain, a->chain);
    return a->unit != b->unit ? ORDER_OF(a->unit, b->unit) : ORDER_OF(a->lane, b->lane);
}

/* Returns the number of items. */
static uint64_t plan_tasks(struct queue *queue, uint32_t count, struct arena *arena)
{
    uint64_t *chain_after = ARENA_NEW(arena, uint64_t, count);
    uint64_t items = 0;

    for (uint32_t id = count; id-- > 0;) {
        const struct compiled *unit = &queue->units[id];

        if (unit->input == NULL)
            continue;
        const uint64_t chain = chain_after[id] + unit->input->length + 1;
        for (uint32_t i = 0; queue->phase == PHASE_COMPILE && i < unit->input->subs.count; i++) {
            uint64_t *after = &chain_after[unit->subs[i] - queue->units];

            *after = MAX_OF(*after, chain);
        }
        VEC_PUSH(arena, &queue->tasks, (struct task){.unit = id, .chain = chain});
        items += unit->input->length;
    }
    VEC_SORT(&queue->tasks, compare_tasks);
    return items;
}

/* Each lane makes the compile again, so only a unit with more than a worker's share is split. */
static void split_proofs(struct queue *queue, uint64_t share, struct arena *arena)
{
    const uint32_t count = queue->tasks.count;

    for (uint32_t i = 0; i < count; i++) {
        struct task task = queue->tasks.at[i];
        const struct compiled *unit = &queue->units[task.unit];

        task.is_part = queue->tasks.at[i].is_part = unit->unlifted == NULL &&
                                                    unit->input->length >= LEAST_LENGTH_FOR_LANES &&
                                                    unit->input->length > share;
        queue->parts[task.unit].left = task.is_part ? LANES : 1;
        while (task.is_part && ++task.lane < LANES)
            VEC_PUSH(arena, &queue->tasks, task);
    }
    VEC_SORT(&queue->tasks, compare_tasks);
}

static bool is_ready(const struct queue *queue, const struct compiled *unit)
{
    for (uint32_t i = 0; queue->phase == PHASE_COMPILE && i < unit->input->subs.count; i++)
        if (!queue->is_done[unit->subs[i] - queue->units])
            return false;
    return true;
}

static bool is_open(const struct queue *queue, const struct task *task)
{
    return !task->taken && task->unit < queue->failed_unit;
}

/* Waits for a task that is ready. NULL when none is left. */
static const struct task *take_task(struct queue *queue)
{
    for (;;) {
        while (queue->first_open < queue->tasks.count &&
               !is_open(queue, &queue->tasks.at[queue->first_open]))
            queue->first_open++;
        if (queue->first_open == queue->tasks.count)
            return NULL;
        for (uint32_t i = queue->first_open; i < queue->tasks.count; i++) {
            struct task *task = &queue->tasks.at[i];

            if (is_open(queue, task) && is_ready(queue, &queue->units[task->unit])) {
                task->taken = true;
                return task;
            }
        }
        (void)pthread_cond_wait(&queue->changed, &queue->lock);
    }
}

static void prove_part(struct worker *worker, struct compiled *unit)
{
    struct queue *queue = worker->queue;
    const struct task *task = worker->task;
    struct parts *parts = &queue->parts[task->unit];

    parts->by_lane[task->lane] =
        replay_unit(unit, task->is_part ? 1U << task->lane : ALL_LANES, &worker->arena);
    (void)pthread_mutex_lock(&queue->lock);
    const bool is_last = --parts->left == 0;
    (void)pthread_mutex_unlock(&queue->lock);
    if (is_last)
        conclude_proof(unit, parts->by_lane, &worker->arena);
}

static void run_taken(void *argument)
{
    struct worker *worker = argument;
    struct compiled *unit = &worker->queue->units[worker->task->unit];

    if (worker->queue->phase == PHASE_COMPILE)
        compile_unit(unit, &worker->arena);
    else
        prove_part(worker, unit);
}

/* Returns false when none is left. */
static bool work_on_one(struct worker *worker, uint32_t *done_count)
{
    struct queue *queue = worker->queue;

    (void)pthread_mutex_lock(&queue->lock);
    worker->task = take_task(queue);
    (void)pthread_mutex_unlock(&queue->lock);
    if (worker->task == NULL)
        return false;
    const uint32_t id = worker->task->unit;
    const bool succeeded = trap_run(&worker->trap, run_taken, worker);

    (void)pthread_mutex_lock(&queue->lock);
    queue->is_done[id] = succeeded;
    *done_count = ++queue->done_count;
    if (!succeeded && id < queue->failed_unit) {
        queue->failed_unit = id;
        queue->failure = worker->trap;
    }
    (void)pthread_cond_broadcast(&queue->changed);
    (void)pthread_mutex_unlock(&queue->lock);
    return true;
}

static void *work(void *worker)
{
    uint32_t done_count = 0;

    while (work_on_one(worker, &done_count))
        ;
    return NULL;
}

static void report(const struct queue *queue, uint32_t done_count)
{
    if (queue->progress.report != NULL)
        queue->progress.report(queue->progress.context, done_count, queue->tasks.count);
}

/* Reports at least once a second, until all is done or something fails. */
static void watch(struct queue *queue)
{
    (void)pthread_mutex_lock(&queue->lock);
    while (queue->done_count < queue->tasks.count && queue->failed_unit == NO_ID) {
        const uint32_t done_count = queue->done_count;

        (void)pthread_mutex_unlock(&queue->lock);
        report(queue, done_count);
        (void)pthread_mutex_lock(&queue->lock);
        if (queue->done_count == done_count)
            (void)pthread_cond_timedwait(&queue->changed, &queue->lock,
                                         &(struct timespec){time(NULL) + 1, 0});
    }
    (void)pthread_mutex_unlock(&queue->lock);
}

/* A thread that the system refuses only leaves more work for the others. */
static void run_workers(const struct pool *pool, struct queue *queue)
{
    const uint32_t first = queue->phase == PHASE_PROVE && queue->progress.report != NULL ? 0 : 1;
    pthread_attr_t attributes;
    uint32_t started = first;

    if (pthread_attr_init(&attributes) == 0) {
        (void)pthread_attr_setstacksize(&attributes, STACK_BYTES);
        while (started < pool->worker_count &&
               pthread_create(&pool->workers[started].thread, &attributes, work,
                              &pool->workers[started]) == 0)
            started++;
        (void)pthread_attr_destroy(&attributes);
    }
    if (first == 0 && started > 0)
        watch(queue);
    else
        for (uint32_t done_count = 0; work_on_one(&pool->workers[0], &done_count);)
            if (done_count < queue->tasks.count)
                report(queue, done_count);
    while (started-- > first)
        (void)pthread_join(pool->workers[started].thread, NULL);
    report(queue, queue->tasks.count);
}

static uint32_t count_workers(uint32_t jobs, uint64_t items)
{
    if (jobs == 0) {
        const long processors = sysconf(_SC_NPROCESSORS_ONLN);

        jobs = (uint32_t)MIN_OF((uint64_t)MAX_OF(processors, 1), items / ITEMS_PER_WORKER);
    }
    return MAX_OF(jobs, 1U);
}

void pool_run(struct pool *pool, enum phase phase, struct compiled *units, uint32_t count,
              uint32_t jobs, struct progress progress, struct arena *arena)
{
    struct queue queue = {
        .phase = phase,
        .units = units,
        .progress = progress,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .changed = PTHREAD_COND_INITIALIZER,
        .is_done = ARENA_NEW(arena, bool, count),
        .failed_unit = NO_ID,
    };
    const uint64_t items = plan_tasks(&queue, count, arena);
    const uint32_t most_workers = count_workers(jobs, phase == PHASE_PROVE ? UINT64_MAX : items);

    if (phase == PHASE_PROVE) {
        queue.parts = ARENA_NEW(arena, struct parts, count);
        split_proofs(&queue, items / most_workers, arena);
    }
    const uint32_t worker_count = MAX_OF(MIN_OF(most_workers, queue.tasks.count), 1U);
    pool->workers = ARENA_NEW(arena, struct worker, worker_count);
    pool->worker_count = worker_count;
    for (uint32_t i = 0; i < worker_count; i++) {
        pool->workers[i].queue = &queue;
        pool->workers[i].arena.trap = &pool->workers[i].trap;
    }
    run_workers(pool, &queue);
    (void)pthread_cond_destroy(&queue.changed);
    (void)pthread_mutex_destroy(&queue.lock);
    if (queue.failed_unit != NO_ID)
        trap_raise(arena->trap, queue.failure.fault, "%s", queue.failure.message);
}

void pool_free(struct pool *pool)
{
    for (uint32_t i = 0; i < pool->worker_count; i++)
        arena_free(&pool->workers[i].arena);
    *pool = (struct pool){0};
}
