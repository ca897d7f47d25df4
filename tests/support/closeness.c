#include "test.h"

#include <math.h>

static bool is_near(double actual, double expected, double tolerance) {
    return actual == expected || fabs(actual - expected) <= tolerance;
}

static void print_floats(const char *label, const float *values, size_t count) {
    print_error("%s", label);
    for (size_t i = 0; i < count; i++)
        print_error(" %.9g", (double)values[i]);
    print_error("\n");
}

void test_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (is_near(actual, expected, tolerance))
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    TEST_FAIL_AT(file, line);
}

void test_floats_near(const float *actual, const float *expected, size_t count, double tolerance,
                      const char *file, int line) {
    for (size_t i = 0; i < count; i++) {
        if (is_near(actual[i], expected[i], tolerance))
            continue;
        print_error("component %zu: %.9g is not within %g of %.9g\n", i, (double)actual[i], tolerance,
                    (double)expected[i]);
        if (count <= 16) {
            print_floats("  actual:  ", actual, count);
            print_floats("  expected:", expected, count);
        }
        TEST_FAIL_AT(file, line);
    }
}

void test_vec2_near(knt_vec2 actual, knt_vec2 expected, double tolerance, const char *file, int line) {
    const float a[] = {actual.x, actual.y};
    const float e[] = {expected.x, expected.y};
    test_floats_near(a, e, 2, tolerance, file, line);
}

void test_vec3_near(knt_vec3 actual, knt_vec3 expected, double tolerance, const char *file, int line) {
    const float a[] = {actual.x, actual.y, actual.z};
    const float e[] = {expected.x, expected.y, expected.z};
    test_floats_near(a, e, 3, tolerance, file, line);
}

void test_vec4_near(knt_vec4 actual, knt_vec4 expected, double tolerance, const char *file, int line) {
    const float a[] = {actual.x, actual.y, actual.z, actual.w};
    const float e[] = {expected.x, expected.y, expected.z, expected.w};
    test_floats_near(a, e, 4, tolerance, file, line);
}

void test_quat_near(knt_quat actual, knt_quat expected, double tolerance, const char *file, int line) {
    float dot = actual.x * expected.x + actual.y * expected.y + actual.z * expected.z + actual.w * expected.w;
    float sign = dot < 0 ? -1.0f : 1.0f;
    knt_vec4 turned = {sign * actual.x, sign * actual.y, sign * actual.z, sign * actual.w};
    test_vec4_near(turned, (knt_vec4){expected.x, expected.y, expected.z, expected.w}, tolerance, file, line);
}

void test_mat4_near(knt_mat4 actual, knt_mat4 expected, double tolerance, const char *file, int line) {
    test_floats_near(actual.m, expected.m, 16, tolerance, file, line);
}

void test_status(knt_status actual, knt_status expected, const char *file, int line) {
    if (actual == expected)
        return;
    print_error("the status is \"%s\", not \"%s\"\n", knt_status_text(actual), knt_status_text(expected));
    TEST_FAIL_AT(file, line);
}
