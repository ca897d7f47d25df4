// The part of cmocka that the core's tests use, for the cross targets, which have no cmocka. wasm has no
// longjmp, so the first failure ends the program, and skip() works only in a test's own function.
#ifndef KINETREE_CMOCKA_SUBSET_H
#define KINETREE_CMOCKA_SUBSET_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

struct CMUnitTest {
    const char *name;
    void (*test_func)(void **state);
    int (*setup_func)(void **state);
    int (*teardown_func)(void **state);
    void *initial_state;
};

#define cmocka_unit_test_prestate_setup_teardown(f, setup, teardown, state)                                  \
    { #f, f, setup, teardown, state }
#define cmocka_unit_test_setup_teardown(f, setup, teardown)                                                  \
    { #f, f, setup, teardown, NULL }
#define cmocka_unit_test_prestate(f, state)                                                                  \
    { #f, f, NULL, NULL, state }
#define cmocka_unit_test_setup(f, setup)                                                                     \
    { #f, f, setup, NULL, NULL }
#define cmocka_unit_test_teardown(f, teardown)                                                               \
    { #f, f, NULL, teardown, NULL }
#define cmocka_unit_test(f)                                                                                  \
    { #f, f, NULL, NULL, NULL }

#define cmocka_run_group_tests(tests, setup, teardown)                                                       \
    subset_run(tests, sizeof(tests) / sizeof((tests)[0]), setup, teardown)
#define cmocka_run_group_tests_name(name, tests, setup, teardown)                                            \
    ((void)(name), cmocka_run_group_tests(tests, setup, teardown))

#define print_message(...) printf(__VA_ARGS__)
#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define fail() subset_fail(__FILE__, __LINE__)
#define fail_msg(...) (print_error(__VA_ARGS__), print_error("\n"), fail())
#define skip()                                                                                               \
    do {                                                                                                     \
        print_message("skipped\n");                                                                          \
        return;                                                                                              \
    } while (0)

#define assert_true(condition) subset_check(condition, #condition, __FILE__, __LINE__)
#define assert_false(condition) assert_true(!(condition))
#define assert_null(pointer) assert_ptr_equal(pointer, NULL)
#define assert_non_null(pointer) assert_ptr_not_equal(pointer, NULL)
#define assert_ptr_equal(a, b) assert_int_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_ptr_not_equal(a, b) assert_int_not_equal((uintptr_t)(a), (uintptr_t)(b))
#define assert_int_equal(a, b) subset_compare((uint64_t)(a), (uint64_t)(b), true, __FILE__, __LINE__)
#define assert_int_not_equal(a, b) subset_compare((uint64_t)(a), (uint64_t)(b), false, __FILE__, __LINE__)
#define assert_in_range(value, low, high)                                                                    \
    assert_true(subset_in_range((uint64_t)(value), (uint64_t)(low), (uint64_t)(high)))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)
#define assert_memory_not_equal(a, b, size) assert_true(memcmp(a, b, size) != 0)

int subset_run(const struct CMUnitTest *tests, size_t count, int (*setup)(void **), int (*teardown)(void **));
void subset_fail(const char *file, int line);
void subset_check(bool holds, const char *text, const char *file, int line);
void subset_compare(uint64_t a, uint64_t b, bool equal, const char *file, int line);
bool subset_in_range(uint64_t value, uint64_t low, uint64_t high);

#endif
