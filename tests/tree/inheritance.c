#include "scene.h"

static const knt_vec3 zero = {0, 0, 0};
static const knt_vec3 one = {1, 1, 1};

static knt_node add_heir(knt_tree *tree, knt_node parent, unsigned ignored) {
    knt_node node = add_at(tree, parent, (knt_vec3){1, 0, 0});
    assert_ok(knt_node_set_inheritance(tree, node, ignored, KNT_KEEP_LOCAL));
    assert_int_equal(knt_node_inheritance(tree, node), ignored);
    return node;
}

// The documented rule, in public maths.
static knt_mat4 world_by_the_rule(knt_transform parent, unsigned ignored, knt_mat4 local) {
    knt_vec3 position = knt_mat4_position(local);
    if (!(ignored & KNT_IGNORE_POSITION))
        position = knt_mat4_transform_point(knt_transform_to_mat4(parent), position);
    knt_vec3 signs = {copysignf(1, parent.scale.x), copysignf(1, parent.scale.y),
                      copysignf(1, parent.scale.z)};
    knt_vec3 size = ignored & KNT_IGNORE_SCALE ? one : knt_vec3_mul(parent.scale, signs);
    knt_transform taken = {zero, ignored & KNT_IGNORE_ROTATION ? knt_quat_identity() : parent.rotation,
                           ignored & KNT_IGNORE_SCALE ? zero : parent.shear,
                           ignored & KNT_IGNORE_MIRROR ? size : knt_vec3_mul(size, signs)};
    knt_mat4 axes = knt_mat4_mul(knt_transform_to_mat4(taken), local);
    return knt_mat4_from_axes(knt_mat4_x_axis(axes), knt_mat4_y_axis(axes), knt_mat4_z_axis(axes), position);
}

TREE_TEST(a_child_that_ignores_rotation_still_orbits) {
    knt_node node =
        add_heir(tree, add_node(tree, KNT_ROOT, (knt_vec3){10, 0, 0}, turn_z(90), (knt_vec3){2, 2, 2}),
                 KNT_IGNORE_ROTATION);
    assert_transform_near(knt_node_world_transform(tree, node),
                          (knt_transform){{10, 2, 0}, knt_quat_identity(), zero, {2, 2, 2}}, 1e-5);
    assert_quat_near(knt_node_rotation_product(tree, node), knt_quat_identity(), 0);
}

TREE_TEST(scale_and_mirror_are_ignored_separately) {
    knt_node parent = add_scaled(tree, KNT_ROOT, (knt_vec3){-2, 2, 2});
    knt_node own_size = add_heir(tree, parent, KNT_IGNORE_SCALE);
    knt_node unflipped = add_heir(tree, parent, KNT_IGNORE_MIRROR);
    assert_vec3_near(knt_node_point_to_world(tree, own_size, (knt_vec3){1, 0, 0}), (knt_vec3){-3, 0, 0}, 0);
    assert_vec3_near(knt_node_scale_product(tree, own_size), (knt_vec3){-1, 1, 1}, 0);
    assert_true(knt_node_is_mirrored(tree, own_size));
    assert_vec3_near(knt_node_point_to_world(tree, unflipped, (knt_vec3){1, 0, 0}), zero, 0);
    assert_vec3_near(knt_node_scale_product(tree, unflipped), (knt_vec3){2, 2, 2}, 0);
    assert_false(knt_node_is_mirrored(tree, unflipped));
}

TREE_TEST(every_mix_of_flags_follows_the_rule_as_the_parent_moves) {
    test_random random = {1};
    for (unsigned round = 0; round < 160; round++) {
        knt_node node = add_awkward_heir(tree, round, &random);
        assert_ok(knt_tree_update(tree));
        assert_ok(knt_node_set_local_rotation(tree, knt_node_root(tree, node), test_random_quat(&random)));
        if (round / 16 % 2)
            assert_ok(knt_tree_update(tree));
        knt_mat4 world = knt_node_local_to_world(tree, node);
        knt_transform parent = knt_node_world_transform(tree, knt_node_parent(tree, node));
        assert_mat4_near(world, world_by_the_rule(parent, round % 16, knt_node_local_matrix(tree, node)),
                         2e-5);
    }
}

TREE_TEST(changing_the_flags_can_keep_the_world_matrix) {
    test_random random = {2};
    for (unsigned round = 0; round < 256; round++) {
        knt_node node = add_awkward_heir(tree, round, &random);
        knt_mat4 world = knt_node_local_to_world(tree, node);
        assert_ok(knt_node_set_inheritance(tree, node, round / 16, KNT_KEEP_WORLD));
        assert_mat4_near(knt_node_local_to_world(tree, node), world, 2e-5);
    }
}

TREE_TEST(a_child_that_ignores_scale_outlives_its_parents_collapse) {
    knt_node node = add_heir(tree, add_node(tree, KNT_ROOT, one, turn_y(90), zero), KNT_IGNORE_SCALE);
    assert_transform_near(knt_node_world_transform(tree, node), (knt_transform){one, turn_y(90), zero, one},
                          1e-6);
    assert_ok(knt_node_set_world_rotation(tree, node, turn_y(100)));
    assert_quat_near(knt_node_local_rotation(tree, node), turn_y(10), 1e-6);
    assert_refused(KNT_SINGULAR, knt_node_set_world_position(tree, node, zero));
    assert_ok(knt_node_set_inheritance(tree, node, KNT_IGNORE_POSITION, KNT_KEEP_LOCAL));
    assert_ok(knt_node_set_world_position(tree, node, (knt_vec3){4, 5, 6}));
    assert_vec3_near(knt_node_local_position(tree, node), (knt_vec3){4, 5, 6}, 0);
}

TREE_TEST(a_child_that_ignores_scale_turns_with_a_parent_that_has_none) {
    knt_node parent = add_scaled(tree, KNT_ROOT, zero);
    knt_node node = add_heir(tree, parent, KNT_IGNORE_SCALE);
    assert_ok(knt_tree_update(tree));
    assert_ok(knt_node_set_local_rotation(tree, parent, turn_x(40)));
    assert_ok(knt_tree_update(tree));
    assert_mat4_near(knt_node_local_to_world(tree, node), knt_mat4_rotation(turn_x(40)), 1e-6);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_child_that_ignores_rotation_still_orbits),
        cmocka_unit_test(scale_and_mirror_are_ignored_separately),
        cmocka_unit_test(every_mix_of_flags_follows_the_rule_as_the_parent_moves),
        cmocka_unit_test(changing_the_flags_can_keep_the_world_matrix),
        cmocka_unit_test(a_child_that_ignores_scale_outlives_its_parents_collapse),
        cmocka_unit_test(a_child_that_ignores_scale_turns_with_a_parent_that_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
