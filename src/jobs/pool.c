// The thread pool. The caller of a job works on it too, and waits only for the threads that have joined in,
// so a thread that is slow to wake never holds a job up.
#include <kinetree/pool.h>

#include "base/memory.h"
#include "jobs/thread.h"

static void pool_run_alone(void *user, knt_task *task, void *context, uint32_t count) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
    }
}

#if KNTI_THREADS

enum {
    POOL_SPIN_MICROSECONDS = 250,
    POOL_PAUSES_PER_YIELD = 64,
    POOL_OPEN = 1,
    POOL_VISITOR = 2
};

// Each worker starts on a run of tasks of its own, so that from frame to frame it meets the same data in its
// cache, and then helps with the others' runs. Worker 0 is the caller and has no thread.
typedef struct pool_worker {
    _Alignas(KNTI_ALIGNMENT) knti_atomic claimed;
    uint32_t first, count;
    knt_pool *pool;
    knti_thread thread;
} pool_worker;

struct knt_pool {
    knti_atomic generation; // Grows with each job, and when the pool stops.
    // POOL_OPEN while there may be tasks to claim, plus POOL_VISITOR for each thread that may be reading
    // the job. The job's fields change only while it is shut and those who found it open have left.
    knti_atomic gate;
    knt_task *task;
    void *context;
    knti_atomic callers;
    knti_atomic sleepers;
    knti_atomic stopping;
    uint32_t worker_count;
    uint32_t started;
    uint32_t spin_microseconds;
    knti_bell bell;
    knt_allocator allocator;
    pool_worker *workers;
};

static void pool_work(const knt_pool *pool, uint32_t self) {
    for (uint32_t step = 0; step < pool->worker_count; step++) {
        pool_worker *owner = &pool->workers[(self + step) % pool->worker_count];
        for (uint32_t i; (i = knti_atomic_add(&owner->claimed, 1)) < owner->count;) {
            pool->task(pool->context, owner->first + i);
        }
    }
}

// One step of a wait. It yields now and then, since the awaited thread may need this very processor, and
// says whether it did.
static bool pool_idle(uint32_t step) {
    if (step % POOL_PAUSES_PER_YIELD != 0) {
        knti_thread_pause();
        return false;
    }
    knti_thread_yield();
    return true;
}

static void pool_await_generation(knt_pool *pool, uint32_t seen) {
    uint64_t start = knti_microseconds();
    for (uint32_t step = 1; knti_atomic_load(&pool->generation) == seen; step++) {
        if (pool_idle(step) && knti_microseconds() - start >= pool->spin_microseconds) {
            knti_atomic_add(&pool->sleepers, 1);
            knti_bell_wait(&pool->bell, &pool->generation, seen);
            knti_atomic_add(&pool->sleepers, -1);
        }
    }
}

static void pool_announce(knt_pool *pool) {
    knti_atomic_add(&pool->generation, 1);
    if (knti_atomic_load(&pool->sleepers) != 0) {
        knti_bell_ring(&pool->bell);
    }
}

KNTI_THREAD_BODY(pool_thread, argument) {
    pool_worker *self = argument;
    knt_pool *pool = self->pool;
    for (uint32_t seen = 0;;) {
        pool_await_generation(pool, seen);
        seen = knti_atomic_load(&pool->generation);
        if (knti_atomic_load(&pool->stopping)) {
            return 0;
        }
        if (knti_atomic_add(&pool->gate, POOL_VISITOR) & POOL_OPEN) {
            pool_work(pool, (uint32_t)(self - pool->workers));
        }
        knti_atomic_add(&pool->gate, -POOL_VISITOR);
    }
}

static void pool_run_together(knt_pool *pool, knt_task *task, void *context, uint32_t count) {
    pool->task = task;
    pool->context = context;
    uint32_t first = 0;
    for (uint32_t i = 0; i < pool->worker_count; i++) {
        pool_worker *worker = &pool->workers[i];
        worker->first = first;
        worker->count = count / pool->worker_count + (i < count % pool->worker_count);
        knti_atomic_store(&worker->claimed, 0);
        first += worker->count;
    }
    knti_atomic_add(&pool->gate, POOL_OPEN);
    pool_announce(pool);
    pool_work(pool, 0);
    knti_atomic_add(&pool->gate, -POOL_OPEN);
    for (uint32_t step = 1; knti_atomic_load(&pool->gate) != 0; step++) {
        pool_idle(step);
    }
}

static void pool_run(void *user, knt_task *task, void *context, uint32_t count) {
    knt_pool *pool = user;
    bool together = knti_atomic_add(&pool->callers, 1) == 0 && count > 1;
    if (together) {
        pool_run_together(pool, task, context, count);
    }
    knti_atomic_add(&pool->callers, -1);
    if (!together) {
        pool_run_alone(NULL, task, context, count);
    }
}

static void pool_stop(knt_pool *pool) {
    knti_atomic_store(&pool->stopping, 1);
    pool_announce(pool);
    for (uint32_t i = 1; i <= pool->started; i++) {
        knti_thread_join(pool->workers[i].thread);
    }
    knti_bell_destroy(&pool->bell);
    knti_release(&pool->allocator, pool->workers);
}

static uint32_t pool_default_workers(void) {
    long processors = knti_processor_count();
    return processors < 1                      ? 1
           : processors > KNT_POOL_MAX_WORKERS ? KNT_POOL_MAX_WORKERS
                                               : (uint32_t)processors;
}

static bool pool_start(knt_pool *pool, const knt_pool_desc *desc) {
    pool->worker_count = desc->workers ? desc->workers : pool_default_workers();
    pool->spin_microseconds = desc->spin_microseconds ? desc->spin_microseconds : POOL_SPIN_MICROSECONDS;
    pool->workers = knti_allocate_zeroed(&pool->allocator, pool->worker_count, sizeof *pool->workers);
    if (!pool->workers || !knti_bell_create(&pool->bell)) {
        knti_release(&pool->allocator, pool->workers);
        return false;
    }
    for (uint32_t i = 1; i < pool->worker_count; i++) {
        pool->workers[i].pool = pool;
        if (!knti_thread_start(&pool->workers[i].thread, pool_thread, &pool->workers[i])) {
            pool_stop(pool);
            return false;
        }
        pool->started = i;
    }
    return true;
}

#else

struct knt_pool {
    knt_allocator allocator;
};

static bool pool_start(knt_pool *pool, const knt_pool_desc *desc) {
    (void)pool;
    (void)desc;
    return true;
}

static void pool_stop(knt_pool *pool) {
    (void)pool;
}

#endif

knt_status knt_pool_create(const knt_pool_desc *desc, knt_pool **out) {
    knt_pool_desc options = desc ? *desc : (knt_pool_desc){0};
    if (!out || !knti_allocator_is_valid(&options.allocator)) {
        return KNT_INVALID_ARGUMENT;
    }
    if (options.workers > KNT_POOL_MAX_WORKERS) {
        return KNT_LIMIT;
    }
    knt_pool *pool = knti_allocate_zeroed(&options.allocator, 1, sizeof *pool);
    if (!pool) {
        return KNT_NO_MEMORY;
    }
    pool->allocator = options.allocator;
    if (!pool_start(pool, &options)) {
        knti_release(&options.allocator, pool);
        return KNT_NO_MEMORY;
    }
    *out = pool;
    return KNT_OK;
}

void knt_pool_destroy(knt_pool *pool) {
    if (pool) {
        pool_stop(pool);
        knti_release(&pool->allocator, pool);
    }
}

knt_jobs knt_pool_jobs(knt_pool *pool) {
#if KNTI_THREADS
    if (pool && pool->worker_count > 1) {
        return (knt_jobs){pool_run, pool, pool->worker_count};
    }
#endif
    return (knt_jobs){pool_run_alone, pool, 1};
}
