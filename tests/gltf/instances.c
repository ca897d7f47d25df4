// Instantiating an asset, and the arguments of the calls that take an instance.
#include <math.h>

#include "fixture.h"

TEST(one_asset_makes_independent_instances_that_outlive_it) {
    knt_gltf *asset = test_load(test_specimen_members("character"));
    knt_tree *tree = knt_tree_create(NULL);
    knt_node stand = knt_node_create(tree, KNT_ROOT);
    assert_ok(knt_node_set_local_position(tree, stand, (knt_vec3){10, 0, 0}));
    knt_node first[3];
    knt_node second[3];
    assert_ok(knt_gltf_instantiate(asset, tree, KNT_ROOT, NULL, first));
    assert_ok(knt_gltf_instantiate(asset, tree, stand, NULL, second));
    assert_ok(knt_gltf_pose(asset, knt_gltf_find_clip(asset, "hop"), 2, tree, second, NULL));
    knt_gltf_destroy(asset);
    assert_vec3_near(knt_node_world_position(tree, first[2]), (knt_vec3){0, 1, 0}, 1e-6);
    assert_vec3_near(knt_node_world_position(tree, second[2]), (knt_vec3){10, 2, 0}, 1e-6);
    assert_string_equal(knt_node_name(tree, second[2]), "knee");
    knt_tree_destroy(tree);
}

TEST(siblings_keep_the_files_order_with_the_default_scene_first) {
    test_scene scene = test_open(test_load(test_specimen_members("hierarchy")));
    static const uint32_t order[] = {3, 0, 2, 1, 4};
    knt_node node = KNT_ROOT;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        node = knt_node_next(scene.tree, node, KNT_ROOT);
        assert_true(knt_node_equal(node, scene.nodes[order[i]]));
    }
    test_close(&scene);
}

TEST(a_scene_makes_only_its_own_nodes) {
    knt_gltf *asset = test_load(test_specimen_members("hierarchy"));
    for (size_t i = 0; i < 2; i++) {
        knt_tree *tree = knt_tree_create(NULL);
        knt_node nodes[5];
        knt_gltf_instance_desc desc = {.scene = &asset->scenes[i]};
        assert_ok(knt_gltf_instantiate(asset, tree, KNT_ROOT, &desc, nodes));
        assert_int_equal(knt_tree_node_count(tree), i == 0 ? 1 : 4);
        assert_int_equal(knt_node_is_none(nodes[1]), i == 0);
        assert_int_equal(knt_node_is_none(nodes[4]), i == 1);
        knt_tree_destroy(tree);
    }
    knt_gltf_destroy(asset);
}

TEST(nodes_that_were_left_out_are_not_posed_or_measured) {
    test_scene scene = test_open(test_load(test_specimen_members("character")));
    assert_ok(knt_node_destroy(scene.tree, scene.nodes[2]));
    knt_bounds box;
    assert_status(knt_gltf_pose(scene.asset, 1, 2, scene.tree, scene.nodes, NULL), KNT_INVALID_NODE);
    assert_vec3_near(test_position(&scene, 1), (knt_vec3){0, 0, 0}, 0);
    assert_status(knt_gltf_bounds(scene.asset, scene.tree, scene.nodes, NULL, &box), KNT_INVALID_NODE);

    scene.nodes[0] = scene.nodes[2] = KNT_NO_NODE;
    test_pose(&scene, 0, 1);
    test_pose(&scene, 1, 2);
    assert_vec3_near(test_position(&scene, 1), (knt_vec3){0, 1, 0}, 1e-6);
    assert_ok(knt_gltf_bounds(scene.asset, scene.tree, scene.nodes, NULL, &box));
    assert_true(knt_bounds_is_empty(box));
    test_close(&scene);
}

TEST(bad_arguments_are_refused_and_make_no_node) {
    test_scene scene = test_open(test_load(test_specimen_members("morph")));
    const knt_gltf *asset = scene.asset;
    knt_tree *tree = scene.tree;
    knt_node nodes[2];
    knt_gltf_instance_desc foreign = {.scene = &(knt_gltf_scene){0}};
    assert_status(knt_gltf_instantiate(NULL, tree, KNT_ROOT, NULL, nodes), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_instantiate(asset, tree, KNT_ROOT, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_instantiate(asset, tree, KNT_ROOT, &foreign, nodes), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_instantiate(asset, NULL, KNT_ROOT, NULL, nodes), KNT_INVALID_NODE);
    assert_status(knt_gltf_instantiate(asset, tree, KNT_NO_NODE, NULL, nodes), KNT_INVALID_NODE);
    assert_int_equal(knt_tree_node_count(tree), 2);

    assert_status(knt_gltf_pose(NULL, 0, 0, tree, scene.nodes, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_pose(asset, 1, 0, tree, scene.nodes, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_pose(asset, 0, NAN, tree, scene.nodes, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_pose(asset, 0, 0, tree, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_pose(asset, 0, 0, NULL, scene.nodes, NULL), KNT_INVALID_NODE);

    knt_bounds box;
    assert_status(knt_gltf_bounds(NULL, tree, scene.nodes, NULL, &box), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_bounds(asset, tree, NULL, NULL, &box), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_bounds(asset, tree, scene.nodes, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_bounds(asset, tree, scene.nodes, (float[]){0, 0, 0, NAN}, &box),
                  KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_bounds(asset, NULL, scene.nodes, NULL, &box), KNT_INVALID_NODE);
    test_close(&scene);
}

TEST(a_load_refuses_null_and_half_set_options) {
    test_heap heap = {0};
    knt_gltf *asset;
    assert_status(knt_gltf_load(NULL, NULL, &asset, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_load("a.glb", NULL, NULL, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_load_memory(NULL, 4, NULL, &asset, NULL), KNT_INVALID_ARGUMENT);
    assert_status(knt_gltf_load_memory(NULL, 0, NULL, &asset, NULL), KNT_INVALID_FILE);
    knt_gltf_desc half = {.allocator.allocate = test_heap_allocator(&heap).allocate};
    assert_bytes_refused(test_build_glb(""), &half, KNT_INVALID_ARGUMENT, "", "both");
    knt_gltf_destroy(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_asset_makes_independent_instances_that_outlive_it),
        cmocka_unit_test(siblings_keep_the_files_order_with_the_default_scene_first),
        cmocka_unit_test(a_scene_makes_only_its_own_nodes),
        cmocka_unit_test(nodes_that_were_left_out_are_not_posed_or_measured),
        cmocka_unit_test(bad_arguments_are_refused_and_make_no_node),
        cmocka_unit_test(a_load_refuses_null_and_half_set_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
