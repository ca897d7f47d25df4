#include "base/rounding.h"

#include "test.h"

static void round_pair(double *out, const double *in) {
    float a = (float)in[0];
    float b = (float)in[1];
    out[0] = a;
    out[1] = b;
}

TEST(the_compiler_keeps_a_rounding_to_float) {
    // Called through a volatile pointer, so that the compiler cannot work out the answer.
    void (*volatile call)(double *, const double *) = round_pair;
    double out[2];
    call(out, (double[]){1 + 0x1p-40, 2 + 0x1p-40});
    assert_near(out[0], 1, 0);
    assert_near(out[1], 2, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_compiler_keeps_a_rounding_to_float)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
