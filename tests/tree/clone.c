#include "scene.h"

static knt_node add_prefab(knt_tree *tree) {
    test_random random = {1};
    knt_node top = add_awkward_heir(tree, 0, &random);
    knt_node arm = add_named(tree, top, "a");
    add_named(tree, top, "b");
    add_awkward(tree, arm, &random);
    assert_ok(knt_node_set_local_euler_ordered(tree, arm, (knt_vec3){7, 8, 9}, KNT_EULER_ZYX));
    assert_ok(knt_node_set_inheritance(tree, arm, KNT_IGNORE_MIRROR, KNT_KEEP_LOCAL));
    assert_ok(knt_node_set_user_data(tree, arm, 42));
    assert_ok(knt_node2d_set_layer(tree, arm, -5));
    return top;
}

static void assert_copied(knt_tree *tree, knt_tree *target, knt_node_pair pair) {
    assert_true(knt_node_is_valid(target, pair.copy));
    assert_transform_near(knt_node_local_transform(target, pair.copy),
                          knt_node_local_transform(tree, pair.original), 0);
    assert_vec3_near(knt_node_local_euler_ordered(target, pair.copy, KNT_EULER_ZYX),
                     knt_node_local_euler_ordered(tree, pair.original, KNT_EULER_ZYX), 0);
    assert_string_equal(knt_node_name(target, pair.copy), knt_node_name(tree, pair.original));
    assert_int_equal(knt_node_inheritance(target, pair.copy), knt_node_inheritance(tree, pair.original));
    assert_int_equal(knt_node_user_data(target, pair.copy), knt_node_user_data(tree, pair.original));
    assert_int_equal(knt_node2d_layer(target, pair.copy), knt_node2d_layer(tree, pair.original));
    assert_int_equal(knt_node_child_count(target, pair.copy), knt_node_child_count(tree, pair.original));
}

static void assert_clones_into(knt_tree *tree, knt_tree *target) {
    knt_node top = add_prefab(tree);
    knt_node_pair map[4];
    knt_node copy;
    assert_ok(knt_node_clone(tree, top, KNT_ROOT, KNT_KEEP_LOCAL,
                             &(knt_clone_desc){.target = target, .map = map, .map_capacity = 4}, &copy));
    assert_node_equal(knt_node_last_child(target, KNT_ROOT), copy);
    knt_node_pair walk = {top, copy};
    for (size_t i = 0; i < 4; i++) {
        assert_memory_equal(&map[i], &walk, sizeof walk);
        assert_copied(tree, target, walk);
        walk =
            (knt_node_pair){knt_node_next(tree, walk.original, top), knt_node_next(target, walk.copy, copy)};
    }
    assert_ok(knt_node_destroy(tree, top));
    assert_children(target, copy, "ab");
}

TREE_TEST(a_copy_has_all_that_its_original_has_and_outlives_it) {
    assert_clones_into(tree, tree);
}

TREE_TEST(a_copy_can_go_to_a_tree_of_any_kind) {
    for (unsigned features = 0; features < 4; features++) {
        knt_tree_desc desc = scene_desc(features);
        desc.tag = 9;
        knt_tree *target = knt_tree_create(&desc);
        assert_clones_into(tree, target);
        knt_tree_destroy(target);
    }
}

TREE_TEST(a_copy_can_keep_the_world_matrices) {
    knt_node top = add_prefab(tree);
    knt_tree *other = knt_tree_create(NULL);
    knt_tree *targets[] = {tree, other};
    test_random random = {2};
    for (size_t i = 0; i < 2; i++) {
        knt_node_pair map[4];
        assert_ok(knt_node_clone(tree, top, add_awkward(targets[i], KNT_ROOT, &random), KNT_KEEP_WORLD,
                                 &(knt_clone_desc){.target = targets[i], .map = map, .map_capacity = 4},
                                 NULL));
        for (size_t j = 0; j < 4; j++)
            assert_mat4_near(knt_node_local_to_world(targets[i], map[j].copy),
                             knt_node_local_to_world(tree, map[j].original), 2e-5);
    }
    knt_tree_destroy(other);
}

TREE_TEST(a_subtree_can_be_copied_into_itself) {
    knt_node top = add_named(tree, KNT_ROOT, "t");
    knt_node first = add_named(tree, top, "a");
    add_named(tree, top, "b");
    knt_node copy;
    assert_ok(knt_node_clone(tree, top, first, KNT_KEEP_LOCAL, NULL, &copy));
    assert_int_equal(knt_tree_node_count(tree), 6);
    assert_children(tree, first, "t");
    assert_children(tree, copy, "ab");
    for (size_t count = 12; count < 1000; count *= 2) {
        assert_ok(knt_node_clone(tree, top, top, KNT_KEEP_LOCAL, NULL, NULL));
        assert_int_equal(knt_tree_node_count(tree), count);
    }
}

TREE_TEST(a_copy_is_not_watched) {
    knt_node node = add_plain(tree, KNT_ROOT);
    knt_watcher *watcher = knt_watcher_create(tree);
    assert_ok(knt_watcher_add(watcher, node));
    assert_ok(knt_node_clone(tree, node, KNT_ROOT, KNT_KEEP_WORLD, NULL, &node));
    assert_false(knt_watcher_has(watcher, node));
}

TREE_TEST(a_map_that_is_too_short_is_refused) {
    knt_node top = add_prefab(tree);
    knt_node_pair map[3];
    knt_clone_desc desc = {.map = map, .map_capacity = 3};
    assert_refused(KNT_INVALID_ARGUMENT, knt_node_clone(tree, top, KNT_ROOT, KNT_KEEP_LOCAL, &desc, NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_has_all_that_its_original_has_and_outlives_it),
        cmocka_unit_test(a_copy_can_go_to_a_tree_of_any_kind),
        cmocka_unit_test(a_copy_can_keep_the_world_matrices),
        cmocka_unit_test(a_subtree_can_be_copied_into_itself),
        cmocka_unit_test(a_copy_is_not_watched),
        cmocka_unit_test(a_map_that_is_too_short_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
