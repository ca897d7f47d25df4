#include "test.h"

TEST(vec3_arithmetic_works_by_component) {
    knt_vec3 a = {1, -2, 3};
    knt_vec3 b = {4, 5, -6};
    assert_vec3_near(knt_vec3_add(a, b), (knt_vec3){5, 3, -3}, 0);
    assert_vec3_near(knt_vec3_sub(a, b), (knt_vec3){-3, -7, 9}, 0);
    assert_vec3_near(knt_vec3_negate(a), (knt_vec3){-1, 2, -3}, 0);
    assert_vec3_near(knt_vec3_scale(a, 2), (knt_vec3){2, -4, 6}, 0);
    assert_vec3_near(knt_vec3_mul(a, b), (knt_vec3){4, -10, -18}, 0);
    assert_vec3_near(knt_vec3_min(a, b), (knt_vec3){1, -2, -6}, 0);
    assert_vec3_near(knt_vec3_max(a, b), (knt_vec3){4, 5, 3}, 0);
    assert_vec3_near(knt_vec3_lerp(a, b, 0.25f), (knt_vec3){1.75f, -0.25f, 0.75f}, 0);
    assert_vec3_near(knt_vec3_cross(a, b), (knt_vec3){-3, 18, 13}, 0);
    assert_near(knt_vec3_dot(a, b), -24, 0);
    assert_near(knt_vec3_length_squared(a), 14, 0);
    assert_near(knt_vec3_distance(a, (knt_vec3){3, 1, 9}), 7, 0);
}

TEST(vec2_products_and_lengths) {
    knt_vec2 a = {3, -4};
    knt_vec2 b = {2, 5};
    assert_near(knt_vec2_dot(a, b), -14, 0);
    assert_near(knt_vec2_cross(a, b), 23, 0);
    assert_near(knt_vec2_length_squared(a), 25, 0);
    assert_near(knt_vec2_distance(b, (knt_vec2){7, 17}), 13, 0);
    assert_vec2_near(knt_vec2_mul(knt_vec2_negate(a), b), (knt_vec2){-6, 20}, 0);
    assert_vec2_near(knt_vec2_add(knt_vec2_min(a, b), knt_vec2_scale(knt_vec2_max(a, b), 10)),
                     (knt_vec2){32, 46}, 0);
    assert_vec2_near(knt_vec2_perpendicular(a), (knt_vec2){4, 3}, 0);
    assert_vec2_near(knt_vec2_nlerp((knt_vec2){6, 0}, (knt_vec2){0, 8}, 0.5f), (knt_vec2){0.6f, 0.8f}, 1e-7);
}

TEST(vec4_products_and_lengths) {
    knt_vec4 a = knt_vec4_from_vec3((knt_vec3){1, 2, -4}, 10);
    knt_vec4 b = {2, 3, 4, 5};
    assert_vec3_near(knt_vec4_xyz(a), (knt_vec3){1, 2, -4}, 0);
    assert_near(knt_vec4_length(a), 11, 0);
    assert_near(knt_vec4_length_squared(b), 54, 0);
    assert_vec4_near(knt_vec4_add(a, knt_vec4_scale(b, 2)), (knt_vec4){5, 8, 4, 20}, 0);
    assert_vec4_near(knt_vec4_sub(knt_vec4_mul(a, b), b), (knt_vec4){0, 3, -20, 45}, 0);
    assert_vec4_near(knt_vec4_lerp(a, b, 0.5f), (knt_vec4){1.5f, 2.5f, 0, 7.5f}, 0);
    assert_vec4_near(knt_vec4_normalize((knt_vec4){3, -3, 3, 3}), (knt_vec4){0.5f, -0.5f, 0.5f, 0.5f}, 0);
}

TEST(gpu_containers_have_no_padding) {
    assert_int_equal(sizeof(knt_ivec2), 8);
    assert_int_equal(sizeof(knt_ivec4), 16);
    assert_int_equal(sizeof(knt_uivec4), 16);
    assert_int_equal(_Alignof(knt_mat4), _Alignof(float));
}

TEST(small_is_not_zero_and_large_is_not_infinite) {
    const float sizes[] = {0.0001f, 1e-30f, 1e-44f, 3e38f};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_vec3_near(knt_vec3_normalize((knt_vec3){sizes[i], 0, 0}), (knt_vec3){1, 0, 0}, 0);
        assert_vec2_near(knt_vec2_normalize((knt_vec2){0, -sizes[i]}), (knt_vec2){0, -1}, 0);
        assert_near(knt_vec3_length((knt_vec3){0, 0, sizes[i]}), sizes[i], 0);
    }
}

TEST(the_zero_vector_normalizes_to_zero) {
    assert_vec2_near(knt_vec2_normalize((knt_vec2){0, 0}), (knt_vec2){0, 0}, 0);
    assert_vec3_near(knt_vec3_normalize((knt_vec3){0, 0, 0}), (knt_vec3){0, 0, 0}, 0);
    assert_vec4_near(knt_vec4_normalize((knt_vec4){0, 0, 0, 0}), (knt_vec4){0, 0, 0, 0}, 0);
}

TEST(project_reject_and_reflect_take_any_length) {
    knt_vec3 v = {3, 1, 2};
    knt_vec3 diagonal = {1e-20f, 1e-20f, 0};
    assert_vec3_near(knt_vec3_project(v, diagonal), (knt_vec3){2, 2, 0}, 1e-6);
    assert_vec3_near(knt_vec3_reject(v, diagonal), (knt_vec3){1, -1, 2}, 1e-6);
    assert_vec3_near(knt_vec3_reflect(v, diagonal), (knt_vec3){-1, -3, 2}, 1e-6);
    assert_vec3_near(knt_vec3_reflect(v, (knt_vec3){0, 0, 0}), v, 0);
    assert_vec2_near(knt_vec2_reject((knt_vec2){3, 1}, (knt_vec2){5, 5}), (knt_vec2){1, -1}, 1e-6);
    assert_vec2_near(knt_vec2_reflect((knt_vec2){3, -1}, (knt_vec2){0, 9}), (knt_vec2){3, 1}, 0);
}

TEST(near_and_is_finite_look_at_every_component) {
    for (int i = 0; i < 4; i++) {
        float c[4] = {0};
        c[i] = INFINITY;
        knt_vec2 two = {c[0], c[1]};
        knt_vec3 three = {c[0], c[1], c[2]};
        knt_vec4 four = {c[0], c[1], c[2], c[3]};
        assert_int_equal(knt_vec2_is_finite(two), i >= 2);
        assert_int_equal(knt_vec2_near(two, (knt_vec2){1, 1}, 1), i >= 2);
        assert_int_equal(knt_vec3_is_finite(three), i >= 3);
        assert_int_equal(knt_vec3_near(three, (knt_vec3){1, 1, 1}, 1), i >= 3);
        assert_false(knt_vec4_is_finite(four));
        assert_false(knt_vec4_near(four, (knt_vec4){1, 1, 1, 1}, 1));
        assert_false(knt_quat_is_finite((knt_quat){c[0], c[1], c[2], c[3]}));
    }
}

TEST(angles_are_accurate_at_both_ends) {
    assert_near(knt_vec3_angle((knt_vec3){2, 0, 0}, (knt_vec3){0, 0, 5}), KNT_PI / 2, 0);
    assert_near(knt_vec3_angle((knt_vec3){1, 0, 0}, (knt_vec3){1, 1e-6f, 0}), 1e-6, 1e-12);
    assert_near(knt_vec3_angle((knt_vec3){1, 0, 0}, (knt_vec3){-1, 1e-4f, 0}), 3.14149265, 2e-7);
    assert_near(knt_vec3_angle((knt_vec3){0, 0, 0}, (knt_vec3){-1, -1, -1}), 0, 0);
}

TEST(plane_angles_are_counterclockwise) {
    assert_near(knt_vec2_angle((knt_vec2){1, 0}, (knt_vec2){2, 2}), KNT_PI / 4, 0);
    assert_near(knt_vec2_angle((knt_vec2){1, 0}, (knt_vec2){0, -2}), -KNT_PI / 2, 0);
    assert_vec2_near(knt_vec2_rotate((knt_vec2){2, 1}, KNT_PI / 2), (knt_vec2){-1, 2}, 1e-6);
}

TEST(a_perpendicular_exists_for_every_vector) {
    const knt_vec3 cases[] = {{0, 0, 0}, {0, -3, 0}, {0, 0, 1}, {1, 0, 0}, {1e-30f, 1, 0}, {1, 2, 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        knt_vec3 across = knt_vec3_perpendicular(cases[i]);
        assert_near(knt_vec3_length(across), 1, 1e-7);
        assert_near(knt_vec3_dot(across, cases[i]), 0, 1e-6);
    }
}

TEST(slerp_turns_steadily_while_the_length_blends) {
    knt_vec3 a = {1, 0, 0};
    knt_vec3 b = {0, 4, 0};
    assert_vec3_near(knt_vec3_slerp(a, b, 1.0f / 3), (knt_vec3){1.7320508f, 1, 0}, 1e-6);
    assert_vec3_near(knt_vec3_slerp(a, b, 0), a, 0);
    assert_vec3_near(knt_vec3_slerp(a, b, 1), b, 0);
    assert_vec3_near(knt_vec3_nlerp((knt_vec3){3, 0, 0}, b, 0.5f), (knt_vec3){0.6f, 0.8f, 0}, 1e-7);
    assert_vec2_near(knt_vec2_slerp((knt_vec2){1, 0}, (knt_vec2){0, -1}, 1.0f / 3),
                     (knt_vec2){0.8660254f, -0.5f}, 1e-6);
}

TEST(slerp_of_parallel_or_opposite_vectors_has_unit_length) {
    knt_vec3 v = {0.6f, 0, 0.8f};
    assert_vec3_near(knt_vec3_slerp(v, v, 0.3f), v, 0);
    knt_vec3 halfway = knt_vec3_slerp(v, knt_vec3_negate(v), 0.5f);
    assert_near(knt_vec3_length(halfway), 1, 1e-6);
    assert_near(knt_vec3_dot(halfway, v), 0, 1e-6);
    assert_vec2_near(knt_vec2_slerp((knt_vec2){1, 0}, (knt_vec2){-1, 0}, 0.5f), (knt_vec2){0, 1}, 1e-6);
}

TEST(slerp_with_a_zero_vector_is_the_lerp) {
    assert_vec3_near(knt_vec3_slerp((knt_vec3){0, 0, 0}, (knt_vec3){0, 4, 0}, 0.25f), (knt_vec3){0, 1, 0}, 0);
    assert_vec3_near(knt_vec3_slerp((knt_vec3){0, 4, 0}, (knt_vec3){0, 0, 0}, 0.25f), (knt_vec3){0, 3, 0}, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vec3_arithmetic_works_by_component),
        cmocka_unit_test(vec2_products_and_lengths),
        cmocka_unit_test(vec4_products_and_lengths),
        cmocka_unit_test(gpu_containers_have_no_padding),
        cmocka_unit_test(small_is_not_zero_and_large_is_not_infinite),
        cmocka_unit_test(the_zero_vector_normalizes_to_zero),
        cmocka_unit_test(project_reject_and_reflect_take_any_length),
        cmocka_unit_test(near_and_is_finite_look_at_every_component),
        cmocka_unit_test(angles_are_accurate_at_both_ends),
        cmocka_unit_test(plane_angles_are_counterclockwise),
        cmocka_unit_test(a_perpendicular_exists_for_every_vector),
        cmocka_unit_test(slerp_turns_steadily_while_the_length_blends),
        cmocka_unit_test(slerp_of_parallel_or_opposite_vectors_has_unit_length),
        cmocka_unit_test(slerp_with_a_zero_vector_is_the_lerp),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
