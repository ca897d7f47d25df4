#include "rig.h"

enum {
    JOINTS = 40,
    USED = 35
};

static knt_skin *new_skin(const knt_skeleton *skeleton, knt_skin_desc desc) {
    knt_skin *skin = NULL;
    assert_ok(knt_skin_create(skeleton, &desc, &skin));
    return skin;
}

// Where a vertex goes that is bound, with no inverse bind matrix, to a top-level joint at `joint`. The node
// that holds the mesh is at (0, 1, 0) under a parent at (1, 0, 0).
static knt_vec3 skinned_vertex(knt_vec3 joint, knt_vec3 vertex) {
    const knt_transform rest[] = {placed_at(Y_AXIS), placed_at(X_AXIS), placed_at(joint)};
    knt_skeleton *skeleton = NULL;
    assert_ok(knt_skeleton_create(
        &(knt_skeleton_desc){
            .joint_count = 3, .parents = (const uint32_t[]){1, KNT_NO_JOINT, KNT_NO_JOINT}, .rest = rest},
        &skeleton));
    knt_skin *skin = new_skin(skeleton, (knt_skin_desc){.joints = &(uint32_t){2}, .joint_count = 1});
    knt_tree *tree = knt_tree_create(NULL);
    knt_node nodes[3];
    assert_ok(knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes));
    knt_mat4 palette;
    assert_ok(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_COLUMNS_4X4, &palette));
    knt_mesh *mesh = NULL;
    assert_ok(knt_mesh_create(&(knt_mesh_desc){.vertex_count = 1,
                                               .positions = &vertex,
                                               .influence_count = 1,
                                               .joints = &(uint32_t){0},
                                               .weights = &(float){1}},
                              &mesh));
    assert_ok(knt_mesh_deform(mesh, &(knt_deform_desc){.palette = &palette, .palette_count = 1},
                              &(knt_vertex_buffers){.positions = &vertex}));
    knt_mesh_destroy(mesh);
    knt_tree_destroy(tree);
    knt_skin_destroy(skin);
    knt_skeleton_destroy(skeleton);
    return vertex;
}

TEST(with_no_inverse_binds_a_vertex_is_in_its_joints_space) {
    assert_vec3_near(skinned_vertex((knt_vec3){0, 2, 0}, X_AXIS), (knt_vec3){1, 2, 0}, 0);
}

TEST(the_node_that_holds_a_skinned_mesh_does_not_move_it) {
    assert_vec3_near(skinned_vertex((knt_vec3){0, 0, 0}, (knt_vec3){0, 0, 0}), (knt_vec3){0, 0, 0}, 0);
}

TEST(a_palette_is_world_times_inverse_bind_in_every_layout_and_instruction_set) {
    knt_skeleton *skeleton = random_skeleton(1, JOINTS, (knt_skeleton_desc){0});
    test_random random = {2};
    uint32_t joints[USED];
    knt_mat4 binds[USED];
    for (size_t i = 0; i < USED; i++) {
        joints[i] = test_random_below(&random, JOINTS);
        binds[i] = knt_transform_to_mat4(random_transform(&random));
    }
    knt_skin *skin =
        new_skin(skeleton, (knt_skin_desc){.joints = joints, .joint_count = USED, .inverse_binds = binds});
    assert_int_equal(knt_skin_joint_count(skin), USED);
    knt_mat4 first[USED];
    for (knt_isa isa = 0; next_isa(&isa);) {
        knt_tree *tree = knt_tree_create(&(knt_tree_desc){.isa = isa});
        knt_node nodes[JOINTS];
        assert_ok(knt_skeleton_instantiate(skeleton, tree, KNT_ROOT, nodes));
        knt_mat4 columns[USED];
        knt_mat4 rows[USED];
        float three_rows[USED][12];
        assert_ok(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_COLUMNS_4X4,
                                   isa == KNT_ISA_SCALAR ? first : columns));
        assert_ok(knt_tree_update(tree));
        assert_ok(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_ROWS_4X4, rows));
        assert_ok(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_ROWS_3X4, three_rows));
        assert_memory_equal(isa == KNT_ISA_SCALAR ? first : columns, first, sizeof first);
        for (uint32_t i = 0; i < USED; i++) {
            assert_int_equal(knt_skin_joint(skin, i), joints[i]);
            assert_mat4_near(knt_skin_inverse_bind(skin, i), binds[i], 0);
            assert_mat4_near(first[i],
                             knt_mat4_mul(knt_node_local_to_world(tree, nodes[joints[i]]), binds[i]), 2e-6);
            assert_mat4_near(rows[i], knt_mat4_transpose(first[i]), 0);
            assert_memory_equal(three_rows[i], &rows[i], sizeof three_rows[i]);
        }
        knt_tree_destroy(tree);
    }
    knt_skin_destroy(skin);
    knt_skeleton_destroy(skeleton);
}

TEST(a_skin_bound_at_rest_moves_a_resting_mesh_with_the_model_alone) {
    knt_skeleton *skeleton = random_skeleton(3, JOINTS, (knt_skeleton_desc){0});
    knt_skin *skin = new_skin(skeleton, (knt_skin_desc){.joint_count = JOINTS, .bind_at_rest = true});
    knt_tree *tree = knt_tree_create(NULL);
    knt_node nodes[JOINTS];
    assert_ok(knt_skeleton_instantiate(skeleton, tree, node_at(tree, KNT_ROOT, placed_at(Y_AXIS)), nodes));
    knt_mat4 palette[JOINTS];
    assert_ok(knt_node_destroy(tree, nodes[JOINTS - 1]));
    assert_status(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_COLUMNS_4X4, palette), KNT_INVALID_NODE);
    for (size_t i = 0; i + 1 < JOINTS; i++)
        assert_mat4_near(palette[i], knt_mat4_translation(Y_AXIS), 5e-6);
    assert_mat4_near(palette[JOINTS - 1], knt_skin_inverse_bind(skin, JOINTS - 1), 0);

    assert_status(knt_skin_palette(NULL, tree, nodes, KNT_LAYOUT_ROWS_3X4, palette), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_palette(skin, tree, NULL, KNT_LAYOUT_ROWS_3X4, palette), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_palette(skin, tree, nodes, (knt_layout)3, palette), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_palette(skin, tree, nodes, KNT_LAYOUT_ROWS_3X4, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_palette(skin, NULL, nodes, KNT_LAYOUT_ROWS_3X4, palette), KNT_INVALID_NODE);
    knt_tree_destroy(tree);
    knt_skin_destroy(skin);
    knt_skeleton_destroy(skeleton);
}

TEST(a_bad_description_is_refused) {
    knt_transform flat = knt_transform_identity();
    flat.scale.y = 0;
    knt_skeleton *skeleton = NULL;
    assert_ok(knt_skeleton_create(&(knt_skeleton_desc){.joint_count = 1, .rest = &flat}, &skeleton));
    const knt_skin_desc descs[] = {
        {.joint_count = 2},
        {.joints = &(uint32_t){1}, .joint_count = 1},
        {.joint_count = 1, .inverse_binds = &(knt_mat4){{NAN}}},
        {.joint_count = 1, .inverse_binds = &(knt_mat4){{0}}, .bind_at_rest = true},
        {.allocator.release = test_heap_allocator(NULL).release}};
    knt_skin *skin = NULL;
    for (size_t i = 0; i < COUNT_OF(descs); i++)
        assert_status(knt_skin_create(skeleton, &descs[i], &skin), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_create(skeleton, &(knt_skin_desc){.joint_count = 1, .bind_at_rest = true}, &skin),
                  KNT_SINGULAR);
    assert_status(knt_skin_create(NULL, &(knt_skin_desc){0}, &skin), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_create(skeleton, NULL, &skin), KNT_INVALID_ARGUMENT);
    assert_status(knt_skin_create(skeleton, &(knt_skin_desc){0}, NULL), KNT_INVALID_ARGUMENT);
    assert_int_equal(knt_skin_joint(skin, 0), KNT_NO_JOINT);
    assert_mat4_near(knt_skin_inverse_bind(skin, 0), knt_mat4_identity(), 0);
    knt_skeleton_destroy(skeleton);
}

static knt_status create_skin(void *heap) {
    knt_skeleton *skeleton = flat_skeleton(3, 0);
    knt_skin *skin = NULL;
    knt_status status = knt_skin_create(
        skeleton,
        &(knt_skin_desc){.joint_count = 3, .bind_at_rest = true, .allocator = test_heap_allocator(heap)},
        &skin);
    knt_skin_destroy(skin);
    knt_skeleton_destroy(skeleton);
    return status;
}

TEST(a_refused_allocation_leaks_no_skin) {
    test_heap heap = {0};
    fail_each_allocation(&heap, create_skin, &heap);
    assert_int_equal(heap.live_blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_inverse_binds_a_vertex_is_in_its_joints_space),
        cmocka_unit_test(the_node_that_holds_a_skinned_mesh_does_not_move_it),
        cmocka_unit_test(a_palette_is_world_times_inverse_bind_in_every_layout_and_instruction_set),
        cmocka_unit_test(a_skin_bound_at_rest_moves_a_resting_mesh_with_the_model_alone),
        cmocka_unit_test(a_bad_description_is_refused),
        cmocka_unit_test(a_refused_allocation_leaks_no_skin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
