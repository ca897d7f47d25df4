#include "test.h"

static const knt_depth_range gl = KNT_DEPTH_MINUS_ONE_TO_ONE;
static const knt_depth_range unit = KNT_DEPTH_ZERO_TO_ONE;
static const knt_vec2 low = {-1, 2};
static const knt_vec2 high = {3, 4};

static void assert_projects(knt_mat4 m, knt_vec3 point, knt_vec3 expected) {
    assert_vec3_near(knt_mat4_project_point(m, point, NULL), expected, 1e-6);
}

TEST(a_view_matrix_puts_the_target_on_minus_z) {
    knt_mat4 view = knt_mat4_look_at((knt_vec3){5, 1, 0}, (knt_vec3){0, 1, 0}, (knt_vec3){0, 2, 0});
    assert_mat4_near(view, (knt_mat4){{0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 0, -1, -5, 1}}, 1e-6);
}

TEST(a_view_straight_down_is_orthonormal) {
    knt_mat4 view = knt_mat4_look_at((knt_vec3){100, 30, 100}, (knt_vec3){100, 0, 100}, (knt_vec3){0, 1, 0});
    assert_vec3_near(knt_mat4_transform_point(view, (knt_vec3){100, 0, 100}), (knt_vec3){0, 0, -30}, 1e-4);
    assert_mat4_near(knt_mat4_mul(knt_mat4_inverse_rigid(view), view), knt_mat4_identity(), 1e-4);
    assert_near(knt_mat4_determinant(view), 1, 1e-6);
}

TEST(a_camera_at_its_target_is_not_turned) {
    assert_mat4_near(knt_mat4_look_at((knt_vec3){1, 2, 3}, (knt_vec3){1, 2, 3}, (knt_vec3){0, 1, 0}),
                     knt_mat4_translation((knt_vec3){-1, -2, -3}), 0);
}

TEST(a_perspective_maps_its_corners_to_the_depth_range) {
    knt_mat4 m;
    assert_ok(knt_mat4_perspective(KNT_PI / 2, 2, 1, 3, gl, &m));
    assert_mat4_near(m, (knt_mat4){{0.5f, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0}}, 1e-6);
    assert_ok(knt_mat4_perspective(KNT_PI / 2, 2, 0.5f, 10, unit, &m));
    assert_projects(m, (knt_vec3){-1, -0.5f, -0.5f}, (knt_vec3){-1, -1, 0});
    assert_projects(m, (knt_vec3){20, 10, -10}, (knt_vec3){1, 1, 1});
}

TEST(a_perspective_may_be_infinite_or_reversed) {
    knt_mat4 m;
    assert_ok(knt_mat4_perspective(1, 1, 2, INFINITY, gl, &m));
    assert_projects(m, (knt_vec3){0, 0, -2}, (knt_vec3){0, 0, -1});
    assert_projects(m, (knt_vec3){0, 0, -1e30f}, (knt_vec3){0, 0, 1});
    assert_ok(knt_mat4_perspective(1, 1, INFINITY, 2, unit, &m));
    assert_projects(m, (knt_vec3){0, 0, -2}, (knt_vec3){0, 0, 1});
    assert_projects(m, (knt_vec3){0, 0, -1e30f}, (knt_vec3){0, 0, 0});
}

TEST(frustums_and_boxes_may_be_off_center) {
    for (int zero_to_one = 0; zero_to_one < 2; zero_to_one++) {
        knt_vec3 near_corner = {-1, -1, zero_to_one ? 0.0f : -1.0f};
        knt_mat4 m;
        assert_ok(knt_mat4_frustum(low, high, 2, 6, zero_to_one ? unit : gl, &m));
        assert_projects(m, (knt_vec3){-1, 2, -2}, near_corner);
        assert_projects(m, (knt_vec3){9, 12, -6}, (knt_vec3){1, 1, 1});
        assert_ok(knt_mat4_orthographic(low, high, -2, 6, zero_to_one ? unit : gl, &m));
        assert_projects(m, (knt_vec3){-1, 2, 2}, near_corner);
        assert_projects(m, (knt_vec3){3, 4, -6}, (knt_vec3){1, 1, 1});
    }
}

TEST(a_view_with_no_volume_is_refused) {
    knt_mat4 m = knt_mat4_identity();
    const knt_status results[] = {
        knt_mat4_perspective(0, 1, 1, 2, gl, &m),
        knt_mat4_perspective(60, 1, 1, 2, gl, &m),
        knt_mat4_perspective(1, 0, 1, 2, gl, &m),
        knt_mat4_perspective(1, INFINITY, 1, 2, gl, &m),
        knt_mat4_perspective(1, 1, 0, 2, gl, &m),
        knt_mat4_perspective(1, 1, 1, NAN, gl, &m),
        knt_mat4_perspective(1, 1, 2, 2, gl, &m),
        knt_mat4_perspective(1, 1, 1, 2, (knt_depth_range)2, &m),
        knt_mat4_perspective(1, 1, 1, 2, gl, NULL),
        knt_mat4_frustum(low, (knt_vec2){-1, 4}, 1, 2, gl, &m),
        knt_mat4_frustum(low, (knt_vec2){3, 2}, 1, 2, gl, &m),
        knt_mat4_frustum(low, high, INFINITY, 2, gl, &m),
        knt_mat4_orthographic(low, (knt_vec2){-1, 4}, 1, 2, gl, &m),
        knt_mat4_orthographic(low, (knt_vec2){3, 2}, 1, 2, gl, &m),
        knt_mat4_orthographic(low, high, 2, 2, gl, &m),
        knt_mat4_orthographic(low, high, 1, INFINITY, gl, &m),
    };
    for (size_t i = 0; i < COUNT_OF(results); i++)
        assert_status(results[i], KNT_INVALID_ARGUMENT);
    assert_mat4_near(m, knt_mat4_identity(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_view_matrix_puts_the_target_on_minus_z),
        cmocka_unit_test(a_view_straight_down_is_orthonormal),
        cmocka_unit_test(a_camera_at_its_target_is_not_turned),
        cmocka_unit_test(a_perspective_maps_its_corners_to_the_depth_range),
        cmocka_unit_test(a_perspective_may_be_infinite_or_reversed),
        cmocka_unit_test(frustums_and_boxes_may_be_off_center),
        cmocka_unit_test(a_view_with_no_volume_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
