#include "test.h"

#ifdef __wasi__

// There are no threads, and the toolchain file gives the only stack this size.
void test_on_small_stack(void (*body)(void *user), void *user) {
    body(user);
}

#else

#include <pthread.h>

// Sanitizers pad every frame, so their builds say nothing about the bound, which all the others check.
#ifdef TEST_SANITIZED
#define STACK_BYTES ((size_t)1024 * 1024)
#else
#define STACK_BYTES ((size_t)256 * 1024)
#endif

typedef struct call {
    void (*body)(void *user);
    void *user;
    int failures;
} call;

TEST(on_a_small_stack) {
    const call *wanted = *state;
    wanted->body(wanted->user);
}

// cmocka's state is per thread, so the thread needs a run of its own for assertions to work.
static void *run(void *argument) {
    call *wanted = argument;
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(on_a_small_stack, wanted)};
    wanted->failures = cmocka_run_group_tests(tests, NULL, NULL);
    return NULL;
}

void test_on_small_stack(void (*body)(void *user), void *user) {
    call wanted = {.body = body, .user = user};
    pthread_attr_t attributes;
    pthread_t thread;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run, &wanted), 0);
    assert_int_equal(pthread_join(thread, NULL), 0);
    pthread_attr_destroy(&attributes);
    assert_int_equal(wanted.failures, 0);
}

#endif
