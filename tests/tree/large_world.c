#include "scene.h"

static const knt_dvec3 far_away = {1e9, -2e9, 0.5};

static knt_dvec3 beside(double x, double y, double z) {
    return (knt_dvec3){far_away.x + x, far_away.y + y, far_away.z + z};
}

static knt_node add_far(knt_tree *tree, double x, knt_quat rotation) {
    knt_node node = add_turned(tree, KNT_ROOT, rotation);
    assert_ok(knt_node_set_precise_local_position(tree, node, beside(x, 0, 0)));
    return node;
}

LARGE_WORLD_TEST(a_centimeter_survives_ten_thousand_kilometers) {
    knt_node child = add_at(tree, add_at(tree, KNT_ROOT, (knt_vec3){1e7f, 0, 0}), (knt_vec3){0.01f, 0, 0});
    assert_dvec3_near(knt_node_precise_world_position(tree, child), (knt_dvec3){10000000.01, 0, 0}, 1e-8);
}

LARGE_WORLD_TEST(float_world_values_are_relative_to_the_origin) {
    knt_node parent = add_far(tree, 0.123, turn_z(90));
    knt_node child = add_at(tree, parent, (knt_vec3){0.001f, 0, 0});
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_tree_set_origin(tree, beside(0, 0, 2)));
    assert_dvec3_near(knt_tree_origin(tree), beside(0, 0, 2), 0);
    assert_vec3_near(knt_mat4_position(knt_node_local_to_world(tree, child)), (knt_vec3){0.123f, 0.001f, -2},
                     1e-6);
    assert_vec3_near(knt_node_point_to_world(tree, parent, (knt_vec3){1, 0, 0}), (knt_vec3){0.123f, 1, -2},
                     1e-6);
    assert_dvec3_near(knt_node_precise_local_position(tree, parent), beside(0.123, 0, 0), 0);
    assert_ok(knt_node_set_world_position(tree, parent, (knt_vec3){0.25f, 0, 0}));
    assert_dvec3_near(knt_node_precise_world_position(tree, parent), beside(0.25, 0, 2), 0);
    assert_ok(knt_node_set_world_matrix(tree, child, knt_mat4_translation((knt_vec3){0.002f, 0, 0})));
    assert_dvec3_near(knt_node_precise_world_position(tree, child), beside(0.002, 0, 2), 1e-6);
}

LARGE_WORLD_TEST(precise_positions_and_points_read_back_under_any_parent) {
    test_random random = {1};
    for (unsigned round = 0; round < 32; round++) {
        knt_node node = add_awkward_heir(tree, round, &random);
        assert_ok(knt_node_set_precise_world_position(tree, node, beside(0.001, 0.002, 0)));
        assert_dvec3_near(knt_node_precise_world_position(tree, node), beside(0.001, 0.002, 0), 1e-5);
        knt_dvec3 local;
        assert_ok(knt_node_precise_point_to_local(tree, node, beside(1, 2, 3), &local));
        assert_true(fabs(local.x) + fabs(local.y) + fabs(local.z) < 100);
        assert_dvec3_near(knt_node_precise_point_to_world(tree, node, local), beside(1, 2, 3), 1e-5);
    }
}

LARGE_WORLD_TEST(writing_back_a_float_keeps_the_finer_digits) {
    knt_node node = add_far(tree, 0.001, knt_quat_identity());
    knt_vec3 position = knt_node_local_position(tree, node);
    position.z = 7.5f;
    assert_ok(knt_node_set_local_position(tree, node, position));
    assert_ok(knt_tree_set_local_positions(tree, &node, &position, 1));
    assert_ok(knt_node_set_local_transform(tree, node, knt_node_local_transform(tree, node)));
    assert_dvec3_near(knt_node_precise_local_position(tree, node), beside(0.001, 0, 7), 0);
}

LARGE_WORLD_TEST(rearranging_keeps_the_precision) {
    knt_node ship = add_far(tree, 0.123, turn_z(30));
    knt_node station = add_far(tree, 40, turn_y(50));
    knt_node planet = add_node(tree, KNT_ROOT, (knt_vec3){5, 5, 5}, turn_x(33), (knt_vec3){2, 3, 4});
    knt_node node = add_at(tree, ship, (knt_vec3){0, 0, 0.001f});
    const knt_node parents[] = {station, KNT_ROOT, planet, ship};
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        assert_ok(knt_node_set_parent(tree, node, parents[i], KNT_KEEP_WORLD));
        assert_dvec3_near(knt_node_precise_world_position(tree, node), beside(0.123, 0, 0.001), 1e-5);
    }
    assert_ok(knt_node_set_inheritance(tree, node, KNT_IGNORE_POSITION, KNT_KEEP_WORLD));
    assert_ok(knt_node_dissolve(tree, ship, KNT_KEEP_WORLD));
    assert_dvec3_near(knt_node_precise_local_position(tree, node), beside(0.123, 0, 0.001), 1e-5);
}

LARGE_WORLD_TEST(cloning_keeps_the_precision_whatever_the_origins) {
    knt_node node = add_far(tree, 0.001, turn_x(10));
    knt_tree *other = knt_tree_create(&(knt_tree_desc){.large_world = true});
    assert_ok(knt_tree_set_origin(other, (knt_dvec3){5e8, 0, 0}));
    for (knt_keep keep = KNT_KEEP_WORLD; keep <= KNT_KEEP_LOCAL; keep++) {
        knt_node copy;
        assert_ok(knt_node_clone(tree, node, KNT_ROOT, keep, &(knt_clone_desc){.target = other}, &copy));
        assert_dvec3_near(knt_node_precise_world_position(other, copy), beside(0.001, 0, 0), 1e-6);
    }
    knt_tree_destroy(other);
}

LARGE_WORLD_TEST(moving_and_aiming_keep_the_precision) {
    knt_node node = add_far(tree, 0.5, turn_y(90));
    assert_ok(knt_node_translate(tree, node, (knt_vec3){0, 0, 0.001f}, KNT_SPACE_SELF));
    assert_ok(knt_node_translate(tree, node, (knt_vec3){0.001f, 0, 0}, KNT_SPACE_PARENT));
    assert_ok(knt_node_translate(tree, node, (knt_vec3){0.001f, 0, 0}, KNT_SPACE_WORLD));
    assert_ok(knt_node_precise_rotate_around(tree, node, beside(0.5, 0, 0), (knt_vec3){0, 0, 1}, KNT_PI / 2));
    assert_dvec3_near(knt_node_precise_world_position(tree, node), beside(0.5, 0.003, 0), 1e-6);
    assert_ok(knt_node_precise_look_at(tree, node, beside(0.53, 0.003, 0.04), NULL));
    assert_vec3_near(knt_node_forward(tree, node), (knt_vec3){0.6f, 0, 0.8f}, 2e-5);
    assert_ok(knt_tree_set_origin(tree, far_away));
    assert_ok(knt_node_look_at(tree, node, (knt_vec3){0.5f, 0.003f, -1}, NULL));
    assert_vec3_near(knt_node_forward(tree, node), (knt_vec3){0, 0, -1}, 1e-6);
    assert_ok(knt_node_rotate_around(tree, node, (knt_vec3){0, 0, 0}, (knt_vec3){0, 1, 0}, KNT_PI));
    assert_dvec3_near(knt_node_precise_world_position(tree, node), beside(-0.5, 0.003, 0), 1e-6);
}

LARGE_WORLD_TEST(a_node_cannot_look_at_its_own_rounded_position) {
    knt_node node = add_far(tree, 0.3, knt_quat_identity());
    assert_refused(KNT_NO_DIRECTION, knt_node_look_at(tree, node, knt_node_world_position(tree, node), NULL));
}

LARGE_WORLD_TEST(relative_transforms_do_not_depend_on_the_origin) {
    knt_node node = add_far(tree, 0.001, knt_quat_identity());
    knt_node reference = add_far(tree, 0, turn_z(90));
    knt_mat4 matrix;
    knt_transform parts;
    assert_ok(knt_node_relative_matrix(tree, node, reference, &matrix));
    assert_ok(knt_node_relative_transform(tree, node, reference, &parts));
    assert_vec3_near(knt_mat4_position(matrix), (knt_vec3){0, -0.001f, 0}, 1e-6);
    assert_vec3_near(parts.position, (knt_vec3){0, -0.001f, 0}, 1e-6);
    assert_ok(knt_tree_set_origin(tree, far_away));
    assert_ok(knt_node_relative_matrix(tree, node, KNT_ROOT, &matrix));
    assert_mat4_near(matrix, knt_node_local_to_world(tree, node), 0);
}

LARGE_WORLD_TEST(batches_and_2d_calls_take_precise_positions) {
    const knt_node nodes[] = {add_plain(tree, KNT_ROOT), add_plain(tree, KNT_ROOT)};
    knt_dvec3 positions[] = {beside(0.001, 0, 0), beside(0.002, 0, 0)};
    knt_parts_desc parts = {.precise_positions = {positions, 0}};
    assert_ok(knt_tree_set_local_parts(tree, nodes, &parts, 2));
    assert_dvec3_near(knt_node_precise_world_position(tree, nodes[1]), positions[1], 0);
    positions[1].y += 0.004;
    assert_ok(knt_tree_set_world_parts(tree, nodes, &parts, 2));
    assert_near(knt_node2d_precise_world_position(tree, nodes[1]).y, positions[1].y, 0);
    assert_ok(knt_node2d_set_precise_world_position(tree, nodes[0], (knt_dvec2){-1e9 + 0.001, 3}));
    assert_dvec3_near(knt_node_precise_world_position(tree, nodes[0]), (knt_dvec3){-1e9 + 0.001, 3, 0.5}, 0);
    positions[0].x = NAN;
    assert_refused(KNT_INVALID_ARGUMENT, knt_tree_set_local_parts(tree, nodes, &parts, 1));
}

LARGE_WORLD_TEST(watchers_hear_of_a_new_origin) {
    knt_watcher *watcher = knt_watcher_create(tree);
    knt_node node = add_plain(tree, add_far(tree, 0, knt_quat_identity()));
    assert_ok(knt_watcher_add(watcher, node));
    assert_ok(knt_tree_set_origin(tree, far_away));
    assert_int_equal(knt_watcher_drain(watcher, &node, 1), 1);
    assert_ok(knt_tree_set_origin(tree, far_away));
    assert_int_equal(knt_watcher_drain(watcher, &node, 1), 0);
    assert_refused(KNT_INVALID_ARGUMENT, knt_tree_set_origin(tree, (knt_dvec3){0, INFINITY, 0}));
}

TEST(a_new_origin_does_not_disturb_interpolation) {
    knt_tree *tree = knt_tree_create(&(knt_tree_desc){.large_world = true, .interpolation = true});
    knt_node node = add_far(tree, 0.001, knt_quat_identity());
    knt_node station = add_far(tree, 5, turn_y(20));
    assert_ok(knt_tree_tick(tree));
    assert_ok(knt_node_set_precise_world_position(tree, node, beside(0.003, 0, 0)));
    assert_ok(knt_tree_set_origin(tree, far_away));
    assert_near(knt_node_interpolated_matrix(tree, node, 0.5f).m[12], 0.002, 1e-6);
    assert_ok(knt_node_set_parent(tree, node, station, KNT_KEEP_WORLD));
    assert_near(knt_node_interpolated_matrix(tree, node, 0.5f).m[12], 0.002, 1e-5);
    knt_tree_destroy(tree);
}

TEST(an_ordinary_tree_takes_precise_calls_at_float_precision) {
    knt_tree_desc desc = scene_desc(0);
    knt_tree *tree = knt_tree_create(&desc);
    knt_node node = add_plain(tree, add_at(tree, KNT_ROOT, (knt_vec3){1, 0, 0}));
    assert_ok(knt_node_set_precise_world_position(tree, node, (knt_dvec3){3, 0.1, 0}));
    assert_dvec3_near(knt_node_precise_local_position(tree, node), (knt_dvec3){2, 0.1f, 0}, 0);
    assert_dvec3_near(knt_tree_origin(tree), (knt_dvec3){0, 0, 0}, 0);
    assert_refused(KNT_UNSUPPORTED, knt_tree_set_origin(tree, far_away));
    knt_tree_destroy(tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_centimeter_survives_ten_thousand_kilometers),
        cmocka_unit_test(float_world_values_are_relative_to_the_origin),
        cmocka_unit_test(precise_positions_and_points_read_back_under_any_parent),
        cmocka_unit_test(writing_back_a_float_keeps_the_finer_digits),
        cmocka_unit_test(rearranging_keeps_the_precision),
        cmocka_unit_test(cloning_keeps_the_precision_whatever_the_origins),
        cmocka_unit_test(moving_and_aiming_keep_the_precision),
        cmocka_unit_test(a_node_cannot_look_at_its_own_rounded_position),
        cmocka_unit_test(relative_transforms_do_not_depend_on_the_origin),
        cmocka_unit_test(batches_and_2d_calls_take_precise_positions),
        cmocka_unit_test(watchers_hear_of_a_new_origin),
        cmocka_unit_test(a_new_origin_does_not_disturb_interpolation),
        cmocka_unit_test(an_ordinary_tree_takes_precise_calls_at_float_precision),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
