// Every call, given NaN, infinity, the zero quaternion, an unknown enumerator or no output.
#include "scene.h"

#define assert_invalid(call)                                                                                 \
    (scene_before_call(tree), assert_status(call, KNT_INVALID_ARGUMENT),                                     \
     scene_after_call(tree, KNT_INVALID_ARGUMENT, #call, __FILE__, __LINE__))

static const knt_vec3 one = {1, 1, 1};
static const float poisons[] = {NAN, INFINITY, -INFINITY};

static knt_node add_subject(knt_tree *tree) {
    knt_node node = add_at(tree, add_turned(tree, KNT_ROOT, turn_z(30)), (knt_vec3){1, 2, 0});
    assert_ok(knt_node_set_local_euler(tree, node, (knt_vec3){0, 0, 9}));
    return node;
}

static void check_transform(knt_tree *tree, knt_node node, knt_transform bad) {
    assert_invalid(knt_node_set_local_transform(tree, node, bad));
    assert_invalid(knt_node_set_world_transform(tree, node, bad));
}

static void check_matrix(knt_tree *tree, knt_node node, knt_mat4 bad) {
    assert_invalid(knt_node_set_local_matrix(tree, node, bad));
    assert_invalid(knt_node_set_world_matrix(tree, node, bad));
}

static void check_vector(knt_tree *tree, knt_node node, knt_vec3 bad) {
    knt_dvec3 precise = {bad.x, bad.y, bad.z};
    knt_quat q = knt_quat_identity();
    assert_invalid(knt_node_set_local_position(tree, node, bad));
    assert_invalid(knt_node_set_world_position(tree, node, bad));
    assert_invalid(knt_node_set_precise_local_position(tree, node, precise));
    assert_invalid(knt_node_set_precise_world_position(tree, node, precise));
    assert_invalid(knt_node_set_local_euler(tree, node, bad));
    assert_invalid(knt_node_set_world_euler(tree, node, bad));
    assert_invalid(knt_node_set_local_shear(tree, node, bad));
    assert_invalid(knt_node_set_world_shear(tree, node, bad));
    assert_invalid(knt_node_set_local_scale(tree, node, bad));
    assert_invalid(knt_node_set_world_scale(tree, node, bad));
    assert_invalid(knt_node_translate(tree, node, bad, KNT_SPACE_SELF));
    assert_invalid(knt_node_rotate_around(tree, node, bad, one, 1));
    assert_invalid(knt_node_rotate_around(tree, node, one, bad, 1));
    assert_invalid(knt_node_precise_rotate_around(tree, node, precise, one, 1));
    assert_invalid(knt_node_look_at(tree, node, bad, NULL));
    assert_invalid(knt_node_precise_look_at(tree, node, precise, NULL));
    assert_invalid(knt_node_look_along(tree, node, bad, NULL));
    assert_invalid(knt_node_look_rotation(tree, node, bad, NULL, &q));
    check_transform(tree, node, (knt_transform){bad, q, one, one});
    check_transform(tree, node, (knt_transform){one, q, bad, one});
    check_transform(tree, node, (knt_transform){one, q, one, bad});
    check_matrix(tree, node, knt_mat4_translation(bad));
    check_matrix(tree, node, knt_mat4_scaling(bad));
}

static void check_rotation(knt_tree *tree, knt_node node, knt_quat bad) {
    assert_invalid(knt_node_set_local_rotation(tree, node, bad));
    assert_invalid(knt_node_set_world_rotation(tree, node, bad));
    assert_invalid(knt_node_rotate(tree, node, bad, KNT_SPACE_SELF));
    assert_invalid(knt_node_rotate_towards(tree, node, bad, 1));
    check_transform(tree, node, (knt_transform){one, bad, one, one});
}

static void check_in_the_plane(knt_tree *tree, knt_node node, float bad) {
    knt_vec2 good = {5, 5};
    knt_vec2 spoiled = {1, bad};
    assert_invalid(knt_node2d_set_local_position(tree, node, spoiled));
    assert_invalid(knt_node2d_set_world_position(tree, node, spoiled));
    assert_invalid(knt_node2d_set_precise_world_position(tree, node, (knt_dvec2){bad, 1}));
    assert_invalid(knt_node2d_set_local_angle(tree, node, bad));
    assert_invalid(knt_node2d_set_world_angle(tree, node, bad));
    assert_invalid(knt_node2d_set_local_skew(tree, node, bad));
    assert_invalid(knt_node2d_set_world_skew(tree, node, bad));
    assert_invalid(knt_node2d_set_local_scale(tree, node, spoiled));
    assert_invalid(knt_node2d_set_world_scale(tree, node, spoiled));
    const knt_transform2d parts[] = {
        {spoiled, 1, 1, good}, {good, bad, 1, good}, {good, 1, bad, good}, {good, 1, 1, spoiled}};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        assert_invalid(knt_node2d_set_local_transform(tree, node, parts[i]));
        assert_invalid(knt_node2d_set_world_transform(tree, node, parts[i]));
        assert_invalid(knt_node2d_set_local_matrix(tree, node, knt_transform2d_to_mat3x2(parts[i])));
        assert_invalid(knt_node2d_set_world_matrix(tree, node, knt_transform2d_to_mat3x2(parts[i])));
    }
    assert_invalid(knt_node2d_translate(tree, node, spoiled, KNT_SPACE_PARENT));
    assert_invalid(knt_node2d_rotate(tree, node, bad));
    assert_invalid(knt_node2d_rotate_around(tree, node, good, bad));
    assert_invalid(knt_node2d_look_at(tree, node, spoiled, good));
    assert_invalid(knt_node2d_look_at(tree, node, good, spoiled));
}

TREE_TEST(nan_and_infinity_are_refused_in_every_component) {
    knt_node node = add_subject(tree);
    for (size_t i = 0; i < COUNT_OF(poisons); i++) {
        float bad = poisons[i];
        check_vector(tree, node, (knt_vec3){bad, 1, 1});
        check_vector(tree, node, (knt_vec3){1, bad, 1});
        check_vector(tree, node, (knt_vec3){1, 1, bad});
        check_rotation(tree, node, (knt_quat){bad, 0, 0, 1});
        check_rotation(tree, node, (knt_quat){0, 1, 0, bad});
        check_in_the_plane(tree, node, bad);
    }
}

TREE_TEST(the_zero_quaternion_is_refused) {
    check_rotation(tree, add_subject(tree), (knt_quat){0, 0, 0, 0});
}

TREE_TEST(a_precise_position_beyond_floats_is_refused) {
    knt_node node = add_subject(tree);
    assert_invalid(knt_node_set_precise_local_position(tree, node, (knt_dvec3){1e300, 0, 0}));
    assert_invalid(knt_node_precise_look_at(tree, node, (knt_dvec3){1e300, 0, 0}, NULL));
}

TREE_TEST(a_matrix_must_be_affine_with_no_parallel_axes) {
    knt_node node = add_subject(tree);
    knt_mat4 m;
    assert_ok(knt_mat4_perspective(1, 1, 1, 9, KNT_DEPTH_ZERO_TO_ONE, &m));
    check_matrix(tree, node, m);
    m = knt_mat4_from_axes(one, (knt_vec3){0, 1, 0}, one, one);
    assert_refused(KNT_SINGULAR, knt_node_set_local_matrix(tree, node, m));
    assert_refused(KNT_SINGULAR, knt_node_set_world_matrix(tree, node, m));
}

TREE_TEST(unknown_enumerators_and_flags_are_refused) {
    knt_node node = add_subject(tree);
    knt_keep keep = (knt_keep)2;
    knt_euler_order order = (knt_euler_order)6;
    knt_mat4 m;
    assert_invalid(knt_node_set_parent(tree, node, KNT_ROOT, keep));
    assert_invalid(knt_node_insert(tree, node, KNT_ROOT, 0, keep));
    assert_invalid(knt_node_dissolve(tree, node, keep));
    assert_invalid(knt_node_clone(tree, node, KNT_ROOT, keep, NULL, NULL));
    assert_invalid(knt_node_set_inheritance(tree, node, 1, keep));
    assert_invalid(knt_node_set_inheritance(tree, node, 16, KNT_KEEP_LOCAL));
    assert_invalid(knt_node_set_local_euler_ordered(tree, node, one, order));
    assert_invalid(knt_node_set_world_euler_ordered(tree, node, one, order));
    assert_invalid(knt_node_local_part_matrix_inverse(tree, node, 16, &m));
}

TREE_TEST(a_missing_output_is_refused) {
    knt_node node = add_subject(tree);
    assert_invalid(knt_node_local_matrix_inverse(tree, node, NULL));
    assert_invalid(knt_node_world_to_local(tree, node, NULL));
    assert_invalid(knt_node_point_to_local(tree, node, one, NULL));
    assert_invalid(knt_node_vector_to_local(tree, node, one, NULL));
    assert_invalid(knt_node_direction_to_local(tree, node, one, NULL));
    assert_invalid(knt_node_precise_point_to_local(tree, node, (knt_dvec3){1, 1, 1}, NULL));
    assert_invalid(knt_node_relative_matrix(tree, node, KNT_ROOT, NULL));
    assert_invalid(knt_node_relative_transform(tree, node, KNT_ROOT, NULL));
    assert_invalid(knt_node_look_rotation(tree, node, one, NULL, NULL));
    assert_invalid(knt_node2d_world_to_local(tree, node, NULL));
    assert_invalid(knt_node2d_point_to_local(tree, node, (knt_vec2){1, 1}, NULL));
    assert_invalid(knt_node2d_vector_to_local(tree, node, (knt_vec2){1, 1}, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nan_and_infinity_are_refused_in_every_component),
        cmocka_unit_test(the_zero_quaternion_is_refused),
        cmocka_unit_test(a_precise_position_beyond_floats_is_refused),
        cmocka_unit_test(a_matrix_must_be_affine_with_no_parallel_axes),
        cmocka_unit_test(unknown_enumerators_and_flags_are_refused),
        cmocka_unit_test(a_missing_output_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
