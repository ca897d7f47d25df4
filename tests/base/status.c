#include "test.h"

#include <stdio.h>
#include <string.h>

TEST(every_status_has_a_text_of_its_own) {
    // One past the last stands for a status of a later version.
    for (int a = KNT_OK; a <= KNT_IO_ERROR + 1; a++) {
        const char *text = knt_status_text((knt_status)a);
        assert_true(strlen(text) > 0);
        for (int b = KNT_OK; b < a; b++)
            assert_string_not_equal(text, knt_status_text((knt_status)b));
    }
}

TEST(the_library_has_the_version_of_its_headers) {
    char expected[40];
    snprintf(expected, sizeof expected, "%d.%d.%d", KNT_VERSION_MAJOR, KNT_VERSION_MINOR, KNT_VERSION_PATCH);
    assert_string_equal(knt_version(), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_status_has_a_text_of_its_own),
        cmocka_unit_test(the_library_has_the_version_of_its_headers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
