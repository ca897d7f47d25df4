#include "test.h"
#include "turns.h"

static const knt_mat4 counting = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16}};

// Its determinant is -2 and it is not affine.
static const knt_mat4 general = {{2, 0, 0, 1, 0, 1, 3, 0, 0, 1, 1, 0, 1, 0, 0, 1}};
static const knt_mat4 general_inverse = {{1, 0, 0, -1, 0, -0.5f, 1.5f, 0, 0, 0.5f, -0.5f, 0, -1, 0, 0, 2}};

// A quarter turn about Z, then a move.
static const knt_mat4 rigid = {{0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 1, 2, 3, 1}};

TEST(columns_have_names) {
    assert_vec3_near(knt_mat4_x_axis(counting), (knt_vec3){1, 2, 3}, 0);
    assert_vec3_near(knt_mat4_y_axis(counting), (knt_vec3){5, 6, 7}, 0);
    assert_vec3_near(knt_mat4_z_axis(counting), (knt_vec3){9, 10, 11}, 0);
    assert_vec3_near(knt_mat4_position(counting), (knt_vec3){13, 14, 15}, 0);
}

TEST(comparisons_look_at_every_entry) {
    assert_true(knt_mat4_equal(counting, counting));
    for (int i = 0; i < 16; i++) {
        knt_mat4 other = counting;
        other.m[i] += 0.5f;
        assert_false(knt_mat4_equal(counting, other));
        assert_false(knt_mat4_near(counting, other, 0.4f));
        assert_true(knt_mat4_near(counting, other, 0.5f));
        other.m[i] = NAN;
        assert_false(knt_mat4_is_finite(other));
    }
}

TEST(sums_and_multiples_work_by_entry) {
    knt_mat4 sum = knt_mat4_add(knt_mat4_transpose(counting), knt_mat4_mul_scalar(counting, 2));
    assert_mat4_near(sum, (knt_mat4){{3, 9, 15, 21, 12, 18, 24, 30, 21, 27, 33, 39, 30, 36, 42, 48}}, 0);
}

TEST(a_product_applies_its_right_factor_first) {
    assert_mat4_near(knt_mat4_mul(knt_mat4_translation((knt_vec3){1, 2, 3}), knt_mat4_rotation(turn_z(90))),
                     rigid, 1e-6);
    assert_mat4_near(knt_mat4_mul(counting, general),
                     (knt_mat4){{15, 18, 21, 24, 32, 36, 40, 44, 14, 16, 18, 20, 14, 16, 18, 20}}, 0);
}

TEST(points_take_the_position_and_vectors_do_not) {
    assert_vec3_near(knt_mat4_transform_vector(counting, (knt_vec3){1, 10, 100}), (knt_vec3){951, 1062, 1173},
                     0);
    assert_vec3_near(knt_mat4_transform_point(counting, (knt_vec3){1, 10, 100}), (knt_vec3){964, 1076, 1188},
                     0);
    assert_vec4_near(knt_mat4_mul_vec4(counting, (knt_vec4){1, 10, 100, 2}),
                     (knt_vec4){977, 1090, 1203, 1316}, 0);
}

TEST(projecting_a_point_divides_by_w_unless_it_is_zero) {
    float w = 0;
    assert_vec3_near(knt_mat4_project_point(general, (knt_vec3){3, 4, 0}, &w), (knt_vec3){1.75f, 1, 3}, 0);
    assert_near(w, 4, 0);
    assert_vec3_near(knt_mat4_project_point(general, (knt_vec3){-1, 4, 0}, NULL), (knt_vec3){-1, 4, 12}, 0);
}

TEST(determinant_adjugate_and_inverse_agree) {
    knt_mat4 inverse;
    assert_near(knt_mat4_determinant(general), -2, 0);
    assert_near(knt_mat4_determinant(knt_mat4_scaling((knt_vec3){-2, 3, 4})), -24, 0);
    assert_mat4_near(knt_mat4_adjugate(general), knt_mat4_mul_scalar(general_inverse, -2), 0);
    assert_ok(knt_mat4_inverse(general, &inverse));
    assert_mat4_near(inverse, general_inverse, 0);
}

TEST(any_matrix_times_its_inverse_is_the_identity) {
    test_random random = {5};
    for (int round = 0; round < 500; round++) {
        knt_mat4 m;
        for (int i = 0; i < 16; i++)
            m.m[i] = test_random_float(&random, -1, 1) + (i % 5 ? 0.0f : 4.0f);
        knt_mat4 inverse;
        assert_ok(knt_mat4_inverse(m, &inverse));
        assert_mat4_near(knt_mat4_mul(m, inverse), knt_mat4_identity(), 1e-6);
    }
}

TEST(the_fast_inverses_undo_a_rigid_motion) {
    const knt_mat4 expected = {{0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, -2, 1, -3, 1}};
    knt_mat4 inverse;
    assert_mat4_near(knt_mat4_inverse_rigid(rigid), expected, 0);
    assert_ok(knt_mat4_inverse_affine(rigid, &inverse));
    assert_mat4_near(inverse, expected, 0);
}

TEST(a_tiny_matrix_is_not_singular) {
    knt_mat4 inverse;
    assert_ok(knt_mat4_inverse(knt_mat4_scaling((knt_vec3){1e-6f, 1e-6f, 1e-6f}), &inverse));
    assert_mat4_near(inverse, knt_mat4_scaling((knt_vec3){1e6f, 1e6f, 1e6f}), 0.1);
    assert_ok(knt_mat4_inverse(knt_mat4_mul_scalar(general, 0x1p-60f), &inverse));
    assert_mat4_near(inverse, knt_mat4_mul_scalar(general_inverse, 0x1p60f), 0);
}

TEST(a_distant_cameras_view_projection_is_not_singular) {
    knt_mat4 projection;
    knt_mat4 inverse;
    knt_vec3 eye = {3000, 500, -4000};
    assert_ok(knt_mat4_perspective(1, 1.5f, 0.1f, 1e4f, KNT_DEPTH_MINUS_ONE_TO_ONE, &projection));
    assert_ok(knt_mat4_inverse(
        knt_mat4_mul(projection, knt_mat4_look_at(eye, (knt_vec3){0, 0, 0}, (knt_vec3){0, 1, 0})), &inverse));
    assert_near(knt_vec3_distance(knt_mat4_project_point(inverse, (knt_vec3){0, 0, -1}, NULL), eye), 0.1,
                0.01);
}

TEST(a_singular_matrix_is_reported_and_the_output_is_left_alone) {
    knt_mat4 flattened = knt_mat4_mul(knt_mat4_rotation(turn_y(20)),
                                      knt_mat4_mul(knt_mat4_scaling((knt_vec3){0, 1, 1}),
                                                   knt_mat4_rotation(turn_about(0.6f, 0.8f, 0, 50))));
    const knt_mat4 singular[] = {
        knt_mat4_scaling((knt_vec3){0, 1, 1}), counting,
        knt_mat4_mul_scalar(counting, 0.1f),   flattened,
        knt_mat4_mul(general, flattened),      knt_mat4_scaling((knt_vec3){1e-40f, 1, 1})};
    for (size_t i = 0; i < COUNT_OF(singular); i++) {
        knt_mat4 out = rigid;
        assert_status(knt_mat4_inverse(singular[i], &out), KNT_SINGULAR);
        assert_mat4_near(out, rigid, 0);
    }
}

TEST(inverses_refuse_nan_and_null) {
    knt_mat4 out;
    knt_mat4 broken = knt_mat4_translation((knt_vec3){NAN, 0, 0});
    assert_status(knt_mat4_inverse(broken, &out), KNT_INVALID_ARGUMENT);
    assert_status(knt_mat4_inverse_affine(broken, &out), KNT_INVALID_ARGUMENT);
    assert_status(knt_mat4_inverse(general, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_mat4_inverse_affine(rigid, NULL), KNT_INVALID_ARGUMENT);
}

TEST(normals_stay_perpendicular_and_outward) {
    knt_mat4 mirrored = knt_mat4_mul(rigid, knt_mat4_scaling((knt_vec3){-2, 1, 4}));
    assert_vec3_near(knt_mat4_transform_point(knt_mat4_normal_matrix(mirrored), (knt_vec3){1, 1, 1}),
                     (knt_vec3){-1, -0.5f, 0.25f}, 0);
    knt_mat4 flat = knt_mat4_normal_matrix(knt_mat4_scaling((knt_vec3){1, 0, 1}));
    assert_vec3_near(knt_mat4_transform_vector(flat, (knt_vec3){1, 1, 1}), (knt_vec3){0, 1, 0}, 0);
}

TEST(rotations_convert_to_matrices_and_back_whatever_the_scale) {
    test_random random = {6};
    for (int i = 0; i < 2000; i++) {
        knt_quat q = test_random_quat(&random);
        knt_vec3 v = test_random_vec3(&random, 0.1f, 2);
        assert_vec3_near(knt_mat4_transform_vector(knt_mat4_rotation(q), v), knt_quat_rotate(q, v), 2e-6);
        assert_quat_near(knt_quat_from_mat4(knt_mat4_mul(knt_mat4_rotation(q), knt_mat4_scaling(v))), q,
                         1e-6);
    }
    assert_quat_near(knt_quat_from_mat4(knt_mat4_scaling((knt_vec3){-1, 1, -1})), turn_y(180), 1e-7);
    assert_quat_near(knt_quat_from_mat4(knt_mat4_scaling((knt_vec3){NAN, 1, 1})), knt_quat_identity(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_have_names),
        cmocka_unit_test(comparisons_look_at_every_entry),
        cmocka_unit_test(sums_and_multiples_work_by_entry),
        cmocka_unit_test(a_product_applies_its_right_factor_first),
        cmocka_unit_test(points_take_the_position_and_vectors_do_not),
        cmocka_unit_test(projecting_a_point_divides_by_w_unless_it_is_zero),
        cmocka_unit_test(determinant_adjugate_and_inverse_agree),
        cmocka_unit_test(any_matrix_times_its_inverse_is_the_identity),
        cmocka_unit_test(the_fast_inverses_undo_a_rigid_motion),
        cmocka_unit_test(a_tiny_matrix_is_not_singular),
        cmocka_unit_test(a_distant_cameras_view_projection_is_not_singular),
        cmocka_unit_test(a_singular_matrix_is_reported_and_the_output_is_left_alone),
        cmocka_unit_test(inverses_refuse_nan_and_null),
        cmocka_unit_test(normals_stay_perpendicular_and_outward),
        cmocka_unit_test(rotations_convert_to_matrices_and_back_whatever_the_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
