// Makes the one mistake that its argument names. Each must fail the program, on every target: a suite whose
// assertions cannot fail would pass unnoticed.
#include "test.h"

#include <string.h>

static void assert_falsehood(void *user) {
    assert_non_null(user);
}

TEST(a_mistake) {
    const char *mistake = *state;
    if (strcmp(mistake, "integer") == 0)
        assert_int_equal(1, 2);
    if (strcmp(mistake, "nan") == 0)
        assert_near(NAN, 0, 1e30);
    if (strcmp(mistake, "rotation") == 0)
        assert_quat_near((knt_quat){0, 0.6f, 0, 0.8f}, (knt_quat){0, -0.6f, 0, 0.8f}, 0.1);
    if (strcmp(mistake, "small_stack") == 0)
        test_on_small_stack(assert_falsehood, NULL);
    if (strcmp(mistake, "release_size") == 0) {
        test_heap heap = {0};
        knt_allocator allocator = test_heap_allocator(&heap);
        allocator.release(&heap, allocator.allocate(&heap, 8), 4);
    }
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(a_mistake, argv[argc - 1])};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
