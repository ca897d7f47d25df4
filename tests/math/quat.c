#include "test.h"
#include "turns.h"

static const knt_vec3 no_axis = {0, 0, 0};

static const struct {
    knt_euler_order order;
    const char *letters;
} orders[] = {{KNT_EULER_YXZ, "YXZ"}, {KNT_EULER_XYZ, "XYZ"}, {KNT_EULER_XZY, "XZY"},
              {KNT_EULER_YZX, "YZX"}, {KNT_EULER_ZXY, "ZXY"}, {KNT_EULER_ZYX, "ZYX"}};

// Angles given in the order of the letters, as turns about X, Y and Z.
static knt_vec3 angles_by_axis(const char *letters, float first, float middle, float last) {
    float degrees[3];
    degrees[letters[0] - 'X'] = first;
    degrees[letters[1] - 'X'] = middle;
    degrees[letters[2] - 'X'] = last;
    return in_radians(degrees[0], degrees[1], degrees[2]);
}

static knt_quat turn_about_letter(char letter, double degrees) {
    return (letter == 'X' ? turn_x : letter == 'Y' ? turn_y : turn_z)(degrees);
}

TEST(rotations_are_right_handed) {
    assert_vec3_near(knt_quat_rotate(turn_z(90), (knt_vec3){1, 0, 0}), (knt_vec3){0, 1, 0}, 1e-6);
    assert_vec3_near(knt_quat_rotate((knt_quat){0.5f, 0.5f, 0.5f, 0.5f}, (knt_vec3){1, 2, 3}),
                     (knt_vec3){3, 1, 2}, 1e-6);
}

TEST(a_product_applies_its_right_factor_first) {
    assert_quat_near(knt_quat_mul(turn_y(90), turn_x(90)), (knt_quat){0.5f, 0.5f, -0.5f, 0.5f}, 1e-6);
    assert_quat_near(knt_quat_mul((knt_quat){1, 2, 3, 4}, (knt_quat){5, 6, 7, 8}), (knt_quat){24, 48, 48, -6},
                     0);
    assert_quat_near(knt_quat_inverse(turn_x(30)), turn_x(-30), 0);
}

TEST(normalizing_takes_any_length) {
    assert_quat_near(knt_quat_normalize((knt_quat){0, 3e-30f, 0, 4e-30f}), (knt_quat){0, 0.6f, 0, 0.8f},
                     1e-7);
    assert_quat_near(knt_quat_normalize((knt_quat){0, 0, 0, 0}), knt_quat_identity(), 0);
}

TEST(near_takes_q_and_its_negative_for_the_same) {
    assert_true(knt_quat_near(turn_x(10), turn_x(10), 0));
    assert_true(knt_quat_near(turn_x(10), turn_x(370), 1e-6f));
    assert_false(knt_quat_near(turn_x(10), turn_x(-10), 0.1f));
}

TEST(axis_and_angle_convert_both_ways) {
    assert_quat_near(knt_quat_from_axis_angle((knt_vec3){0, 7, 0}, knt_radians(50)), turn_y(50), 1e-7);
    assert_quat_near(knt_quat_from_axis_angle(no_axis, 3), knt_quat_identity(), 0);
    knt_vec3 axis;
    float angle;
    knt_quat_to_axis_angle(turn_y(350), &axis, &angle);
    assert_vec3_near(axis, (knt_vec3){0, -1, 0}, 1e-7);
    assert_near(angle, knt_radians(10), 1e-7);
    knt_quat_to_axis_angle(turn_z(1e-5), NULL, &angle);
    assert_near(angle, knt_radians(1e-5f), 1e-13);
    knt_quat_to_axis_angle(knt_quat_identity(), &axis, NULL);
    assert_vec3_near(axis, (knt_vec3){1, 0, 0}, 0);
}

TEST(from_to_ignores_lengths) {
    assert_quat_near(knt_quat_from_to((knt_vec3){0, 0, 1}, (knt_vec3){2, 0, 0}, no_axis),
                     (knt_quat){0, 0.70711f, 0, 0.70711f}, 1e-5);
    assert_quat_near(knt_quat_from_to((knt_vec3){1, 2, 3}, (knt_vec3){2, 4, 6}, no_axis), knt_quat_identity(),
                     1e-7);
    assert_quat_near(knt_quat_from_to(no_axis, (knt_vec3){1, 0, 0}, no_axis), knt_quat_identity(), 0);
    assert_quat_near(knt_quat_from_to((knt_vec3){1, 0, 0}, no_axis, no_axis), knt_quat_identity(), 0);
}

TEST(from_to_of_opposite_vectors_turns_about_the_fallback) {
    knt_vec3 up = {0, 1, 0};
    knt_vec3 down = {0, -1, 0};
    assert_quat_near(knt_quat_from_to(up, down, (knt_vec3){0, 0, 1}), turn_z(180), 1e-7);
    assert_quat_near(knt_quat_from_to(up, down, (knt_vec3){0, 5, 2}), turn_z(180), 1e-7);
    assert_quat_near(knt_quat_from_to(up, down, no_axis), turn_x(180), 1e-7);
    assert_quat_near(knt_quat_from_to(up, down, up), turn_x(180), 1e-7);
}

TEST(from_to_arrives_even_for_nearly_opposite_vectors) {
    test_random random = {3};
    for (int i = 0; i < 5000; i++) {
        knt_vec3 from = knt_vec3_normalize(test_random_vec3(&random, -1, 1));
        float spread = powf(10, (float)-(i % 10));
        knt_vec3 to = knt_vec3_normalize(knt_vec3_sub(test_random_vec3(&random, -spread, spread), from));
        assert_vec3_near(knt_quat_rotate(knt_quat_from_to(from, to, no_axis), from), to, 1e-6);
    }
}

TEST(a_look_rotation_yaws_and_pitches) {
    knt_vec3 up = {0, 3, 0};
    assert_quat_near(knt_quat_look_rotation((knt_vec3){5, 0, 0}, up), turn_y(90), 1e-7);
    assert_quat_near(knt_quat_look_rotation((knt_vec3){0, 0, -1}, up), turn_y(180), 1e-7);
    assert_quat_near(knt_quat_look_rotation((knt_vec3){-1, 1, 0}, up), knt_quat_mul(turn_y(-90), turn_x(-45)),
                     1e-6);
    assert_quat_near(knt_quat_look_rotation((knt_vec3){0, 0, 1}, (knt_vec3){1, 0, 0}), turn_z(-90), 1e-7);
}

TEST(a_look_rotation_with_no_usable_up_is_the_least_turn) {
    assert_quat_near(knt_quat_look_rotation((knt_vec3){0, 2, 0}, (knt_vec3){0, 1, 0}), turn_x(-90), 1e-7);
    assert_quat_near(knt_quat_look_rotation((knt_vec3){0, 0, -1}, no_axis), turn_y(180), 1e-7);
    assert_quat_near(knt_quat_look_rotation(no_axis, (knt_vec3){1, 0, 0}), knt_quat_identity(), 0);
}

TEST(slerp_turns_steadily_the_short_way) {
    assert_quat_near(knt_quat_slerp(turn_y(10), turn_y(130), 0.25f), turn_y(40), 1e-7);
    assert_quat_near(knt_quat_slerp(turn_y(10), turn_y(330), 0.25f), turn_y(0), 1e-7);
    assert_quat_near(knt_quat_slerp(turn_y(10), turn_y(30), 3), turn_y(70), 1e-6);
    assert_quat_near(knt_quat_slerp(turn_x(90), turn_y(90), 0.5f),
                     (knt_quat){0.4082483f, 0.4082483f, 0, 0.8164966f}, 1e-7);
    assert_quat_near(knt_quat_nlerp(turn_y(10), turn_y(330), 0.5f), turn_y(-10), 1e-7);
    assert_quat_near(knt_quat_nlerp(turn_y(10), turn_y(30), 0.5f), turn_y(20), 1e-7);
}

TEST(slerp_of_nearly_equal_rotations_with_opposite_signs) {
    knt_quat q = knt_quat_slerp(knt_quat_identity(), (knt_quat){0, 0, 0.0005f, -0.99999988f}, 0.5f);
    assert_quat_near(q, (knt_quat){0, 0, -0.00025f, 1}, 1e-7);
    assert_near(knt_quat_dot(q, q), 1, 2e-7);
    assert_quat_near(
        knt_quat_slerp((knt_quat){0.5f, -0.5f, 0.5f, 0.5f}, (knt_quat){-0.5f, 0.5f, -0.5f, -0.5f}, 0.3f),
        (knt_quat){0.5f, -0.5f, 0.5f, 0.5f}, 0);
    assert_quat_near(knt_quat_slerp((knt_quat){0, 0, 0, 1}, (knt_quat){0, 0, 0, -1}, 0.3f),
                     knt_quat_identity(), 0);
}

TEST(slerp_leaves_its_ends_and_equal_inputs_untouched) {
    knt_quat a = {0.1f, 0.2f, 0.3f, 0.9f};
    knt_quat b = {0.1f, 0.2f, -0.3f, -0.9f};
    const knt_quat expected[] = {a, b, a};
    const knt_quat actual[] = {knt_quat_slerp(a, b, 0), knt_quat_slerp(a, b, 1), knt_quat_slerp(a, a, 0.4f)};
    assert_memory_equal(actual, expected, sizeof actual);
}

TEST(slerp_from_the_zero_quaternion_is_finite) {
    assert_quat_near(knt_quat_slerp((knt_quat){0, 0, 0, 0}, turn_x(20), 0.5f), knt_quat_identity(), 0);
}

TEST(rotate_towards_never_overshoots) {
    assert_near(knt_quat_angle(turn_z(10), turn_z(350)), knt_radians(20), 1e-7);
    assert_quat_near(knt_quat_rotate_towards(turn_z(10), turn_z(350), knt_radians(5)), turn_z(5), 1e-7);
    assert_quat_near(knt_quat_rotate_towards(turn_z(10), turn_z(350), 1), turn_z(350), 0);
    assert_quat_near(knt_quat_rotate_towards(turn_z(10), turn_z(350), -1), turn_z(10), 0);
}

TEST(an_euler_order_names_its_factors_left_to_right) {
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const char *letters = orders[i].letters;
        knt_vec3 angles = angles_by_axis(letters, 160, -70, 25);
        knt_quat q =
            knt_quat_mul(turn_about_letter(letters[0], 160),
                         knt_quat_mul(turn_about_letter(letters[1], -70), turn_about_letter(letters[2], 25)));
        assert_quat_near(knt_quat_from_euler(angles, orders[i].order), q, 2e-7);
        assert_vec3_near(knt_quat_to_euler(q, orders[i].order), angles, 1e-6);
        assert_vec3_near(
            knt_quat_to_euler((knt_quat){-3 * q.x, -3 * q.y, -3 * q.z, -3 * q.w}, orders[i].order), angles,
            1e-6);
    }
}

TEST(an_unknown_euler_order_counts_as_the_default) {
    assert_quat_near(knt_quat_from_euler(in_radians(90, 90, 0), (knt_euler_order)6),
                     (knt_quat){0.5f, 0.5f, -0.5f, 0.5f}, 1e-6);
}

TEST(in_gimbal_lock_the_first_angle_carries_the_turn) {
    knt_vec3 locked = in_radians(-90, 45, 0);
    assert_vec3_near(knt_quat_to_euler(knt_quat_from_euler(locked, KNT_EULER_YXZ), KNT_EULER_YXZ), locked,
                     1e-6);
    knt_quat rolled = knt_quat_from_euler(in_radians(90, 45, 15), KNT_EULER_YXZ);
    assert_vec3_near(knt_quat_to_euler(rolled, KNT_EULER_YXZ), in_radians(90, 30, 0), 1e-6);
}

TEST(euler_angles_keep_the_orientation_at_and_near_the_poles) {
    test_random random = {4};
    for (int i = 0; i < 12000; i++) {
        size_t which = test_random_below(&random, COUNT_OF(orders));
        knt_vec3 drawn = test_random_vec3(&random, -180, 180);
        float middle = (i % 2 ? 90.0f : -90.0f) + drawn.y * powf(10, (float)-(i % 9));
        knt_euler_order order = orders[which].order;
        knt_quat q =
            knt_quat_from_euler(angles_by_axis(orders[which].letters, drawn.x, middle, drawn.z), order);
        assert_quat_near(knt_quat_from_euler(knt_quat_to_euler(q, order), order), q, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rotations_are_right_handed),
        cmocka_unit_test(a_product_applies_its_right_factor_first),
        cmocka_unit_test(normalizing_takes_any_length),
        cmocka_unit_test(near_takes_q_and_its_negative_for_the_same),
        cmocka_unit_test(axis_and_angle_convert_both_ways),
        cmocka_unit_test(from_to_ignores_lengths),
        cmocka_unit_test(from_to_of_opposite_vectors_turns_about_the_fallback),
        cmocka_unit_test(from_to_arrives_even_for_nearly_opposite_vectors),
        cmocka_unit_test(a_look_rotation_yaws_and_pitches),
        cmocka_unit_test(a_look_rotation_with_no_usable_up_is_the_least_turn),
        cmocka_unit_test(slerp_turns_steadily_the_short_way),
        cmocka_unit_test(slerp_of_nearly_equal_rotations_with_opposite_signs),
        cmocka_unit_test(slerp_leaves_its_ends_and_equal_inputs_untouched),
        cmocka_unit_test(slerp_from_the_zero_quaternion_is_finite),
        cmocka_unit_test(rotate_towards_never_overshoots),
        cmocka_unit_test(an_euler_order_names_its_factors_left_to_right),
        cmocka_unit_test(an_unknown_euler_order_counts_as_the_default),
        cmocka_unit_test(in_gimbal_lock_the_first_angle_carries_the_turn),
        cmocka_unit_test(euler_angles_keep_the_orientation_at_and_near_the_poles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
