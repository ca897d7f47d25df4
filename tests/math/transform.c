#include "test.h"
#include "turns.h"

static const knt_vec3 zero = {0, 0, 0};

static knt_transform split(knt_mat4 m) {
    knt_transform parts;
    assert_ok(knt_transform_from_mat4(m, &parts));
    assert_mat4_near(knt_transform_to_mat4(parts), m, 2e-5);
    return parts;
}

static knt_transform2d split2d(knt_mat3x2 m) {
    knt_transform2d parts;
    assert_ok(knt_transform2d_from_mat3x2(m, &parts));
    assert_floats_near(knt_transform2d_to_mat3x2(parts).m, m.m, 6, 1e-5);
    return parts;
}

static knt_transform random_transform(test_random *random) {
    knt_transform t;
    t.position = test_random_vec3(random, -9, 9);
    t.rotation = test_random_quat(random);
    t.shear = test_random_vec3(random, -1, 1);
    t.scale = test_random_vec3(random, 0.2f, 3);
    return t;
}

TEST(parts_compose_as_position_rotation_shear_scale) {
    knt_transform t = {{7, 8, 9}, {0.5f, 0.5f, 0.5f, 0.5f}, {1, 2, 3}, {10, 20, 30}};
    assert_mat4_near(
        knt_transform_to_mat4(t),
        knt_mat4_from_axes((knt_vec3){20, 10, 0}, (knt_vec3){60, 20, 20}, (knt_vec3){30, 0, 0}, t.position),
        0);
    assert_mat4_near(knt_transform_to_mat4(knt_transform_identity()), knt_mat4_identity(), 0);
}

TEST(each_shear_counts_by_itself) {
    knt_transform t = knt_transform_identity();
    t.shear = (knt_vec3){0, 2, 0};
    assert_vec3_near(knt_mat4_x_axis(knt_transform_to_mat4(t)), (knt_vec3){1, 0, 2}, 0);
    t.shear = (knt_vec3){0, 0, 3};
    assert_vec3_near(knt_mat4_y_axis(knt_transform_to_mat4(t)), (knt_vec3){0, 1, 3}, 0);
}

TEST(splitting_finds_the_parts_that_were_composed) {
    test_random random = {7};
    for (int i = 0; i < 2000; i++) {
        knt_transform t = random_transform(&random);
        knt_transform found = split(knt_transform_to_mat4(t));
        assert_quat_near(found.rotation, t.rotation, 2e-6);
        assert_vec3_near(found.shear, t.shear, 1e-5);
        assert_vec3_near(found.scale, t.scale, 1e-5);
    }
}

TEST(rounding_error_is_not_taken_for_shear) {
    test_random random = {8};
    for (int i = 0; i < 2000; i++) {
        knt_transform t = random_transform(&random);
        t.shear = zero;
        assert_vec3_near(split(knt_transform_to_mat4(t)).shear, zero, 0);
    }
}

TEST(a_turn_under_uneven_scale_splits_into_shear) {
    knt_transform found =
        split(knt_mat4_mul(knt_mat4_scaling((knt_vec3){2, 1, 1}), knt_mat4_rotation(turn_z(45))));
    assert_vec3_near(found.scale, (knt_vec3){1.58114f, 1.26491f, 1}, 1e-5);
    assert_vec3_near(found.shear, (knt_vec3){-0.75f, 0, 0}, 1e-6);
}

TEST(a_mirror_goes_on_the_axis_that_leaves_the_smallest_rotation) {
    const knt_vec3 mirrors[] = {{-1, 1, 1}, {1, -1, 1}, {1, 1, -1}};
    const knt_quat turns[] = {knt_quat_identity(), turn_about(0.6f, 0, 0.8f, 40)};
    for (size_t i = 0; i < 6; i++) {
        knt_transform found =
            split(knt_mat4_mul(knt_mat4_rotation(turns[i / 3]), knt_mat4_scaling(mirrors[i % 3])));
        assert_quat_near(found.rotation, turns[i / 3], 1e-6);
        assert_vec3_near(found.scale, mirrors[i % 3], 1e-6);
    }
}

TEST(any_mix_of_zero_and_negative_scales_recomposes) {
    test_random random = {9};
    for (int i = 0; i < 27 * 40; i++) {
        knt_transform t = random_transform(&random);
        const float signs[] = {0, 1, -1};
        t.scale = knt_vec3_mul(t.scale, (knt_vec3){signs[i % 3], signs[i / 3 % 3], signs[i / 9 % 3]});
        knt_quat q = split(knt_transform_to_mat4(t)).rotation;
        assert_near(knt_quat_dot(q, q), 1, 1e-6);
    }
    knt_transform flat = split(knt_mat4_scaling((knt_vec3){0, 1, 1}));
    assert_quat_near(flat.rotation, knt_quat_identity(), 0);
    assert_vec3_near(flat.scale, (knt_vec3){0, 1, 1}, 0);
}

TEST(a_tiny_scale_splits_like_any_other) {
    knt_transform found = split(
        knt_mat4_mul(knt_mat4_rotation(turn_x(30)), knt_mat4_scaling((knt_vec3){1e-20f, 1e-20f, 1e-20f})));
    assert_quat_near(found.rotation, turn_x(30), 1e-6);
    assert_vec3_near(found.scale, (knt_vec3){1e-20f, 1e-20f, 1e-20f}, 1e-26);
}

TEST(what_the_parts_cannot_hold_is_refused) {
    knt_transform out = knt_transform_identity();
    assert_status(
        knt_transform_from_mat4(
            knt_mat4_from_axes((knt_vec3){1, 1, 0}, (knt_vec3){2, 2, 0}, (knt_vec3){0, 0, 1}, zero), &out),
        KNT_SINGULAR);
    assert_status(knt_transform_from_mat4(knt_mat4_from_axes((knt_vec3){3e38f, 3e38f, 0}, (knt_vec3){0, 1, 0},
                                                             (knt_vec3){0, 0, 1}, zero),
                                          &out),
                  KNT_INVALID_ARGUMENT);
    assert_status(knt_transform_from_mat4(knt_mat4_translation((knt_vec3){0, NAN, 0}), &out),
                  KNT_INVALID_ARGUMENT);
    assert_status(knt_transform_from_mat4(knt_mat4_identity(), NULL), KNT_INVALID_ARGUMENT);
    for (int bottom = 3; bottom < 16; bottom += 4) {
        knt_mat4 projective = knt_mat4_identity();
        projective.m[bottom] = 0.5f;
        assert_status(knt_transform_from_mat4(projective, &out), KNT_INVALID_ARGUMENT);
    }
    assert_mat4_near(knt_transform_to_mat4(out), knt_mat4_identity(), 0);
}

TEST(a_blend_is_exact_at_its_ends_and_follows_the_arc) {
    knt_transform a = {{0.1f, 0, 0}, turn_y(0), {0, 0, 0}, {1, 1, 1}};
    knt_transform b = {{4.1f, 8, 0}, turn_y(120), {2, 0, 0}, {5, 1, -3}};
    knt_transform quarter = knt_transform_blend(a, b, 0.25f);
    assert_vec3_near(quarter.position, (knt_vec3){1.1f, 2, 0}, 1e-6);
    assert_quat_near(quarter.rotation, turn_y(30), 1e-7);
    assert_vec3_near(quarter.shear, (knt_vec3){0.5f, 0, 0}, 0);
    assert_vec3_near(quarter.scale, (knt_vec3){2, 1, 0}, 0);
    const knt_transform ends[] = {knt_transform_blend(a, b, 0), knt_transform_blend(a, b, 1)};
    assert_memory_equal(&ends[0], &a, sizeof a);
    assert_memory_equal(&ends[1], &b, sizeof b);
}

TEST(plane_matrices_map_multiply_and_invert) {
    const knt_mat3x2 m = {{1, 2, 3, 4, 5, 6}};
    assert_vec2_near(knt_mat3x2_transform_vector(m, (knt_vec2){1, 10}), (knt_vec2){31, 42}, 0);
    assert_vec2_near(knt_mat3x2_transform_point(m, (knt_vec2){1, 10}), (knt_vec2){36, 48}, 0);
    assert_near(knt_mat3x2_determinant(m), -2, 0);
    assert_floats_near(knt_mat3x2_mul(m, (knt_mat3x2){{0, 1, -1, 0, 1, 0}}).m,
                       (const float[]){3, 4, -1, -2, 6, 8}, 6, 0);
    knt_mat3x2 inverse;
    assert_ok(knt_mat3x2_inverse(m, &inverse));
    assert_true(knt_mat3x2_near(inverse, (knt_mat3x2){{-2, 1, 1.5f, -0.5f, 1, -2}}, 0));
    assert_false(knt_mat3x2_near(inverse, knt_mat3x2_identity(), 1));
}

TEST(plane_parts_are_angle_skew_and_scale) {
    knt_transform2d found = split2d((knt_mat3x2){{0, 2, -3, 1.5f, 7, 8}});
    assert_vec2_near(found.position, (knt_vec2){7, 8}, 0);
    assert_near(found.angle, KNT_PI / 2, 1e-6);
    assert_near(found.skew, 0.5, 1e-6);
    assert_vec2_near(found.scale, (knt_vec2){2, 3}, 1e-6);
    assert_true(
        knt_mat3x2_near(knt_transform2d_to_mat3x2(knt_transform2d_identity()), knt_mat3x2_identity(), 0));
}

TEST(a_flip_in_the_plane_stays_on_its_axis) {
    assert_vec2_near(split2d((knt_mat3x2){{-1, 0, 0, 1, 0, 0}}).scale, (knt_vec2){-1, 1}, 0);
    assert_vec2_near(split2d((knt_mat3x2){{1, 0, 0, -1, 0, 0}}).scale, (knt_vec2){1, -1}, 0);
}

TEST(every_plane_matrix_with_a_zero_or_flipped_axis_recomposes) {
    const float sizes[] = {0, 2, -3};
    for (int i = 0; i < 9 * 24; i++) {
        knt_transform2d t = {
            {1, 2}, knt_radians((float)(i - i % 9) * 15 / 9), 0.5f, {sizes[i % 3], sizes[i / 3 % 3]}};
        assert_true(fabsf(split2d(knt_transform2d_to_mat3x2(t)).angle) <= KNT_PI);
    }
}

TEST(parallel_axes_in_the_plane_are_refused) {
    knt_mat3x2 flat = {{1, 2, 2, 4, 0, 0}};
    knt_transform2d parts;
    assert_status(knt_mat3x2_inverse(flat, &flat), KNT_SINGULAR);
    assert_status(knt_transform2d_from_mat3x2(flat, &parts), KNT_SINGULAR);
    assert_status(knt_mat3x2_inverse(knt_mat3x2_identity(), NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_transform2d_from_mat3x2(knt_mat3x2_identity(), NULL), KNT_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parts_compose_as_position_rotation_shear_scale),
        cmocka_unit_test(each_shear_counts_by_itself),
        cmocka_unit_test(splitting_finds_the_parts_that_were_composed),
        cmocka_unit_test(rounding_error_is_not_taken_for_shear),
        cmocka_unit_test(a_turn_under_uneven_scale_splits_into_shear),
        cmocka_unit_test(a_mirror_goes_on_the_axis_that_leaves_the_smallest_rotation),
        cmocka_unit_test(any_mix_of_zero_and_negative_scales_recomposes),
        cmocka_unit_test(a_tiny_scale_splits_like_any_other),
        cmocka_unit_test(what_the_parts_cannot_hold_is_refused),
        cmocka_unit_test(a_blend_is_exact_at_its_ends_and_follows_the_arc),
        cmocka_unit_test(plane_matrices_map_multiply_and_invert),
        cmocka_unit_test(plane_parts_are_angle_skew_and_scale),
        cmocka_unit_test(a_flip_in_the_plane_stays_on_its_axis),
        cmocka_unit_test(every_plane_matrix_with_a_zero_or_flipped_axis_recomposes),
        cmocka_unit_test(parallel_axes_in_the_plane_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
