#include "cmocka_subset.h"

#include <inttypes.h>
#include <stdlib.h>

void subset_fail(const char *file, int line) {
    print_error("%s:%d: the test failed\n", file, line);
    exit(EXIT_FAILURE);
}

void subset_check(bool holds, const char *text, const char *file, int line) {
    if (holds)
        return;
    print_error("not true: %s\n", text);
    subset_fail(file, line);
}

void subset_compare(uint64_t a, uint64_t b, bool equal, const char *file, int line) {
    if ((a == b) == equal)
        return;
    print_error("%#" PRIx64 " %s %#" PRIx64 "\n", a, equal ? "!=" : "==", b);
    subset_fail(file, line);
}

bool subset_in_range(uint64_t value, uint64_t low, uint64_t high) {
    return low <= value && value <= high;
}

static void run_fixture(int (*fixture)(void **), void **state) {
    if (fixture)
        assert_int_equal(fixture(state), 0);
}

int subset_run(const struct CMUnitTest *tests, size_t count, int (*setup)(void **),
               int (*teardown)(void **)) {
    void *group_state = NULL;
    run_fixture(setup, &group_state);
    for (size_t i = 0; i < count; i++) {
        print_message("%s\n", tests[i].name);
        fflush(stdout);
        void *state = group_state ? group_state : tests[i].initial_state;
        run_fixture(tests[i].setup_func, &state);
        tests[i].test_func(&state);
        run_fixture(tests[i].teardown_func, &state);
    }
    run_fixture(teardown, &group_state);
    print_message("%zu passed, 0 failed\n", count);
    return 0;
}
