// Every call, given each kind of handle that is not a node's, and given no tree.
#include "scene.h"

static const knt_vec3 zero = {0, 0, 0};
static const knt_vec3 one = {1, 1, 1};
static const knt_vec2 two = {2, 2};

typedef void handle_check(knt_tree *tree, knt_node bad);

// A NULL tree has nothing to change and no callback to report to.
#define assert_no_such_node(call)                                                                            \
    (scene_before_call(tree), assert_status(call, KNT_INVALID_NODE),                                         \
     tree ? scene_after_call(tree, KNT_INVALID_NODE, #call, __FILE__, __LINE__) : (void)0)

static void with_each_bad_handle(knt_tree *tree, bool root_is_bad, handle_check *check) {
    knt_node dead = dead_node(tree);
    test_random random = {1};
    knt_node living = add_awkward(tree, KNT_ROOT, &random);
    check(tree, dead);
    check(tree, KNT_NO_NODE);
    check(tree, (knt_node){living.bits + 1});
    check(tree, (knt_node){living.bits + 0x3000000});
    check(NULL, living);
    if (root_is_bad)
        check(tree, KNT_ROOT);
}

static void check_local_setters(knt_tree *tree, knt_node bad) {
    knt_mat4 m = knt_mat4_identity();
    assert_no_such_node(knt_node_set_local_position(tree, bad, one));
    assert_no_such_node(knt_node_set_precise_local_position(tree, bad, (knt_dvec3){1, 1, 1}));
    assert_no_such_node(knt_node_set_local_rotation(tree, bad, turn_x(5)));
    assert_no_such_node(knt_node_set_local_euler(tree, bad, one));
    assert_no_such_node(knt_node_set_local_euler_ordered(tree, bad, one, KNT_EULER_XYZ));
    assert_no_such_node(knt_node_set_local_shear(tree, bad, one));
    assert_no_such_node(knt_node_set_local_scale(tree, bad, one));
    assert_no_such_node(knt_node_set_local_transform(tree, bad, knt_transform_identity()));
    assert_no_such_node(knt_node_set_local_matrix(tree, bad, m));
    assert_no_such_node(knt_node_local_matrix_inverse(tree, bad, &m));
    assert_no_such_node(knt_node_local_part_matrix_inverse(tree, bad, KNT_PART_SCALE, &m));
    assert_no_such_node(knt_tree_set_local_positions(tree, &bad, &one, 1));
    assert_no_such_node(knt_tree_set_local_rotations(tree, &bad, &(knt_quat){0, 0, 0, 1}, 1));
    assert_no_such_node(knt_tree_set_local_scales(tree, &bad, &one, 1));
    assert_no_such_node(knt_tree_set_local_parts(tree, &bad, &(knt_parts_desc){.scales = {&one, 0}}, 1));
}

static void check_world_calls(knt_tree *tree, knt_node bad) {
    knt_mat4 m = knt_mat4_identity();
    knt_vec3 v = one;
    knt_dvec3 precise = {1, 1, 1};
    assert_no_such_node(knt_node_set_world_position(tree, bad, v));
    assert_no_such_node(knt_node_set_precise_world_position(tree, bad, precise));
    assert_no_such_node(knt_node_set_world_rotation(tree, bad, turn_x(5)));
    assert_no_such_node(knt_node_set_world_euler(tree, bad, v));
    assert_no_such_node(knt_node_set_world_euler_ordered(tree, bad, v, KNT_EULER_XYZ));
    assert_no_such_node(knt_node_set_world_shear(tree, bad, v));
    assert_no_such_node(knt_node_set_world_scale(tree, bad, v));
    assert_no_such_node(knt_node_set_world_transform(tree, bad, knt_transform_identity()));
    assert_no_such_node(knt_node_set_world_matrix(tree, bad, m));
    assert_no_such_node(knt_node_world_to_local(tree, bad, &m));
    assert_no_such_node(knt_node_point_to_local(tree, bad, v, &v));
    assert_no_such_node(knt_node_vector_to_local(tree, bad, v, &v));
    assert_no_such_node(knt_node_direction_to_local(tree, bad, v, &v));
    assert_no_such_node(knt_node_precise_point_to_local(tree, bad, precise, &precise));
    assert_no_such_node(knt_tree_set_world_parts(tree, &bad, &(knt_parts_desc){.scales = {&v, 0}}, 1));
    assert_no_such_node(knt_tree_world_matrices(tree, &bad, 1, KNT_LAYOUT_ROWS_4X4, &m, 0));
}

static void check_edits(knt_tree *tree, knt_node bad) {
    assert_no_such_node(knt_node_destroy(tree, bad));
    assert_no_such_node(knt_node_dissolve(tree, bad, KNT_KEEP_LOCAL));
    assert_no_such_node(knt_node_set_parent(tree, bad, KNT_ROOT, KNT_KEEP_LOCAL));
    assert_no_such_node(knt_node_insert(tree, bad, KNT_ROOT, 0, KNT_KEEP_LOCAL));
    assert_no_such_node(knt_node_set_sibling_index(tree, bad, 0));
    assert_no_such_node(knt_node_clone(tree, bad, KNT_ROOT, KNT_KEEP_LOCAL, NULL, NULL));
    assert_no_such_node(knt_node_set_inheritance(tree, bad, 1, KNT_KEEP_LOCAL));
    assert_no_such_node(knt_node_set_user_data(tree, bad, 1));
    assert_no_such_node(knt_node_set_name(tree, bad, "x"));
}

static void check_motion(knt_tree *tree, knt_node bad) {
    knt_quat q = turn_x(5);
    knt_mat4 m;
    knt_transform parts;
    assert_no_such_node(knt_node_translate(tree, bad, one, KNT_SPACE_SELF));
    assert_no_such_node(knt_node_rotate(tree, bad, q, KNT_SPACE_WORLD));
    assert_no_such_node(knt_node_rotate_around(tree, bad, zero, one, 1));
    assert_no_such_node(knt_node_precise_rotate_around(tree, bad, (knt_dvec3){0, 0, 0}, one, 1));
    assert_no_such_node(knt_node_rotate_towards(tree, bad, q, 1));
    assert_no_such_node(knt_node_relative_matrix(tree, bad, KNT_ROOT, &m));
    assert_no_such_node(knt_node_relative_transform(tree, bad, KNT_ROOT, &parts));
    assert_no_such_node(knt_node_look_at(tree, bad, one, NULL));
    assert_no_such_node(knt_node_precise_look_at(tree, bad, (knt_dvec3){1, 1, 1}, NULL));
    assert_no_such_node(knt_node_look_along(tree, bad, one, NULL));
    assert_no_such_node(knt_node_look_rotation(tree, bad, one, NULL, &q));
}

static void check_2d_calls(knt_tree *tree, knt_node bad) {
    knt_mat3x2 m = knt_mat3x2_identity();
    knt_vec2 v = two;
    assert_no_such_node(knt_node2d_set_local_position(tree, bad, v));
    assert_no_such_node(knt_node2d_set_local_angle(tree, bad, 1));
    assert_no_such_node(knt_node2d_set_local_skew(tree, bad, 1));
    assert_no_such_node(knt_node2d_set_local_scale(tree, bad, v));
    assert_no_such_node(knt_node2d_set_local_transform(tree, bad, knt_transform2d_identity()));
    assert_no_such_node(knt_node2d_set_local_matrix(tree, bad, m));
    assert_no_such_node(knt_node2d_set_world_position(tree, bad, v));
    assert_no_such_node(knt_node2d_set_precise_world_position(tree, bad, (knt_dvec2){1, 1}));
    assert_no_such_node(knt_node2d_set_world_angle(tree, bad, 1));
    assert_no_such_node(knt_node2d_set_world_skew(tree, bad, 1));
    assert_no_such_node(knt_node2d_set_world_scale(tree, bad, v));
    assert_no_such_node(knt_node2d_set_world_transform(tree, bad, knt_transform2d_identity()));
    assert_no_such_node(knt_node2d_set_world_matrix(tree, bad, m));
    assert_no_such_node(knt_node2d_world_to_local(tree, bad, &m));
    assert_no_such_node(knt_node2d_point_to_local(tree, bad, v, &v));
    assert_no_such_node(knt_node2d_vector_to_local(tree, bad, v, &v));
    assert_no_such_node(knt_node2d_translate(tree, bad, v, KNT_SPACE_WORLD));
    assert_no_such_node(knt_node2d_rotate(tree, bad, 1));
    assert_no_such_node(knt_node2d_rotate_around(tree, bad, v, 1));
    assert_no_such_node(knt_node2d_look_at(tree, bad, v, v));
    assert_no_such_node(knt_node2d_set_layer(tree, bad, 1));
}

// Checks that the getters since the last call reported `count` bad handles between them.
static void assert_reports(const knt_tree *tree, size_t count) {
    assert_int_equal(books.errors, tree ? count : 0);
    books.errors = 0;
}

static void check_vector_getters(knt_tree *tree, knt_node bad) {
    static const struct {
        knt_vec3 (*get)(knt_tree *, knt_node);
        knt_vec3 identity;
    } spatial[] = {{knt_node_local_position, {0, 0, 0}}, {knt_node_local_euler, {0, 0, 0}},
                   {knt_node_local_shear, {0, 0, 0}},    {knt_node_local_scale, {1, 1, 1}},
                   {knt_node_world_position, {0, 0, 0}}, {knt_node_world_euler, {0, 0, 0}},
                   {knt_node_world_shear, {0, 0, 0}},    {knt_node_world_scale, {1, 1, 1}},
                   {knt_node_scale_product, {1, 1, 1}},  {knt_node_forward, {0, 0, 1}},
                   {knt_node_right, {-1, 0, 0}},         {knt_node_up, {0, 1, 0}}};
    static const struct {
        knt_vec2 (*get)(knt_tree *, knt_node);
        knt_vec2 identity;
    } plane[] = {{knt_node2d_local_position, {0, 0}}, {knt_node2d_local_scale, {1, 1}},
                 {knt_node2d_world_position, {0, 0}}, {knt_node2d_world_scale, {1, 1}},
                 {knt_node2d_x_axis, {1, 0}},         {knt_node2d_y_axis, {0, 1}}};
    for (size_t i = 0; i < COUNT_OF(spatial); i++)
        assert_vec3_near(spatial[i].get(tree, bad), spatial[i].identity, 0);
    for (size_t i = 0; i < COUNT_OF(plane); i++)
        assert_vec2_near(plane[i].get(tree, bad), plane[i].identity, 0);
    assert_reports(tree, COUNT_OF(spatial) + COUNT_OF(plane));
    assert_vec3_near(knt_node_local_euler_ordered(tree, bad, KNT_EULER_XYZ), zero, 0);
    assert_vec3_near(knt_node_world_euler_ordered(tree, bad, KNT_EULER_XYZ), zero, 0);
    assert_vec3_near(knt_node_point_to_world(tree, bad, one), one, 0);
    assert_vec3_near(knt_node_vector_to_world(tree, bad, one), one, 0);
    assert_vec3_near(knt_node_direction_to_world(tree, bad, one), one, 0);
    assert_vec2_near(knt_node2d_point_to_world(tree, bad, two), two, 0);
    assert_vec2_near(knt_node2d_vector_to_world(tree, bad, two), two, 0);
    assert_dvec3_near(knt_node_precise_local_position(tree, bad), (knt_dvec3){0, 0, 0}, 0);
    assert_dvec3_near(knt_node_precise_world_position(tree, bad), (knt_dvec3){0, 0, 0}, 0);
    assert_dvec3_near(knt_node_precise_point_to_world(tree, bad, (knt_dvec3){1, 2, 3}), (knt_dvec3){1, 2, 3},
                      0);
    assert_near(knt_node2d_precise_world_position(tree, bad).x, 0, 0);
    assert_reports(tree, 11);
}

static void check_transform_getters(knt_tree *tree, knt_node bad) {
    const knt_mat4 matrices[] = {
        knt_node_local_matrix(tree, bad),
        knt_node_local_part_matrix(tree, bad, KNT_PART_SCALE),
        knt_node_local_to_world(tree, bad),
        knt_node_interpolated_matrix(tree, bad, 0.5f),
        knt_mat4_rotation(knt_node_local_rotation(tree, bad)),
        knt_mat4_rotation(knt_node_world_rotation(tree, bad)),
        knt_mat4_rotation(knt_node_rotation_product(tree, bad)),
        knt_transform_to_mat4(knt_node_local_transform(tree, bad)),
        knt_transform_to_mat4(knt_node_world_transform(tree, bad)),
        knt_mat3x2_to_mat4(knt_node2d_local_matrix(tree, bad)),
        knt_mat3x2_to_mat4(knt_node2d_local_to_world(tree, bad)),
        knt_mat3x2_to_mat4(knt_transform2d_to_mat3x2(knt_node2d_local_transform(tree, bad))),
        knt_mat3x2_to_mat4(knt_transform2d_to_mat3x2(knt_node2d_world_transform(tree, bad))),
    };
    for (size_t i = 0; i < COUNT_OF(matrices); i++)
        assert_mat4_near(matrices[i], knt_mat4_identity(), 0);
    assert_reports(tree, COUNT_OF(matrices));
    const float numbers[] = {knt_node2d_local_angle(tree, bad), knt_node2d_local_skew(tree, bad),
                             knt_node2d_world_angle(tree, bad), knt_node2d_world_skew(tree, bad)};
    assert_floats_near(numbers, (const float[4]){0}, 4, 0);
    assert_reports(tree, 4);
}

static void assert_all_zero(const knt_tree *tree, const uint64_t *results, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_int_equal(results[i], 0);
    assert_reports(tree, count);
}

static void check_node_getters(knt_tree *tree, knt_node bad) {
    assert_false(knt_node_is_valid(tree, bad));
    const uint64_t results[] = {
        knt_node_parent(tree, bad).bits,           knt_node_next_sibling(tree, bad).bits,
        knt_node_previous_sibling(tree, bad).bits, knt_node_root(tree, bad).bits,
        knt_node_sibling_index(tree, bad),         knt_node_depth(tree, bad),
        knt_node_is_ancestor(tree, KNT_ROOT, bad), knt_node_user_data(tree, bad),
        (uint64_t)knt_node_name(tree, bad)[0],     knt_node_inheritance(tree, bad),
        knt_node_has_euler(tree, bad, NULL),       knt_node_is_mirrored(tree, bad),
        (uint64_t)knt_node2d_layer(tree, bad),     knt_node_path(tree, bad, KNT_ROOT, NULL, 0),
    };
    assert_all_zero(tree, results, COUNT_OF(results));
}

static void check_as_a_parent(knt_tree *tree, knt_node bad) {
    knt_node good = knt_node_first_child(tree, KNT_ROOT);
    const uint64_t results[] = {
        knt_node_create(tree, bad).bits,
        knt_node_first_child(tree, bad).bits,
        knt_node_last_child(tree, bad).bits,
        knt_node_child(tree, bad, 0).bits,
        knt_node_child_count(tree, bad),
        knt_node_descendant_count(tree, bad),
        knt_node_next(tree, bad, KNT_ROOT).bits,
        knt_node_next(tree, good, bad).bits,
        knt_node_skip(tree, bad, KNT_ROOT).bits,
        knt_node_is_ancestor(tree, bad, good),
        knt_node_common_ancestor(tree, bad, good).bits,
        knt_node_common_ancestor(tree, good, bad).bits,
        knt_node_find(tree, bad, "x").bits,
        knt_node_find_next(tree, bad, KNT_ROOT, "x").bits,
        knt_node_find_next(tree, good, bad, "x").bits,
        knt_node_find_child(tree, bad, "x").bits,
        knt_node_find_path(tree, bad, "/").bits,
        knt_node_path(tree, good, bad, NULL, 0),
        knt_node_dump(tree, bad, NULL, 0),
    };
    assert_all_zero(tree, results, COUNT_OF(results));
    knt_mat4 m;
    assert_no_such_node(knt_node_set_parent(tree, good, bad, KNT_KEEP_LOCAL));
    assert_no_such_node(knt_node_insert(tree, good, bad, 0, KNT_KEEP_WORLD));
    assert_no_such_node(knt_node_clone(tree, good, bad, KNT_KEEP_LOCAL, NULL, NULL));
    assert_no_such_node(knt_node_relative_matrix(tree, good, bad, &m));
    books.errors = 0;
}

TREE_TEST(calls_with_a_status_refuse_a_bad_handle) {
    handle_check *checks[] = {check_local_setters, check_world_calls, check_edits, check_motion,
                              check_2d_calls};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        with_each_bad_handle(tree, true, checks[i]);
}

TREE_TEST(getters_report_a_bad_handle_and_give_the_identitys_value) {
    handle_check *checks[] = {check_vector_getters, check_transform_getters, check_node_getters};
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        with_each_bad_handle(tree, true, checks[i]);
}

TREE_TEST(a_bad_handle_is_no_parent) {
    with_each_bad_handle(tree, false, check_as_a_parent);
}

TEST(calls_on_a_whole_tree_refuse_null) {
    assert_status(knt_tree_update(NULL), KNT_INVALID_NODE);
    assert_status(knt_tree_optimize(NULL), KNT_INVALID_NODE);
    assert_status(knt_tree_reserve(NULL, 1), KNT_INVALID_NODE);
    assert_status(knt_tree_tick(NULL), KNT_INVALID_NODE);
    assert_status(knt_tree_set_origin(NULL, (knt_dvec3){0, 0, 0}), KNT_INVALID_NODE);
    assert_dvec3_near(knt_tree_origin(NULL), (knt_dvec3){0, 0, 0}, 0);
    assert_int_equal(knt_tree_node_count(NULL), 0);
    assert_int_equal(knt_tree_index_limit(NULL), 0);
    assert_int_equal(knt_tree_computed_count(NULL), 0);
    assert_int_equal(knt_tree_isa(NULL), KNT_ISA_BEST);
    assert_no_node(knt_node_create(NULL, KNT_ROOT));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(calls_with_a_status_refuse_a_bad_handle),
        cmocka_unit_test(getters_report_a_bad_handle_and_give_the_identitys_value),
        cmocka_unit_test(a_bad_handle_is_no_parent),
        cmocka_unit_test(calls_on_a_whole_tree_refuse_null),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
