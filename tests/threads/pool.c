#include "test.h"

#include <kinetree/pool.h>

#include <time.h>

#ifdef __wasm__
#define HAS_THREADS 0
#else
#define HAS_THREADS 1
#include <stdatomic.h>
#endif

enum {
    MOST_TASKS = 300
};

static knt_pool *make_pool(uint32_t workers, uint32_t spin_microseconds) {
    knt_pool *pool = NULL;
    assert_ok(
        knt_pool_create(&(knt_pool_desc){.workers = workers, .spin_microseconds = spin_microseconds}, &pool));
    return pool;
}

// The counts are plain integers, so ThreadSanitizer sees whether the pool orders one job before the next.
static void count_call(void *calls, uint32_t index) {
    ((int *)calls)[index]++;
}

static bool runs_each_task_once(knt_jobs jobs, uint32_t count) {
    int calls[MOST_TASKS + 1] = {0};
    jobs.run(jobs.user, count_call, calls, count);
    for (uint32_t i = 0; i <= MOST_TASKS; i++) {
        if (calls[i] != (i < count)) {
            return false;
        }
    }
    return true;
}

TEST(every_task_runs_once_whatever_the_number_of_workers) {
    static const uint32_t workers[] = {0, 1, 2, 3, 7};
    for (size_t i = 0; i < COUNT_OF(workers) * 2; i++) {
        knt_pool *pool = make_pool(workers[i / 2], i % 2);
        for (uint32_t count = 0; count <= MOST_TASKS; count++) {
            assert_true(runs_each_task_once(knt_pool_jobs(pool), count));
        }
        knt_pool_destroy(pool);
    }
}

TEST(the_hook_gives_the_number_of_workers) {
    knt_pool *pool = make_pool(7, 0);
    assert_int_equal(knt_pool_jobs(pool).workers, HAS_THREADS ? 7 : 1);
    knt_pool_destroy(pool);
    assert_ok(knt_pool_create(NULL, &pool));
    assert_in_range(knt_pool_jobs(pool).workers, 1, KNT_POOL_MAX_WORKERS);
    knt_pool_destroy(pool);
}

TEST(a_null_pool_runs_tasks_on_the_caller) {
    assert_int_equal(knt_pool_jobs(NULL).workers, 1);
    assert_true(runs_each_task_once(knt_pool_jobs(NULL), 10));
    knt_pool_destroy(NULL);
}

typedef struct sharing {
    knt_jobs jobs;
    bool right[4];
} sharing;

static void run_inner_jobs(void *context, uint32_t index) {
    sharing *shared = context;
    shared->right[index] = true;
    for (uint32_t count = 0; count <= MOST_TASKS; count++) {
        shared->right[index] &= runs_each_task_once(shared->jobs, count);
    }
}

static void assert_inner_jobs_finish(knt_pool *outer, knt_pool *inner) {
    sharing shared = {.jobs = knt_pool_jobs(inner)};
    knt_jobs jobs = knt_pool_jobs(outer);
    jobs.run(jobs.user, run_inner_jobs, &shared, COUNT_OF(shared.right));
    for (size_t i = 0; i < COUNT_OF(shared.right); i++) {
        assert_true(shared.right[i]);
    }
}

TEST(a_task_may_run_a_job_on_its_own_pool) {
    knt_pool *pool = make_pool(3, 0);
    assert_inner_jobs_finish(pool, pool);
    knt_pool_destroy(pool);
}

TEST(several_threads_may_share_a_pool) {
    knt_pool *callers = make_pool(4, 0);
    knt_pool *shared = make_pool(3, 0);
    assert_inner_jobs_finish(callers, shared);
    knt_pool_destroy(shared);
    knt_pool_destroy(callers);
}

TEST(bad_options_are_refused) {
    knt_pool *pool = NULL;
    test_heap heap = {0};
    knt_pool_desc half = {.allocator = {.allocate = test_heap_allocator(&heap).allocate}};
    assert_status(knt_pool_create(&half, &pool), KNT_INVALID_ARGUMENT);
    assert_status(knt_pool_create(NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_pool_create(&(knt_pool_desc){.workers = KNT_POOL_MAX_WORKERS + 1}, &pool), KNT_LIMIT);
    assert_null(pool);
}

TEST(a_failed_allocation_leaks_nothing_and_a_job_allocates_nothing) {
    test_heap heap = {0};
    knt_pool_desc desc = {.workers = 3, .allocator = test_heap_allocator(&heap)};
    knt_pool *pool = NULL;
    for (size_t nth = 1; !pool; nth++) {
        assert_int_equal(heap.live_blocks, 0);
        test_heap_fail_nth(&heap, nth);
        knt_status status = knt_pool_create(&desc, &pool);
        assert_status(status, heap.refusals ? KNT_NO_MEMORY : KNT_OK);
    }
    size_t requests = heap.requests;
    assert_true(runs_each_task_once(knt_pool_jobs(pool), MOST_TASKS));
    assert_int_equal(heap.requests, requests);
    knt_pool_destroy(pool);
    assert_int_equal(heap.live_blocks, 0);
}

#if HAS_THREADS
enum {
    GUESTS = 3,
    PATIENCE_SECONDS = 60
};

typedef struct meeting {
    atomic_int arrived;
    atomic_int met;
} meeting;

// Only tasks that run at the same time can meet.
static void wait_for_the_others(void *context, uint32_t index) {
    (void)index;
    meeting *m = context;
    time_t start = time(NULL);
    m->arrived++;
    while (m->arrived < GUESTS && time(NULL) - start < PATIENCE_SECONDS) {
    }
    m->met += m->arrived == GUESTS;
}

TEST(sleeping_threads_wake_and_work_at_the_same_time) {
    knt_pool *pool = make_pool(GUESTS, 1);
    knt_jobs jobs = knt_pool_jobs(pool);
    for (int round = 0; round < 10; round++) {
        for (clock_t start = clock(); clock() - start < CLOCKS_PER_SEC / 200;) {
        }
        meeting m = {0, 0};
        jobs.run(jobs.user, wait_for_the_others, &m, GUESTS);
        assert_int_equal(m.met, GUESTS);
    }
    knt_pool_destroy(pool);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_task_runs_once_whatever_the_number_of_workers),
        cmocka_unit_test(the_hook_gives_the_number_of_workers),
        cmocka_unit_test(a_null_pool_runs_tasks_on_the_caller),
        cmocka_unit_test(a_task_may_run_a_job_on_its_own_pool),
        cmocka_unit_test(several_threads_may_share_a_pool),
        cmocka_unit_test(bad_options_are_refused),
        cmocka_unit_test(a_failed_allocation_leaks_nothing_and_a_job_allocates_nothing),
#if HAS_THREADS
        cmocka_unit_test(sleeping_threads_wake_and_work_at_the_same_time),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
